"""The GM's orders, and answers to the game's questions (A5, A33, A34)."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import GM
from hexwright_engine.rules.air import damage, partial_results, turn
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    acting_order,
    active_combatants,
    combatant_of,
)
from hexwright_engine.rules.air.context import DEFAULT_ANSWER, AirContext
from hexwright_engine.rules.air.d20 import PURPOSES
from hexwright_engine.rules.air.detection import can_be_hidden, reveal, witnesses
from hexwright_engine.rules.air.orders import require_active
from hexwright_engine.rules.air.turn_state import Modifier, Question
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.rules.air.weapons import table_weapon
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import BECAUSE, ROLL, Form, find_name
from hexwright_engine.text import _, parse_digits

FORMS = (
    Form("throw", "{side} throw", ROLL),
    Form("gm-confirm", "gm confirm", BECAUSE),
    Form("gm-rule", "gm rule {answer:word}", BECAUSE),
    partial_results.FORM,
    Form(
        "gm-modifier",
        "gm modifier {unit} {amount:number}",
        "[on {purpose:word}]",
        "[hidden]",
        BECAUSE,
    ),
    Form("gm-emp", "gm emp {at:cell}", "radius {radius:number}", BECAUSE),
    Form("gm-reveal", "gm reveal {unit}", BECAUSE),
    Form("gm-hide", "gm hide {unit}", BECAUSE),
    Form("gm-reinforce", "gm reinforce {unit}", "[at {at:cell}]", BECAUSE),
)
ANSWER_VERBS = ("throw", "gm-confirm", "gm-rule", "gm-partial")
MAX_DAMAGE = 999


def apply_order(context: AirContext, order: Order) -> None:
    """Apply one of the orders in FORMS."""
    if order.verb in ANSWER_VERBS:
        _answer_question(context, order)
    elif order.verb == "gm-emp":
        _set_off_emp(context, order)
    elif order.verb == "gm-reinforce":
        _reinforce(context, order)
    elif order.verb == "gm-modifier":
        _add_modifier(context, order)
    else:
        _show_or_hide(context, order)


def _answer_question(context: AirContext, order: Order) -> None:
    question = context.turn_state.question
    if order.verb == "gm-partial":
        result = partial_results.read_order(context.state, context.turn_state, order)
        context.turn_state.partial_result = result
    # The GM can let the game roll for a player who has wandered off.
    wanted = question and (order.verb == "gm-confirm" or question.who == order.get("side", GM))
    if question is None or question.kind == "hidden" or not wanted:
        raise IllegalOrder(_("The game has not asked for that."), rule="A5")
    answer: str | int = DEFAULT_ANSWER
    if order.verb == "throw":
        order.check_rolls(1)
        answer = order.typed_roll(0) or DEFAULT_ANSWER
    elif order.verb == "gm-rule":
        answer = _parse_ruling(question, order["answer"])
    if "because" in order.args:
        name = question.facts["unit"]
        audience = witnesses(context.state, name) if name in context.state.units else ()
        context.emit_to(audience, "ruling", unit=name)
    context.turn_state.answers[question.key] = answer
    turn.run_queue(context)


def _parse_ruling(question: Question, word: str) -> str | int:
    choices = ("success", "failure") if question.kind == "test" else question.facts["choices"]
    if not choices:
        if (number := parse_digits(word)) is not None and number <= MAX_DAMAGE:
            return number
        raise IllegalOrder(_("The answer is a number from 0 to {most}.").format(most=MAX_DAMAGE))
    if (choice := find_name(word, choices)) is None:
        raise IllegalOrder(_("The answer is one of: {choices}.").format(choices=", ".join(choices)))
    return choice


def _add_modifier(context: AirContext, order: Order) -> None:
    name = require_active(context.state, order["unit"]).id
    purpose = order.get("purpose", "").casefold()
    if purpose and purpose not in PURPOSES:
        message = _("A modifier goes on one of: {purposes}.")
        raise IllegalOrder(message.format(purposes=", ".join(PURPOSES)), rule="A5")
    modifier = Modifier(name, order["amount"], purpose, bool(order.get("hidden")))
    audience = () if modifier.hidden else witnesses(context.state, name)
    question = context.turn_state.question
    if question and _modifies_question(modifier, question):
        modifier.test = question.key
    context.turn_state.modifiers.append(modifier)
    context.emit_to(
        audience,
        "modifier",
        unit=name,
        amount=modifier.amount,
        purpose=purpose,
        hidden=modifier.hidden,
    )
    if modifier.test:
        context.present |= {GM}
        turn.run_queue(context)  # To ask again, with the result as it now stands.


def _modifies_question(modifier: Modifier, question: Question) -> bool:
    """Return whether a modifier applies to the test that is awaiting confirmation."""
    facts = question.facts
    return (
        question.kind == "test"
        and not facts["fixed"]
        and modifier.unit == facts["unit"]
        and modifier.purpose in ("", facts["purpose"])
    )


def _set_off_emp(context: AirContext, order: Order) -> None:
    state, centre, radius = context.state, order.cell("at"), order["radius"]
    if radius < 0:
        raise IllegalOrder(_("A radius is 0 or more."), rule="A33")
    context.emit_to(state.everyone(), "emp", at=centre, radius=radius)
    for plane in sorted(active_combatants(state), key=acting_order):
        is_near = state.board.grid.distance(centre, plane.at) <= radius
        if not (is_near and isinstance(plane, Aircraft) and plane.electronics):
            continue
        values = {
            "manoeuvre": damage.reduce_value(plane.manoeuvre, plane.electronics),
            "acceleration": damage.reduce_value(plane.acceleration, plane.electronics),
        }
        stores = {
            name: 0 if table_weapon(state, name).guidance else count
            for name, count in plane.stores.items()
        }
        context.update_unit(plane.id, None, radar=0, ew=0, stores=stores, **values)
        context.emit("emp-hit", plane.id, **values)


def _show_or_hide(context: AirContext, order: Order) -> None:
    name, shown = order["unit"], order.verb == "gm-reveal"
    if context.state.units[name].kind not in KINDS:
        raise IllegalOrder(
            _("{unit} is only a counter, and is never hidden.").format(
                unit=unit_name(context.state, name)
            )
        )
    if not shown and not can_be_hidden(context.state, name):
        message = _("{unit} is in a dogfight or named in a goal, so it cannot be hidden.")
        raise IllegalOrder(message.format(unit=unit_name(context.state, name)), rule="A34")
    before = witnesses(context.state, name)
    context.state = reveal(context.state, name, known=shown)
    if not shown:
        context.update_unit(name, detected=False)
    after = witnesses(context.state, name)
    if before == after:
        message = _("{unit} is already known.") if shown else _("{unit} is already unseen.")
        raise IllegalOrder(message.format(unit=unit_name(context.state, name)), rule="A34")
    # Its own team gets no event, since it cannot know what the other has detected.
    audience = tuple(sorted(set(before) ^ set(after)))
    code = "detected" if shown else "lost"
    context.emit_to(audience, code, unit=name, at=context.state.units[name].at, sides=audience)


def _reinforce(context: AirContext, order: Order) -> None:
    state, unit = context.state, context.state.units[order["unit"]]
    if (
        unit.kind not in KINDS
        or (combatant := combatant_of(state, unit)).destroyed
        or not combatant.absent
    ):
        raise IllegalOrder(
            _("{unit} is not waiting off the map.").format(unit=unit_name(context.state, unit)),
            rule="A6",
        )
    at = order.cell("at") if "at" in order.args else unit.at
    back = {"withdrawn": None} if isinstance(combatant, Aircraft) else {}
    context.update_unit(unit.id, at, arrives=0, **back)
    context.emit("arrived", unit.id, at=at)
