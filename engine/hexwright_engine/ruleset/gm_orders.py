"""The GM's orders that every game shares: move, overrule a value, hand over, take over."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.shared_events import ControlChanged, UnitHandedOver, ValueSet
from hexwright_engine.model.shared_orders import HandOver, MoveUnit, SetControl, SetValue
from hexwright_engine.model.state import CONTROLS, GM, State, Unit
from hexwright_engine.ruleset import continuing, registry, validation
from hexwright_engine.ruleset.core import Outcome
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.free_move import audience_of, move_freely
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import BECAUSE, Form
from hexwright_engine.ruleset.views import values_of, view_of
from hexwright_engine.text import N_, _, parse_digits

FORMS = (
    Form(MoveUnit.verb, "gm move {unit} {to:cell}", "[facing {facing:number}]", BECAUSE),
    Form(SetValue.verb, "gm set {unit} {key:word} {value:word}", BECAUSE),
    Form(HandOver.verb, "gm give {unit} {who}", BECAUSE),
    Form(SetControl.verb, "gm control {side} {control:word}", BECAUSE),
)
REASON = Field("because", N_("Reason, if any"), "text", "")
_SETTABLE = ("int", "facing", "bool", "choice", "text")
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


def apply_order(state: State, order: MoveUnit | SetValue | HandOver | SetControl) -> Outcome:
    """Carry out one of these orders, and let the rules reconcile it as they do an edit."""
    try:
        match order:
            case MoveUnit():
                changed = move_freely(state, order.unit, order.to, order.facing)
            case SetValue():
                changed = _set_value(state, order)
            case HandOver():
                changed = _hand_over(state, order)
            case SetControl():
                changed = _set_control(state, order)
        units = [] if isinstance(order, SetControl) else [changed.state.units[order.unit]]
        validation.check_state(changed.state, units)
    except InvalidValue as error:
        raise IllegalOrder(error.message, rule=error.rule) from None
    reconciled = registry.rules_of(state).reconcile_edit(state, changed.state)
    return Outcome(reconciled.state, changed.events + reconciled.events)


def _settable_fields(unit: Unit) -> dict[str, Field]:
    return {f.key: f for f in registry.kinds()[unit.kind].fields if f.shape in _SETTABLE}


def _set_value(state: State, order: SetValue) -> Outcome:
    unit, key, word = state.units[order.unit], order.key.casefold(), order.value
    fields = _settable_fields(unit)
    if key not in fields:
        message = _("“{word}” is not a value that can be set.")
        raise validation.unknown_name_error(message, key, fields)
    value: str | int = word
    digits = word.removeprefix("-")
    if fields[key].shape == "bool":
        value = _FLAGS.get(word.casefold(), word)
    elif fields[key].shape in ("int", "facing") and parse_digits(digits) is not None:
        value = int(word)
    after = selection_edits.set_values(state, [unit.id], {key: value}).state

    def seen(state: State, viewer: str) -> object:
        view = view_of(state, viewer)
        return values_of(view, view.units[unit.id]).get(key) if unit.id in view.units else None

    # Only for those who can see the value change, since some values are secrets.
    audience = tuple(
        viewer
        for viewer in audience_of(state, unit.id)
        if seen(state, viewer) != seen(after, viewer)
    )
    return Outcome(after, [ValueSet(unit.id, key, value).to_event(audience)])


def _hand_over(state: State, order: HandOver) -> Outcome:
    unit, who = order.unit, order.who
    if who == GM:
        raise InvalidValue(_("A unit belongs to a side, or to one of its players."))
    player = next((player for player in state.players if player.name == who), None)
    after = selection_edits.hand_over(
        state, [unit], player.side if player else who, who if player else None
    ).state
    audience = sorted({*audience_of(state, unit), *audience_of(after, unit)})
    return Outcome(after, [UnitHandedOver(unit, who).to_event(tuple(audience))])


def _set_control(state: State, order: SetControl) -> Outcome:
    control = Field("control", "", "choice", choices=CONTROLS).check(order.control)
    sides = tuple(
        replace(side, control=control) if side.id == order.side else side for side in state.sides
    )
    event = ControlChanged(order.side, bot=control == "bot").to_event(state.everyone())
    return Outcome(replace(state, sides=sides), [event])


def choices(view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
    """Return all that the GM can do to a unit, in a cell, and to the game."""
    offered = continuing.choices(view)
    rules = registry.rules_of(view)
    offered += rules.gm_actions.choices(view, unit, cell)
    if unit:
        keys = {key: field.label for key, field in _settable_fields(unit).items()}
        default_key = "health" if "health" in keys else next(iter(keys))
        key = Field("key", N_("Value"), "choice", default_key, choices=keys)
        asks = key, Field("value", N_("Set it to"), "text", ""), REASON
        label = _("Overrule a value of {unit}…").format(unit=unit_name(view, unit))
        offered.append(Choice(label, make_order(SetValue.verb, unit=unit.id), asks=asks))
        owners = {side.id: side.title for side in view.sides}
        owners.update({player.name: player.name for player in view.players})
        who = Field("who", N_("To"), "choice", next(iter(owners), ""), choices=owners)
        label = _("Hand {unit} over…").format(unit=unit_name(view, unit))
        offered.append(Choice(label, make_order(HandOver.verb, unit=unit.id), asks=(who, REASON)))
    for side in view.sides:
        bot = side.control == "bot"
        if not bot and rules.bots is None:
            continue
        label = _("Take over {side}…") if bot else _("Let the game run {side}…")
        order = SetControl(side.id, "human" if bot else "bot").to_order()
        offered.append(Choice(label.format(side=side.title), order, asks=(REASON,)))
    return offered
