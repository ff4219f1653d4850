"""Staging a campaign's battle as an air mission (A36)."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.arena import objectives, starting_positions
from hexwright_engine.rules.air.pilots.transfer import assign_all_pilots
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, is_enemy
from hexwright_engine.ruleset.engagements import (
    Arena,
    BattleResult,
    BattleSite,
    Engagement,
    percent_lost,
)


class AirArena(Arena):
    """Builds the air mission for a battle, and reads the battle's result from it."""

    def grid(self, engagement: Engagement) -> Grid:
        return Grid("hex-flat", columns=31, rows=27)

    def stage(self, engagement: Engagement, site: BattleSite, library: State) -> State:
        attacker, defender = engagement.attacker, engagement.defender
        attack, defence = objectives.briefings(engagement, site)
        units = starting_positions.units(engagement, site, library)
        types = {unit.type: library.types[unit.type] for unit in units if unit.type}
        loads = [*(unit.values for unit in units), *(each.values for each in types.values())]
        carried = {name for values in loads for name in values.get("stores", ())}
        stores = {n: each for n, each in library.tables.get("stores", {}).items() if n in carried}
        tables = {
            "stores": stores,
            "goals": objectives.goals(engagement, site),
            "approaches": starting_positions.approaches(engagement, site),
        }
        staged = State(
            "air",
            engagement.title,
            site.board,
            options={"rivals": True, "player_durability": 1, "turn_limit": objectives.LAST_TURN},
            sides=(
                replace(attacker.side, role="player", hq=None, briefing=attack, hints=()),
                replace(defender.side, role="enemy", hq=None, briefing=defence, hints=()),
            ),
            players=tuple(replace(p, units=()) for p in (*attacker.players, *defender.players)),
            types=types,
            tables={key: table for key, table in tables.items() if table},
            units={unit.id: unit for unit in units},
            seed=engagement.seed,
        )
        return assign_all_pilots(staged, ())

    def with_veterans(self, staged: State, earlier: Sequence[State]) -> State:
        return assign_all_pilots(staged, earlier)

    def result(self, state: State) -> BattleResult | None:
        winners = TurnState.of(state).winners
        if winners is None:
            return None
        won = any(side.id in winners for side in state.sides if side.role != "enemy")
        losses = (
            _percent_of_aircraft_lost(state, enemy=False),
            _percent_of_aircraft_lost(state, enemy=True),
        )
        return BattleResult(won, losses, is_draw=not winners)


def _percent_of_aircraft_lost(state: State, *, enemy: bool) -> int:
    """Return the percentage of a team's aircraft that were lost.

    The base and the AA do not count, since they belong to the hex and not to the army.
    """
    return percent_lost(
        (1, KINDS[unit.kind].values(state, unit)["destroyed"])
        for unit in state.units.values()
        if unit.kind == "aircraft" and is_enemy(state, unit) == enemy
    )
