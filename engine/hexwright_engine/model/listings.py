"""Unit types and weapons as lists show them, and the parts of the card that edits a unit."""

from msgspec import Struct


class Listing(Struct, frozen=True):
    """A unit type or a weapon, as a list shows it. Its texts are translated."""

    name: str
    group: str = ""
    role: str = ""
    numbers: str = ""
    """The few values that tell it from its neighbours."""
    details: str = ""


class Section(Struct, frozen=True):
    """A part of the card that edits a unit."""

    title: str
    keys: tuple[str, ...]
