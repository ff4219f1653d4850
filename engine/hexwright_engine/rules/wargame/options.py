"""The options that make one wargame differ from another."""

from typing import NamedTuple

from msgspec import Struct

from hexwright_engine.model.fields import Field
from hexwright_engine.model.options import options_reader
from hexwright_engine.text import N_

MOVE, FIGHT = "move", "fight"
_ZONES = {
    "none": N_("There are none"),
    "stop": N_("They end a move; no first step into another"),
    "fluid": N_("They end a move; leaving is free"),
    "locked": N_("They end a move; nobody leaves"),
    "cost": N_("Leaving one costs more"),
}
_CHOOSERS = {"owner": N_("The owner"), "victor": N_("The victor")}
_ENFORCING = {"refuse": N_("Refuse it"), "advise": N_("Explain it, allow it and mark it")}
_UNSUPPLIED = (
    Field("attack", N_("Attack"), "number", 0.5, high=1),
    Field("defence", N_("Defence"), "number", 1, high=1),
    Field("movement", N_("Movement"), "number", 0.5, high=1),
)

OPTIONS = (
    Field("open_cost", N_("Cost of open ground"), "number", 1, low=0.1, rule="W2"),
    Field("use_roads", N_("Roads count"), "bool", True, rule="W4"),
    Field(
        "road_cost",
        N_("Cost of a step along a road"),
        "number",
        0.5,
        low=0.1,
        rule="W4",
        needs=("use_roads",),
    ),
    Field("phases", N_("Phases"), "words", [MOVE, FIGHT], rule="W5"),
    Field("turn_limit", N_("Last turn"), default=0, rule="W5", empty=N_("None")),
    Field("one_hex_always", N_("A move of one hex is always affordable"), "bool", False, rule="W6"),
    Field("zones", N_("Zones of control"), "choice", "stop", choices=_ZONES, rule="W7"),
    Field(
        "zone_cost",
        N_("Extra cost of leaving a zone"),
        "number",
        1,
        rule="W7",
        needs=("zones", "cost"),
    ),
    Field("stacking", N_("Stacking limit"), "number", 1, low=1, rule="W8"),
    Field("must_attack", N_("Enemies in a zone must be attacked"), "bool", False, rule="W9"),
    Field(
        "friends_open_zones", N_("A friend opens a zone to a retreat"), "bool", False, rule="W13"
    ),
    Field(
        "retreat_chosen_by",
        N_("Who chooses a retreat"),
        "choice",
        "owner",
        choices=_CHOOSERS,
        rule="W13",
    ),
    Field("advance", N_("Attackers that may advance"), default=1, high=99, rule="W14"),
    Field("supply", N_("Units need supply"), "bool", False, rule="W15"),
    Field(
        "supply_range",
        N_("Longest supply path, in hexes"),
        default=6,
        rule="W15",
        needs=("supply",),
    ),
    Field(
        "unsupplied",
        N_("Factors without supply"),
        "group",
        {field.key: field.default for field in _UNSUPPLIED},
        fields=_UNSUPPLIED,
        rule="W15",
        needs=("supply",),
    ),
    Field("fog", N_("Fog of war"), "bool", False, rule="W17"),
    Field("loss_points", N_("Points for an eliminated enemy"), "number", 1, rule="W18"),
    Field("enforce", N_("An illegal order"), "choice", "refuse", choices=_ENFORCING, rule="W19"),
    Field("notes", N_("Special rules"), "prose", "", rule="W19"),
)


class Factors(Struct, frozen=True):
    """What a formation's values are multiplied by."""

    attack: float = 1
    defence: float = 1
    movement: float = 1


class Phase(NamedTuple):
    """A part of a side's turn (W5). It is written as its kind and any classes: "move tracked"."""

    kind: str
    classes: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Phase":
        kind, *classes = text.split() or [""]
        return cls(kind.casefold(), tuple(classes))

    def admits(self, unit_class: str) -> bool:
        return not self.classes or unit_class in self.classes


class Options(Struct, frozen=True):
    """The value of every option."""

    open_cost: float
    use_roads: bool
    road_cost: float
    phases: tuple[str, ...]
    turn_limit: int
    one_hex_always: bool
    zones: str
    zone_cost: float
    stacking: float
    must_attack: bool
    friends_open_zones: bool
    retreat_chosen_by: str
    advance: int
    supply: bool
    supply_range: int
    unsupplied: Factors
    fog: bool
    loss_points: float
    enforce: str
    notes: str


options_of = options_reader("wargame", OPTIONS, Options)
