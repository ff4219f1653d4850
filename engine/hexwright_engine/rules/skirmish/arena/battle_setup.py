"""Setting a battle up as a skirmish, and reading its result."""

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
_ROUNDS = {"scout": 6, "demolish": 6, "hold": 6, "destroy": 12}
_POST = {"scout": 0.6, "demolish": 1.0, "hold": 0.8, "destroy": 0.85}
"""How far from the centre the defender starts, on the way to the corner opposite the attacker's."""
_COUNTS = {"scout": 2, "demolish": 4}
"""Rounds to spend in each place, and charges to plant."""
_LOOKOUT = 5
_BREAKS_AT = 2 / 3
_BRIEFINGS = {
    "scout": N_("{attacker} has come to spy out {defender}'s ground."),
    "demolish": N_("{attacker} has come to blow up what {defender} has built."),
    "hold": N_("{attacker} has come to cut {defender}'s supply line."),
    "destroy": N_("{attacker} has come to drive {defender} out. A draw is the defender's."),
}


class SkirmishArena(Arena):
    def grid(self, engagement: Engagement) -> Grid:
        return Grid("square", _SQUARES, _SQUARES)

    def stage(self, engagement: Engagement, site: BattleSite, library: State) -> State:
        random = Random(engagement.seed)
        corners = list(deployment.corners_of(site.board.grid).values())
        random.shuffle(corners)
        near = min(corners, key=lambda corner: math.dist(corner, site.approach))
        post = _towards(site.centre, near, -_POST[engagement.aim])
        spots = _spots(engagement, site, near)
        state = _empty(engagement, library)
        board = generate_board(site, engagement.has_base, [*corners, post, *spots], random)
        state = _with_forces(replace(state, board=board), engagement, library, site, near, post)
        state = _with_defences(state, engagement, site.centre, near, post)
        objectives = _objectives(state, engagement, spots)
        return replace(state, tables={**state.tables, OBJECTIVES.key: objectives})

    def result(self, state: State) -> BattleResult | None:
        if (winners := TurnState.of(state).winners) is None:
            return None
        attacker, defender = (*(side.id for side in state.sides), "", "")[:2]
        return BattleResult(attacker in winners, (_lost(state, attacker), _lost(state, defender)))


def _lost(state: State, side: str) -> int:
    """The defeated characters' share of its strength. The wounded recover."""
    everyone = (character_of(state, u) for u in state.units.values() if u.kind == CHARACTER.id)
    return percent_lost((squads.strength(c), c.destroyed) for c in everyone if c.side == side)


def _towards(start: Cell, end: Cell, share: float) -> Cell:
    (x0, y0), (x1, y1) = start, end
    return x0 + round((x1 - x0) * share), y0 + round((y1 - y0) * share)


def _empty(engagement: Engagement, library: State) -> State:
    """The attacker is the first side."""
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
        tables={key: each for key, each in library.tables.items() if key == POWERS.key},
        seed=engagement.seed,
    )


def _spots(engagement: Engagement, site: BattleSite, near: Cell) -> list[Cell]:
    """The places that the attacker is after."""
    if engagement.aim != "scout":
        return [] if engagement.aim == "destroy" else [site.centre]
    x, y = site.centre
    dx, dy = (int(math.copysign(_LOOKOUT, way)) for way in (near[0] - x, near[1] - y))
    return [(x + dx, y - dy), (x - dx, y + dy), (x - dx, y - dy)]


def _objectives(state: State, engagement: Engagement, spots: list[Cell]) -> dict[str, Any]:
    aim, attacker = engagement.aim, engagement.attacker.side.id
    if aim == "destroy":
        found = {}
        for name, side in zip(("attack", "defence"), state.sides, strict=True):
            enemies = sum(
                u.kind == CHARACTER.id and u.side != side.id for u in state.units.values()
            )
            found[name] = {"side": side.id, "type": aim, "count": math.ceil(_BREAKS_AT * enemies)}
        return found
    more = {"radius": BASE_RADIUS + 1} if aim == "hold" else {"count": _COUNTS[aim]}
    return {
        f"{aim}-{number}": {"side": attacker, "type": aim, "at": list(at), **more}
        for number, at in enumerate(spots, 1)
    }


def _names(state: State, stem: str) -> Iterator[str]:
    """Like "blue-1": a letter and a number would pass for a square."""
    taken = {name.casefold() for name in (*state.units, *(side.id for side in state.sides))}
    return (name for n in count(1) if (name := f"{stem}-{n}").casefold() not in taken)


def _with_forces(
    state: State, engagement: Engagement, library: State, site: BattleSite, *posts: Cell
) -> State:
    cards, parties = squads.cards_of(library), (engagement.attacker, engagement.defender)
    base = state.board.grid.within(site.centre, BASE_RADIUS) if engagement.has_base else []
    families = squads.choose_factions(cards, parties)
    for party, family, post in zip(parties, families, posts, strict=True):
        recruits = squads.build_squad(party, cards, family)
        places = deployment.free_squares(state, post, base)
        units = [
            Unit(name, CHARACTER.id, at, party.side.id, each.type).with_values(
                name=each.name or None
            )
            for each, at, name in zip(recruits, places, _names(state, party.side.id), strict=False)
        ]
        types = {**state.types, **{each.type: cards[each.type] for each in recruits}}
        players = (*state.players, *_players(party, units))
        state = replace(state.with_units(*units), types=types, players=players)
    return state


def _players(party: Party, units: list[Unit]) -> Iterator[Player]:
    for place, player in enumerate(party.players):
        yield replace(player, units=tuple(each.id for each in units[place :: len(party.players)]))


def _with_defences(
    state: State, engagement: Engagement, centre: Cell, near: Cell, post: Cell
) -> State:
    """Facing the attacker, and where the defender gets to them first."""
    grid, side = state.board.grid, engagement.defender.side.id
    facing = grid.facing_towards(grid.centre(centre), grid.centre(near))
    if engagement.aim == "destroy":
        wishes = [grid.ahead(post, grid.turned(facing, sides), 4) for sides in (-1, 1, 0)]
    else:
        wishes = [grid.ahead(centre, grid.turned(facing, sides), 5) for sides in (-3, 3, 4)]
    for number, name in zip(range(engagement.defences), _names(state, "wall"), strict=False):
        wish, way = wishes[number % 3], grid.turned(facing, (-1, 1, 0)[number % 3])
        cells = sorted(grid.cells(), key=lambda cell: math.dist(cell, wish))
        tries = (
            Unit(name, defences.DEFENCE.id, at, side, values={"shape": shape, "facing": way})
            for shape in (("bunker", "low-wall") if number % 2 == 0 else ("low-wall",))
            for at in (cells[:40] if shape == "bunker" else cells)
        )
        if piece := next(
            (each for each in tries if not defences.placement_error(state, each)), None
        ):
            state = state.with_units(piece)
    return state
