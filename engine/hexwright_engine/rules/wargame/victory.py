"""Points, and who has won (W18)."""

from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import ELIMINATED, EXITED, State
from hexwright_engine.rules.wargame.options import options_of
from hexwright_engine.rules.wargame.tables import EXITS, PLACES, Site, sites
from hexwright_engine.rules.wargame.unit_kinds import FORMATION


class Score(NamedTuple):
    """A side's points, by where they come from."""

    places: float
    losses: float
    exits: float

    @property
    def total(self) -> float:
        return round(sum(self), 9)


def place_cells(state: State) -> set[Cell]:
    """Return every hex that is part of a place."""
    return {cell for place in sites(state, PLACES) for cell in place.cells}


def holds(state: State, side: str, place: Site) -> bool:
    """Return whether a side holds every hex of a place."""
    return bool(place.cells) and all(state.owners.get(cell) == side for cell in place.cells)


def exit_at(state: State, side: str, cell: Cell) -> Site | None:
    """Return the exit by which a side's formations can leave the map from a hex, if any."""
    return next((s for s in sites(state, EXITS) if s.counts_for(side) and cell in s.cells), None)


def score_of(state: State, side: str) -> Score:
    """Return a side's points as things stand."""
    places = [p for p in sites(state, PLACES) if p.counts_for(side) and holds(state, side, p)]
    off_map = [unit for unit in state.units.values() if unit.tray and unit.kind == FORMATION.id]
    losses = sum(unit.tray == ELIMINATED and unit.side != side for unit in off_map)
    exits = (exit_at(state, side, u.at) for u in off_map if u.tray == EXITED and u.side == side)
    return Score(
        sum(place.points for place in places),
        losses * options_of(state).loss_points,
        sum(site.points for site in exits if site),
    )


def sudden_winners(state: State) -> list[str] | None:
    """Return the sides that hold all the places which win them the game at once, if any does."""
    decisive = [place for place in sites(state, PLACES) if place.wins]
    sides = [side.id for side in state.sides if any(p.side == side.id for p in decisive)]
    return [s for s in sides if all(holds(state, s, p) for p in decisive if p.side == s)] or None


def winners_after_turn(state: State) -> list[str] | None:
    """Return the winners if the game ends with this turn: none for a draw. Else return None."""
    units = [unit for unit in state.units.values() if unit.kind == FORMATION.id]
    in_play = {unit.side for unit in units if unit.tray not in (ELIMINATED, EXITED)}
    is_fought_out = len(in_play) < min(2, len({unit.side for unit in units}))
    if is_fought_out and in_play and all(u.tray != EXITED or u.side in in_play for u in units):
        return sorted(in_play)
    if not is_fought_out and not 0 < options_of(state).turn_limit <= state.turn:
        return None
    totals = {side.id: score_of(state, side.id).total for side in state.sides}
    best = [side for side, total in totals.items() if total == max(totals.values())]
    return best if len(best) == 1 else []
