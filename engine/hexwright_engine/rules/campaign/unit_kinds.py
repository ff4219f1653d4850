"""The kinds of unit: armies, bases and special hexes, with their symbols (C3)."""

from collections.abc import Iterator

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.display import Counter, CounterStyle
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import NAME, UnitKind
from hexwright_engine.text import N_, _, ngettext

_STAR_COLOUR = "#ffd43b"
MAX_ARMY_SIZE = 4  # C6
MAX_DEFENCES = 3  # C15


def _name_or(kind: UnitKind, state: State, unit: Unit, text: str) -> str:
    """Return the unit's own name, or else the text with its side and cell filled in."""
    own: str = kind.values(state, unit)["name"]
    return own or text.format(side=state.side_title(unit.side), cell=state.board.grid.name(unit.at))


class Army(UnitKind):
    """An army of size 1 to 4 (C6)."""

    id = "army"
    name = N_("Army")
    fields = (
        NAME,
        Field("size", N_("Size"), default=1, low=1, high=MAX_ARMY_SIZE, rule="C6"),
        Field(
            "held_until",
            N_("Cannot move until after turn"),
            default=0,
            high=99999,
            rule="C21",
            empty=N_("free to move"),
        ),
    )

    def id_prefix(self, state: State, unit: Unit) -> str:
        return f"{unit.side}-"

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its own name, else its side's and its hex's."""
        return _name_or(self, state, unit, _("Army of {side} in {cell}"))

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        look = CounterStyle("dots", state.side_colour(unit.side), pips=values["size"])
        legend = _("Army: dots show its size")
        if (turns := values["held_until"] - state.turn + 1) <= 0:
            return Counter(unit.id, unit.at, look, values["name"], legend=legend)
        status = ngettext("halted {turns} turn", "halted {turns} turns", turns).format(turns=turns)
        notes = (_("halted: turns left in which it cannot move"),)
        return Counter(
            unit.id, unit.at, look, values["name"], legend=legend, status=status, legend_notes=notes
        )


class Base(UnitKind):
    """A hex's base and defences (C14, C15). One with no side is white, and serves any holder."""

    id = "base"
    name = N_("Base")
    section = "bases"
    needs_side = False
    fields = (
        NAME,
        Field("defences", N_("Defences"), default=0, high=MAX_DEFENCES, rule="C15"),
        Field(
            "added",
            N_("A player's defences, on a white base"),
            default=0,
            high=MAX_DEFENCES,
            rule="C15",
        ),
        Field("bare", N_("Only defences, with no base"), "bool", False, rule="C14"),
    )

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its own name, else its side's and its hex's."""
        if self.values(state, unit)["bare"]:
            text = _("Defences of {side} in {cell}") if unit.side else _("Defences in {cell}")
        else:
            text = _("Base of {side} in {cell}") if unit.side else _("Base in {cell}")
        return _name_or(self, state, unit, text)

    def errors(self, state: State, unit: Unit) -> Iterator[InvalidValue]:
        values = self.values(state, unit)
        if values["defences"] + values["added"] > MAX_DEFENCES:
            yield InvalidValue(_("A hex holds at most 3 defences."), "defences", rule="C15")

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        teeth = values["defences"] + values["added"]
        look = CounterStyle(
            "base", state.side_colour(unit.side), filled=not values["bare"], pips=teeth
        )
        legend = _("Base: teeth are defences")
        return Counter(unit.id, unit.at, look, values["name"], legend=legend, fixed=True)


EFFECTS = (
    Field("ap", N_("More AP a turn"), default=0, high=20),
    Field("moves", N_("AP off each move"), default=0, high=20),
    Field("troops", N_("Turns sooner for troops"), default=0, high=20),
    Field("odds", N_("Better odds in attack, %"), default=0, high=100),
    Field("supply", N_("A second source of supply"), "bool", False),
)


class Special(UnitKind):
    """A special hex, which gives a benefit to a holder that has a base in it (C5)."""

    id = "special"
    name = N_("Special hex")
    section = "specials"
    needs_side = False
    fields = (
        NAME,
        Field("benefit", N_("Benefit"), "text", "", rule="C5"),
        Field("effects", N_("Effects"), "group", fields=EFFECTS, rule="C5"),
    )

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its own name, else its hex's."""
        return _name_or(self, state, unit, _("Special hex {cell}"))

    def counter(self, state: State, unit: Unit) -> Counter:
        label = self.values(state, unit)["name"]
        look = CounterStyle("star", _STAR_COLOUR)
        return Counter(unit.id, unit.at, look, label, legend=_(self.name), fixed=True)


KINDS = {kind.id: kind for kind in (Army(), Base(), Special())}
