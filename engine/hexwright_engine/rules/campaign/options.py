"""The campaign's costs and tables, as options that a scenario can change."""

from typing import Literal, NamedTuple

from msgspec import Struct

from hexwright_engine.model.fields import Field
from hexwright_engine.model.options import options_reader
from hexwright_engine.text import N_

ACTION_LABELS = {
    "move": N_("Move"),
    "base": N_("Base"),
    "defence": N_("Build defence"),
    "troops": N_("Raise troops"),
    "road": N_("Road"),
    "eavesdrop": N_("Eavesdrop"),
    "recon": N_("Recon"),
    "sabotage": N_("Sabotage"),
    "conquer": N_("Conquest"),
    "cut": N_("Cut supply"),
}
_BATTLES = {"table": N_("Fought at the table"), "roll": N_("Rolled")}
_VICTORY = {
    "hq": N_("The last headquarters standing"),
    "specials": N_("A number of special hexes"),
    "hexes": N_("Most hexes after the last turn"),
}
_SIZES = (N_("Size {number}"),) * 4
_STEPS = (N_("Step {number}"),) * 4


def _by_action(key: str, label: str, rule: str, high: int, **defaults: int) -> Field:
    """Return an option that has a number for each of some actions."""
    fields = tuple(
        Field(name, ACTION_LABELS[name], default=n, high=high) for name, n in defaults.items()
    )
    return Field(key, label, "group", defaults, fields=fields, rule=rule)


OPTIONS = (
    Field("battles", N_("Battles are"), "choice", "table", choices=_BATTLES, rule="C25"),
    Field("step_through", N_("The GM steps through the actions"), "bool", True, rule="C10"),
    Field("victory", N_("Won by"), "choice", "hq", choices=_VICTORY, rule="C26"),
    Field("victory_specials", N_("Special hexes to win"), default=3, low=1, rule="C26"),
    Field("turn_limit", N_("Last turn; 0 for none"), default=0, high=9999, rule="C26"),
    Field("ap", N_("AP a turn"), default=6, high=99, rule="C11"),
    Field(
        "move_cost", N_("AP to move"), "numbers", [1, 2, 2, 3], high=99, rule="C13", columns=_SIZES
    ),
    Field("off_road_cost", N_("More AP with no road"), default=1, high=99, rule="C13"),
    Field("terrain_cost", N_("More AP to enter terrain"), "counts", {}, rule="C13"),
    Field("passive_needs_base", N_("Passive actions need a base"), "bool", True, rule="C14"),
    Field("defence_bonus", N_("Each defence takes off, %"), default=10, high=100, rule="C15"),
    Field("troop_speed", N_("Hexes that troops go in a turn"), default=3, low=1, rule="C16"),
    Field("ban_binds_all", N_("A ban binds every player"), "bool", True, rule="C19"),
    Field(
        "held_turns",
        N_("Turns held after a conquest"),
        "numbers",
        [1, 2],
        high=99,
        rule="C21",
        columns=(N_("If won"), N_("If lost")),
    ),
    _by_action(
        "costs",
        N_("AP for each action"),
        "C14",
        99,
        base=1,
        defence=2,
        troops=2,
        road=1,
        eavesdrop=2,
        recon=1,
        sabotage=2,
        conquer=2,
        cut=1,
    ),
    _by_action("chances", N_("Chances, %"), "C18", 100, eavesdrop=50, recon=50, sabotage=30),
    _by_action("bans", N_("Turns of ban after a failure"), "C19", 99, recon=2, sabotage=2, cut=1),
    Field(
        "odds",
        N_("Attacker's chance by size, %"),
        "matrix",
        [[50, 70, 80, 95], [30, 50, 60, 70], [20, 40, 50, 60], [5, 30, 40, 50]],
        high=100,
        rule="C23",
        columns=(N_("Attacker {number}"),) * 4,
        rows=(N_("Defender {number}"),) * 4,
    ),
    Field(
        "loss_steps",
        N_("Shares destroyed at which losses rise, %"),
        "numbers",
        [25, 50, 75, 86],
        high=101,
        rule="C24",
        columns=_STEPS,
    ),
    Field(
        "losses",
        N_("Size lost at each step"),
        "matrix",
        [[1, 1, 1, 1], [1, 1, 2, 2], [1, 2, 2, 3], [1, 2, 3, 4]],
        high=4,
        rule="C24",
        columns=_STEPS,
        rows=_SIZES,
    ),
    Field(
        "list_limits",
        N_("Limits of an army list"),
        "matrix",
        [[500, 1, 1, 200], [1000, 1, 2, 500], [1500, 1, 3, 800], [2000, 2, 5, 1200]],
        high=99999,
        rule="C7",
        columns=(N_("Points"), N_("HQ"), N_("EFH choices"), N_("EFH points")),
        rows=_SIZES,
    ),
)
GM_SETTINGS = ("battles", "step_through")


class ListLimits(NamedTuple):
    """The most that one army list may have (C7). EFH is elite, fast attack and heavy support."""

    points: int
    hq_choices: int
    efh_choices: int
    efh_points: int


class Options(Struct, frozen=True):
    """The values of `OPTIONS` in one game."""

    battles: Literal["table", "roll"]
    step_through: bool
    victory: Literal["hq", "specials", "hexes"]
    victory_specials: int
    turn_limit: int
    ap: int
    move_cost: list[int]
    off_road_cost: int
    terrain_cost: dict[str, int]
    passive_needs_base: bool
    defence_bonus: int
    troop_speed: int
    ban_binds_all: bool
    held_turns: list[int]
    costs: dict[str, int]
    chances: dict[str, int]
    bans: dict[str, int]
    odds: list[list[int]]
    loss_steps: list[int]
    losses: list[list[int]]
    list_limits: list[list[int]]

    def limits_for(self, size: int) -> ListLimits:
        """Return the limits of the list that a force of this size fights with."""
        return ListLimits(*self.list_limits[size - 1])


options_of = options_reader("campaign", OPTIONS, Options)
