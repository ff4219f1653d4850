"""Reads a piece's definition as a list of traits, with its prototypes put in."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright_engine.errors import FileError
from hexwright_engine.files.vassal import omissions
from hexwright_engine.files.vassal.sequences import item, split, split_first
from hexwright_engine.text import _

_KINDS = frozenset(
    ("piece", "prototype", "emb", "emb2", "label", "mark", "PROP", "obs", "hide", "rotate")
)
"""The traits that bear on a piece's look, name or secrecy."""
_MAX_TRAITS = 2000
_MAX_DEPTH = 100


class Trait(NamedTuple):
    """One of the parts of which a piece is made."""

    kind: str
    fields: list[str]
    """Its definition, after the kind."""
    state: str


def parse(definition: str, state: str) -> list[Trait]:
    """Return a piece's traits, with the basic piece first. A damaged piece has none."""
    traits = []
    for _count in range(_MAX_TRAITS):
        own, definition = split_first(definition, "\t")
        own_state, state = split_first(state, "\t") if definition else (state, "")
        kind, _semicolon, fields = own.partition(";")
        if not definition and kind != "piece" and fields.count(";") >= 3:
            kind = "piece"  # A module's own class of basic piece starts as the standard one does.
        if kind in _KINDS:
            traits.append(Trait(kind, split(fields, ";"), own_state))
        if not definition:
            return traits[::-1] if kind == "piece" else []
    return []


def parse_slot(text: str) -> list[Trait]:
    """Return the traits in the text of a palette's slot or of a prototype."""
    command = split(text.strip("\r\n "), "/")
    return parse(item(command, 2), item(command, 3))


class Prototypes:
    """A module's prototypes, each read when it is first used."""

    def __init__(self, texts: Mapping[str, str], left_out: omissions.Omissions) -> None:
        self._texts, self._left_out = texts, left_out
        self._expanded: dict[str, list[Trait]] = {}

    def expand(self, traits: list[Trait], within: tuple[str, ...] = ()) -> list[Trait]:
        """Return the traits with each prototype's own put in after its name."""
        result: list[Trait] = []
        for trait in traits:
            result.append(trait)
            if trait.kind == "prototype":
                result += self._traits_of(trait.fields[0], within)
                if len(result) > _MAX_TRAITS or len(within) > _MAX_DEPTH:
                    message = _("The prototype “{name}” includes too many others.")
                    raise FileError(message.format(name=trait.fields[0]))
        return result

    def _traits_of(self, name: str, within: tuple[str, ...]) -> list[Trait]:
        if name in within:
            for each in within[within.index(name) :]:
                self._left_out.add(omissions.PROTOTYPE_LOOP, each)
            return []
        if name not in self._texts:
            if name:
                self._left_out.add(omissions.MISSING_PROTOTYPE, name)
            return []
        if name not in self._expanded:
            own = parse_slot(self._texts[name])[1:] if len(within) <= _MAX_DEPTH else []
            self._expanded[name] = self.expand(own, (*within, name))
        return self._expanded[name]
