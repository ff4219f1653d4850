"""Moving a unit by hand, with no rule judging the move."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.shared_events import UnitMoved
from hexwright_engine.model.state import State, Trail
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import Outcome, visible_units
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _


def audience_of(state: State, unit: str) -> tuple[str, ...]:
    """Return the viewers who know of the unit."""
    rules = registry.rules_of(state)
    return tuple(who for who in state.everyone() if unit in visible_units(rules, state, who))


def move_freely(state: State, name: str, to: Cell, facing: int | None) -> Outcome:
    """Put a unit in any cell of the map, leaving a trail for those who know of it."""
    unit, rules = state.units[name], registry.rules_of(state)
    if to not in state.board.grid:
        raise IllegalOrder(_("{unit} would be off the map.").format(unit=unit_name(state, unit)))
    moved = replace(unit, at=to, tray="")
    if facing is not None:
        facings = len(state.board.grid.directions)
        if registry.kinds()[unit.kind].field("facing") is None:
            raise IllegalOrder(_("{unit} has no facing.").format(unit=unit_name(state, unit)))
        if not 1 <= facing <= facings:
            raise IllegalOrder(_("A facing is 1 to {most}.").format(most=facings))
        moved = moved.with_values(facing=facing)
    audience = audience_of(state, unit.id)
    hides_units = rules.detection and not (rules.open_moves and audience == state.everyone())
    # Where a move can be a secret, it must not show by clearing the last turn's other trails.
    trails = {
        name: trail
        for name, trail in state.trails.items()
        if trail.turn == state.turn or (hides_units and name != unit.id)
    }
    if to != unit.at and not unit.tray:
        so_far = trails.get(unit.id, Trail((unit.at,), state.turn, audience))
        # Whoever missed the first part of the way does not learn it now.
        seen_by = tuple(who for who in audience if who in so_far.seen_by)
        trails[unit.id] = Trail((*so_far.cells, to), state.turn, seen_by)
    event = UnitMoved(unit.id, unit.at, to, facing).to_event(audience)
    return Outcome(replace(state.with_units(moved), trails=trails), [event])
