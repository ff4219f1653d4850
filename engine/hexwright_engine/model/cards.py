"""A unit's card, as it would be printed."""

from msgspec import Struct


class Stat(Struct, frozen=True):
    """One of the few values that matter, such as "Durability" and "8 of 12"."""

    label: str
    value: str


class WeaponLine(Struct, frozen=True):
    """A weapon or a power on a card."""

    name: str
    text: str
    """What it does, as in "range 3–7, damage 4"."""
    left: int | None = None
    """The rounds or uses that are left, if they are counted."""


class Card(Struct, frozen=True):
    """What a player needs to know of a unit. It leaves out what does not apply, or is hidden."""

    name: str
    subtitle: str = ""
    """What it is, as in "MiG-21M, interceptor"."""
    stats: tuple[Stat, ...] = ()
    weapons: tuple[WeaponLine, ...] = ()
    notes: tuple[str, ...] = ()
    """Its abilities and whatever else is worth a sentence."""
