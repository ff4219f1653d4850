"""Validation of an air mission."""

from collections.abc import Iterator

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft, active_combatants
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.pilots import assignment
from hexwright_engine.rules.air.tables import APPROACHES
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.weapons import BUILT_IN
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _


def errors(state: State) -> Iterator[InvalidValue]:
    """Yield what makes the mission invalid."""
    if options_of(state).sector not in (60, 120):
        yield InvalidValue(_("The sector is 60 or 120."), "options", "sector", rule="A18")
    for name in state.tables.get("stores", {}):
        if name.casefold() in BUILT_IN:
            message = _("“{name}” means something else in orders. Choose another name.")
            yield InvalidValue(message.format(name=name), "stores", name)
    for goal in goals_of(state):
        if not goal.side:
            yield InvalidValue(_("A goal needs a side."), "goals", goal.name)
        if goal.type == "reach" and goal.at is None:
            yield InvalidValue(_("A goal to reach needs a hex."), "goals", goal.name)
    for name, approach in state.tables.get(APPROACHES.key, {}).items():
        if not approach.get("side") or approach.get("facing", 1) > 6:
            message = _("An approach needs a side, and a facing from 1 to 6.")
            yield InvalidValue(message, APPROACHES.key, name, rule="A37")
    yield from assignment.errors(state)
    yield from TurnState.errors(state)


def warnings(state: State) -> Iterator[InvalidValue]:
    """Yield what is valid but probably a mistake."""
    for plane in active_combatants(state):
        if isinstance(plane, Aircraft) and plane.supersonic and plane.altitude == 1:
            message = _("{unit} is supersonic at altitude 1, and will break up.")
            yield InvalidValue(
                message.format(unit=unit_name(state, plane.id)), "units", plane.id, rule="A11"
            )
