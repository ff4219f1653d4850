"""A skirmish's objectives: how a side can win without defeating every enemy (S28)."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character, living_characters
from hexwright_engine.ruleset.engagements import BattleAim
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _

_TYPE_NAMES = {
    "scout": N_("Scout a place"),
    "demolish": N_("Demolish a place"),
    "hold": N_("Hold a place"),
    "destroy": N_("Defeat enemies"),
}
OBJECTIVES = Table(
    "objectives",
    N_("Objectives"),
    (
        Field("side", N_("Side"), "side", ""),
        Field("type", N_("Goal"), "choice", "destroy", choices=_TYPE_NAMES, rule="S28"),
        Field("at", N_("Middle of the place"), "cell"),
        Field("radius", N_("Squares around it"), default=1, high=20),
        Field("count", N_("How many; 0 for the usual"), default=0),
        Field("units", N_("Enemies to defeat"), "units", []),
        Field("text", N_("In the briefing's words"), "text", ""),
    ),
)


class Objective(Struct, frozen=True):
    """One side's objective: a row of the `OBJECTIVES` table."""

    name: str
    side: str
    type: BattleAim
    radius: int
    count: int
    units: list[str]
    text: str
    at: Cell | None = None

    def area(self, state: State) -> frozenset[Cell]:
        """Return the squares to scout, demolish or hold. A "destroy" objective has none."""
        if self.at is None or self.type == "destroy":
            return frozenset()
        return frozenset(state.board.grid.within(self.at, self.radius))

    def targets(self, state: State) -> list[str]:
        """Return the ids of the enemies to defeat, including those already defeated."""
        return self.units or [
            unit.id
            for unit in state.units.values()
            if unit.kind == CHARACTER.id and unit.side != self.side
        ]

    def needed(self, state: State) -> int:
        """Return how many rounds of scouting, charges, occupants or defeats are needed."""
        if self.type == "destroy":
            enemies = len(self.targets(state))
            return max(1, min(self.count or enemies, enemies))
        return self.count or 1

    def progress(self, state: State, turn_state: TurnState) -> int:
        """Return the count so far, to compare with `needed`."""
        if self.type == "destroy":
            alive = living_characters(state)
            return sum(name not in alive for name in self.targets(state))
        if self.type == "hold":
            return sum(each.side == self.side for each in self.occupants(state))
        return turn_state.progress.get(self.name, 0)

    def occupants(self, state: State) -> list[Character]:
        """Return the living characters of all sides who are in the area."""
        area = self.area(state)
        return [
            character for character in living_characters(state).values() if character.at in area
        ]

    def is_met(self, state: State, turn_state: TurnState, *, at_the_end: bool = False) -> bool:
        """Return whether it is achieved. "hold" needs a majority at the end of the game."""
        done = self.progress(state, turn_state)
        if self.type == "hold" and not (at_the_end and 2 * done > len(self.occupants(state))):
            return False
        return done >= self.needed(state)


def objectives_of(state: State) -> list[Objective]:
    """Return every side's objectives."""
    return [
        msgspec.convert({**OBJECTIVES.entry(state, name), "name": name}, Objective)
        for name in OBJECTIVES.names(state)
    ]


def unmet_here(
    state: State, turn_state: TurnState, character: Character, aim: BattleAim
) -> list[Objective]:
    """Return the unmet objectives of this type that a character can advance from its square."""
    return [
        objective
        for objective in objectives_of(state)
        if objective.side == character.side
        and objective.type == aim
        and character.at in objective.area(state)
        if not objective.is_met(state, turn_state)
    ]


def winners(state: State, turn_state: TurnState, *, at_the_end: bool = False) -> list[str] | None:
    """Return the sides that win by objectives: an empty list for a draw, None if undecided."""
    objectives = objectives_of(state)
    with_objectives = {objective.side for objective in objectives}
    unfinished = {
        objective.side
        for objective in objectives
        if not objective.is_met(state, turn_state, at_the_end=at_the_end)
    }
    if done := with_objectives - unfinished:
        return list(done) if len(done) == 1 else []
    if not at_the_end:
        return None
    alive = {character.side for character in living_characters(state).values()}
    return [
        side.id for side in state.sides if with_objectives and side.id in alive - with_objectives
    ]


def errors(state: State) -> Iterator[InvalidValue]:
    """Yield an error for each objective that is incomplete or names a wrong unit."""
    for objective in objectives_of(state):
        path = OBJECTIVES.key, objective.name
        if not objective.side:
            yield InvalidValue(_("A goal needs a side."), *path)
        if objective.type != "destroy" and objective.at is None:
            message = _("A goal to scout, demolish or hold needs a square.")
            yield InvalidValue(message, *path, rule="S28")
        for name in objective.units:
            if state.units[name].kind != CHARACTER.id:
                message = _("{unit} is not a character, and cannot be defeated.")
                yield InvalidValue(
                    message.format(unit=unit_name(state, name)), *path, "units", rule="S28"
                )
