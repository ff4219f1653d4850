"""Moving a counter that no rule holds back."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game import registry
from hexwright_engine.game.events import event
from hexwright_engine.game.orders import Order
from hexwright_engine.game.ruleset import Outcome, RuleSet
from hexwright_engine.game.state import State, Trail
from hexwright_engine.text import _


def put_down(state: State, given: Order, rules: RuleSet) -> Outcome:
    unit, to, facing = state.units[given["unit"]], given.cell("to"), given.get("facing")
    if to not in state.board.grid:
        raise IllegalOrder(_("{unit} would be off the map.").format(unit=unit.id))
    moved = replace(unit, at=to)
    if facing is not None:
        most = len(state.board.grid.directions)
        if registry.kinds()[unit.kind].field("facing") is None:
            raise IllegalOrder(_("{unit} has no facing.").format(unit=unit.id))
        if not 1 <= facing <= most:
            raise IllegalOrder(_("A facing is 1 to {most}.").format(most=most))
        moved = moved.with_values(facing=facing)
    audience = tuple(who for who in state.everyone() if unit.id in rules.known_units(state, who))
    trails = {name: trail for name, trail in state.trails.items() if trail.turn == state.turn}
    if to != unit.at:
        so_far = trails[unit.id].cells if unit.id in trails else (unit.at,)
        trails[unit.id] = Trail((*so_far, to), state.turn, audience)
    happened = event("moved", audience, unit=unit.id, start=unit.at, to=to, facing=facing)
    return Outcome(replace(state.with_units(moved), trails=trails), [happened])
