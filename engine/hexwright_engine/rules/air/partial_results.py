"""The GM's partial result for a figure or a forced change of speed (A40)."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant
from hexwright_engine.rules.air.turn_state import PartialResult, TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import BECAUSE, Form
from hexwright_engine.text import N_, _

FORM = Form(
    "gm-partial",
    "gm partial {unit} {to:cell}",
    "[facing {facing:number}]",
    "[altitude {altitude:number}]",
    "[speed {speed:number}]",
    BECAUSE,
)
_TESTS = ("aerobatics", "speed")
_CALLS = ("figure", "failed-figure", "strain")


def aircraft_in_question(state: State, turn_state: TurnState) -> Aircraft | None:
    """Return the aircraft that can be given a partial result just now."""
    question = turn_state.question
    if question is None or not (
        (question.kind == "test" and question.facts["purpose"] in _TESTS)
        or (question.kind == "call" and question.facts["matter"] in _CALLS)
    ):
        return None
    plane = active_combatant(state, question.facts["unit"])
    return plane if isinstance(plane, Aircraft) else None


def read_order(state: State, turn_state: TurnState, order: Order) -> PartialResult:
    """Return the result that an order gives, or raise IllegalOrder. What it leaves out stays."""
    plane = aircraft_in_question(state, turn_state)
    if plane is None or plane.id != order["unit"]:
        message = _("No figure or forced change of speed of {unit} is waiting for a ruling.")
        raise IllegalOrder(message.format(unit=unit_name(state, order["unit"])), rule="A40")
    values = {key: order.get(key, getattr(plane, key)) for key in ("facing", "altitude", "speed")}
    if not 1 <= values["facing"] <= 6:
        raise IllegalOrder(_("A facing is 1 to {most}.").format(most=6), rule="A3")
    if values["altitude"] < 1:
        raise IllegalOrder(_("The lowest altitude is 1."), rule="A9")
    for error in KINDS["aircraft"].errors(state, state.units[plane.id].with_values(**values)):
        raise IllegalOrder(error.message, rule=error.rule)
    return PartialResult(order.cell("to"), **values)


def choice(view: State, plane: Aircraft, cell: Cell | None = None) -> Choice:
    """Return the choice of a partial result, filled in for an aircraft that ends in `cell`."""
    grid, facing = view.board.grid, plane.facing
    if cell and cell != plane.at:
        facing = grid.facing_towards(grid.centre(plane.at), grid.centre(cell))
    slowest, fastest = plane.speeds
    asks = (
        Field("facing", N_("Facing"), "facing", facing, low=1, high=6),
        Field("altitude", N_("Altitude"), default=plane.altitude, low=1, high=plane.ceiling),
        Field("speed", N_("Speed"), default=plane.speed, low=slowest, high=fastest),
        REASON,
    )
    order, name = make_order(FORM.verb, unit=plane.id), unit_name(view, plane.id)
    if cell:
        text = _("{unit} ends its move in {cell}.").format(unit=name, cell=grid.name(cell))
        return Choice(
            _("Partial result…"), order.with_args(to=list(cell)), Message(text, "A40"), asks
        )
    text = _("Say where {unit} ends its move, or drag it there on the map.").format(unit=name)
    where = Field("to", N_("Hex"), "cell", list(plane.at))
    return Choice(_("Partial result…"), order, Message(text, "A40"), (where, *asks))
