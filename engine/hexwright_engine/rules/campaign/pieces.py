"""Armies, bases and special hexes, with their symbols (C3)."""

from hexwright_engine.game.display import Counter, Look
from hexwright_engine.game.fields import Field
from hexwright_engine.game.kinds import NAME, Kind
from hexwright_engine.game.state import State, Unit
from hexwright_engine.text import N_, _

STAR_COLOUR = "#ffd43b"


class Army(Kind):
    id = "army"
    name = N_("Army")
    fields = (NAME, Field("size", N_("Size"), default=1, low=1, high=4, rule="C6"))

    def prefix(self, state: State, unit: Unit) -> str:
        return f"{unit.side}-"

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        look = Look("dots", state.side_colour(unit.side), pips=values["size"])
        legend = _("Army: {side}").format(side=state.side_title(unit.side))
        return Counter(unit.id, unit.at, look, values["name"], legend=legend)


class Base(Kind):
    id = "base"
    name = N_("Base")
    section = "bases"
    needs_side = False
    fields = (NAME, Field("defences", N_("Defences"), default=0, high=3, rule="C15"))

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        look = Look("base", state.side_colour(unit.side), pips=values["defences"])
        side = state.side_title(unit.side)
        legend = _("Base: {side}").format(side=side) if side else _(self.name)
        return Counter(unit.id, unit.at, look, values["name"], legend=legend, fixed=True)


class Special(Kind):
    id = "special"
    name = N_("Special hex")
    section = "specials"
    needs_side = False
    fields = (
        NAME,
        Field("benefit", N_("Benefit"), "text", "", rule="C5"),
        Field(
            "effects",
            N_("Effects"),
            "group",
            fields=(Field("ap", N_("More AP"), default=0, high=20),),
            rule="C5",
        ),
    )

    def counter(self, state: State, unit: Unit) -> Counter:
        label = self.values(state, unit)["name"]
        look = Look("star", STAR_COLOUR)
        return Counter(unit.id, unit.at, look, label, legend=_(self.name), fixed=True)
