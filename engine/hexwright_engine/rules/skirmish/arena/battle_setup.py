"""Sets a battle up as a skirmish scenario, and reads its result."""

import math
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import Player, State, Unit
from hexwright_engine.rules.skirmish import defences, deployment
from hexwright_engine.rules.skirmish.abilities import POWERS
from hexwright_engine.rules.skirmish.arena import squads
from hexwright_engine.rules.skirmish.arena.board_generator import BASE_RADIUS, generate_board
from hexwright_engine.rules.skirmish.objectives import OBJECTIVES
from hexwright_engine.rules.skirmish.own_abilities import OWN_ABILITIES
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, character_of
from hexwright_engine.ruleset.engagements import (
    Arena,
    BattleResult,
    BattleSite,
    Engagement,
    Party,
    percent_lost,
)
from hexwright_engine.text import N_, _

_SQUARES = 25
"""The length of the board's sides."""
_ROUNDS = {"scout": 6, "demolish": 6, "hold": 6, "destroy": 12}
_DEFENDER_OFFSETS = {"scout": 0.6, "demolish": 1.0, "hold": 0.8, "destroy": 0.85}
"""How far from the centre the defender starts, on the way to the corner opposite the attacker's."""
_COUNTS = {"scout": 2, "demolish": 4}
"""The rounds to spend scouting each area, and the charges to plant."""
_SCOUT_DISTANCE = 5
"""How far from the centre, along each axis, the areas to scout are."""
_SHARE_TO_DEFEAT = 2 / 3
"""The share of its enemies that a side must defeat to win a "destroy" battle."""
_BUNKER_TRIES = 40
"""The squares that are tried for a bunker, which is slow to check, before a low wall is."""
_BRIEFINGS = {
    "scout": N_("{attacker} has come to spy out {defender}'s ground."),
    "demolish": N_("{attacker} has come to blow up what {defender} has built."),
    "hold": N_("{attacker} has come to cut {defender}'s supply line."),
    "destroy": N_("{attacker} has come to drive {defender} out. After a draw, {defender} stays."),
}


class SkirmishArena(Arena):
    """The arena that fights a campaign's battle as a skirmish."""

    def grid(self, engagement: Engagement) -> Grid:
        return Grid("square", _SQUARES, _SQUARES)

    def stage(self, engagement: Engagement, site: BattleSite, library: State) -> State:
        random = Random(engagement.seed)
        corners = list(deployment.corners_of(site.board.grid).values())
        random.shuffle(corners)
        attacker_start = min(corners, key=lambda corner: math.dist(corner, site.approach))
        defender_start = _towards(site.centre, attacker_start, -_DEFENDER_OFFSETS[engagement.aim])
        objective_cells = _objective_cells(engagement, site, attacker_start)
        state = _empty_state(engagement, library)
        board = generate_board(
            site, engagement.has_base, [*corners, defender_start, *objective_cells], random
        )
        state = _with_forces(
            replace(state, board=board), engagement, library, site, attacker_start, defender_start
        )
        state = _with_defences(state, engagement, site.centre, attacker_start, defender_start)
        objectives = _objectives(state, engagement, objective_cells)
        return replace(state, tables={**state.tables, OBJECTIVES.key: objectives})

    def result(self, state: State) -> BattleResult | None:
        if (winners := TurnState.of(state).winners) is None:
            return None
        attacker, defender = (*(side.id for side in state.sides), "", "")[:2]
        losses = _losses(state, attacker), _losses(state, defender)
        return BattleResult(attacker in winners, losses, is_draw=not winners)


def _losses(state: State, side: str) -> int:
    """Return the percentage of a side's strength that is defeated. The wounded recover."""
    everyone = (character_of(state, u) for u in state.units.values() if u.kind == CHARACTER.id)
    return percent_lost((squads.strength(c), c.destroyed) for c in everyone if c.side == side)


def _towards(start: Cell, end: Cell, share: float) -> Cell:
    (x0, y0), (x1, y1) = start, end
    return x0 + round((x1 - x0) * share), y0 + round((y1 - y0) * share)


def _empty_state(engagement: Engagement, library: State) -> State:
    """Return a scenario with no board or units yet. The attacker is its first side."""
    attacker, defender = engagement.attacker.side, engagement.defender.side
    briefing = _(_BRIEFINGS[engagement.aim]).format(
        attacker=attacker.title, defender=defender.title
    )
    options: dict[str, Any] = {"turn_limit": _ROUNDS[engagement.aim]}
    if engagement.picks_corner:
        options["picks_corner"] = attacker.id
    return State(
        "skirmish",
        engagement.title,
        options=options,
        sides=tuple(replace(s, hq=None, briefing=briefing, hints=()) for s in (attacker, defender)),
        tables={
            k: each for k, each in library.tables.items() if k in (POWERS.key, OWN_ABILITIES.key)
        },
        seed=engagement.seed,
    )


def _objective_cells(engagement: Engagement, site: BattleSite, attacker_start: Cell) -> list[Cell]:
    """Return the centres of the areas that the attacker must reach."""
    if engagement.aim != "scout":
        return [] if engagement.aim == "destroy" else [site.centre]
    x, y = site.centre
    dx, dy = (
        int(math.copysign(_SCOUT_DISTANCE, offset))
        for offset in (attacker_start[0] - x, attacker_start[1] - y)
    )
    return [(x + dx, y - dy), (x - dx, y + dy), (x - dx, y - dy)]


def _objectives(
    state: State, engagement: Engagement, objective_cells: list[Cell]
) -> dict[str, Any]:
    aim, attacker = engagement.aim, engagement.attacker.side.id
    if aim == "destroy":
        objectives = {}
        for name, side in zip(("attack", "defence"), state.sides, strict=True):
            enemies = sum(
                u.kind == CHARACTER.id and u.side != side.id for u in state.units.values()
            )
            objectives[name] = {
                "side": side.id,
                "type": aim,
                "count": math.ceil(_SHARE_TO_DEFEAT * enemies),
            }
        return objectives
    more = {"radius": BASE_RADIUS + 1} if aim == "hold" else {"count": _COUNTS[aim]}
    return {
        f"{aim}-{number}": {"side": attacker, "type": aim, "at": list(at), **more}
        for number, at in enumerate(objective_cells, 1)
    }


def _unit_ids(state: State, stem: str) -> Iterator[str]:
    """Yield unused ids like "blue-1". A letter and a number alone would pass for a square."""
    taken = {name.casefold() for name in (*state.units, *(side.id for side in state.sides))}
    return (name for n in count(1) if (name := f"{stem}-{n}").casefold() not in taken)


def _with_forces(
    state: State, engagement: Engagement, library: State, site: BattleSite, *starts: Cell
) -> State:
    """Return the state with the attacker's squad and the defender's around their `starts`."""
    cards, parties = squads.cards_of(library), (engagement.attacker, engagement.defender)
    base = state.board.grid.within(site.centre, BASE_RADIUS) if engagement.has_base else []
    factions = squads.choose_factions(cards, parties)
    for party, faction, start in zip(parties, factions, starts, strict=True):
        recruits = squads.build_squad(party, cards, faction)
        squares = deployment.free_squares(state, start, base)
        units = [
            Unit(name, CHARACTER.id, at, party.side.id, recruit.type).with_values(
                name=recruit.name or None
            )
            for recruit, at, name in zip(
                recruits, squares, _unit_ids(state, party.side.id), strict=False
            )
        ]
        types = {**state.types, **{recruit.type: cards[recruit.type] for recruit in recruits}}
        players = (*state.players, *_players(party, units))
        state = replace(state.with_units(*units), types=types, players=players)
    return state


def _players(party: Party, units: list[Unit]) -> Iterator[Player]:
    """Yield the party's players, with its units dealt out among them."""
    for index, player in enumerate(party.players):
        yield replace(player, units=tuple(each.id for each in units[index :: len(party.players)]))


def _with_defences(
    state: State, engagement: Engagement, centre: Cell, attacker_start: Cell, defender_start: Cell
) -> State:
    """Return the state with defences that face the attacker, where the defender arrives first."""
    grid, side = state.board.grid, engagement.defender.side.id
    facing = grid.facing_towards(grid.centre(centre), grid.centre(attacker_start))
    if engagement.aim == "destroy":
        preferred = [
            grid.ahead(defender_start, grid.turned(facing, sides), 4) for sides in (-1, 1, 0)
        ]
    else:
        preferred = [grid.ahead(centre, grid.turned(facing, sides), 5) for sides in (-3, 3, 4)]
    for number, name in zip(range(engagement.defences), _unit_ids(state, "wall"), strict=False):
        target, direction = preferred[number % 3], grid.turned(facing, (-1, 1, 0)[number % 3])
        cells = sorted(grid.cells(), key=lambda cell: math.dist(cell, target))
        candidates = (
            Unit(name, defences.DEFENCE.id, at, side, values={"shape": shape, "facing": direction})
            for shape in (("bunker", "low-wall") if number % 2 == 0 else ("low-wall",))
            for at in (cells[:_BUNKER_TRIES] if shape == "bunker" else cells)
        )
        if defence := next(
            (unit for unit in candidates if not defences.placement_error(state, unit)), None
        ):
            state = state.with_units(defence)
    return state
