"""Assigning pilots to aircraft, and the orders about pilots."""

from collections.abc import Iterator, Mapping

from msgspec import convert

from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.fields import Values
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.pilots.names import plain_name, unused_name
from hexwright_engine.rules.air.pilots.records import pilot_name
from hexwright_engine.rules.air.tables import FATES, GROUNDED_FATES, PILOTS
from hexwright_engine.rules.air.turn_state import Fate, TurnState, is_first_group
from hexwright_engine.rules.air.unit_kinds import KINDS, pilot_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import BECAUSE, Form, find_name
from hexwright_engine.ruleset.validation import check_name
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _

FORMS = (
    Form("pilot", "{unit} pilot {name:word}"),
    Form("gm-fate", "gm fate {unit} {fate:word}", BECAUSE),
)
VERBS = {form.verb for form in FORMS}


def roster(state: State) -> Mapping[str, Values]:
    """Return the pilots table."""
    return state.tables.get(PILOTS.key, {})


def with_roster(state: State, entries: Mapping[str, Values]) -> State:
    """Return the state with its pilots table replaced."""
    return state.with_table(PILOTS.key, entries)


def assign_pilot(state: State, name: str, unit: Unit) -> State:
    """Return the state with this pilot in the aircraft, instead of any other.

    A new pilot takes the aircraft's luck and piloting.
    """
    values = KINDS["aircraft"].values(with_roster(state, {}), unit)
    entries = {
        other: {key: v for key, v in entry.items() if (key, v) != ("flies", [unit.id])}
        for other, entry in roster(state).items()
    }
    entry = entries.get(name, {"luck": values["luck"], "piloting": values["piloting"]})
    entries[name] = {**entry, "side": unit.side, "flies": [unit.id]}
    return with_roster(state, entries).with_units(unit.with_values(luck=None, piloting=None))


def can_reassign(state: State) -> bool:
    """Return whether pilots can change aircraft, which ends when the first orders are handed in."""
    turn_state = TurnState.of(state)
    return (
        state.turn == 1
        and is_first_group(state, turn_state)
        and not (turn_state.done or turn_state.queue)
        and turn_state.winners is None
    )


def errors(state: State) -> Iterator[InvalidValue]:
    """Yield what is invalid in the pilots table."""
    for name in roster(state):
        entry = PILOTS.entry(state, name)
        flies, message = entry["flies"], ""
        if len(flies) > 1 or any(state.units[unit].kind != "aircraft" for unit in flies):
            message = _("{pilot} can fly one aircraft, and nothing else.")
        elif flies and entry["fate"] in GROUNDED_FATES:
            message = _("{pilot} is dead or captured, and cannot fly.")
        elif flies and pilot_of(state, flies[0]) != name:
            message = _("{pilot}'s aircraft already has a pilot.")
        if message:
            yield InvalidValue(message.format(pilot=name), PILOTS.key, name, "flies", rule="A38")


def apply_order(context: AirContext, order: Order) -> None:
    """Apply a `pilot` or `gm fate` order."""
    unit = context.state.units[order["unit"]]
    if order.verb == "pilot":
        _apply_pilot_order(context, unit, order["name"])
    else:
        _set_fate(context, unit, order)


def _apply_pilot_order(context: AirContext, unit: Unit, word: str) -> None:
    state = context.state
    if unit.kind != "aircraft":
        raise IllegalOrder(
            _("{unit} is not an aircraft.").format(unit=unit_name(context.state, unit)), rule="A38"
        )
    if not can_reassign(state):
        raise IllegalOrder(_("Pilots cannot change aircraft once the mission is on."), rule="A38")
    name = _find_or_name_pilot(context.current_state(), unit.side, word)
    shown = plain_name(name, unit.side)
    if PILOTS.entry(state, name)["fate"] in GROUNDED_FATES:
        message = _("{pilot} is dead or captured, and cannot fly.")
        raise IllegalOrder(message.format(pilot=shown), rule="A38")
    # Two pilots who both have an aircraft swap them.
    other, left = pilot_of(state, unit.id), PILOTS.entry(state, name)["flies"]
    state = assign_pilot(state, name, unit)
    if other and left and other != name:
        state = assign_pilot(state, other, state.units[left[0]])
    context.state = state
    context.emit_to((unit.side,), "pilot", unit=unit.id, pilot=shown)


def _find_or_name_pilot(state: State, side: str, word: str) -> str:
    """Return the stored name of the side's pilot that a word means, or one for a new pilot."""
    own = {
        plain_name(name, side): name
        for name, entry in roster(state).items()
        if _side_of(state, entry) in ("", side)
    }
    word = plain_name(word, side)
    if found := find_name(word, own):
        return own[found]
    try:
        check_name(word, roster(view_of(state, side)))
    except InvalidValue as error:
        raise IllegalOrder(error.message, rule="A38") from None
    return unused_name(word, side, roster(state))


def _side_of(state: State, pilot: Values) -> str:
    """Return the side of a pilot's aircraft, or else the pilot's own, which may be none."""
    flies = pilot.get("flies")
    return state.units[flies[0]].side if flies else str(pilot.get("side", ""))


def _set_fate(context: AirContext, unit: Unit, order: Order) -> None:
    if context.turn_state.winners is None:
        raise IllegalOrder(_("A pilot's fate is told after the battle."), rule="A32")
    if not (name := pilot_name(context.state, unit)):
        raise IllegalOrder(
            _("{unit} has no named pilot.").format(unit=unit_name(context.state, unit)), rule="A38"
        )
    if (fate := find_name(order["fate"], FATES)) is None:
        message = _("A fate is one of: {fates}.")
        raise IllegalOrder(message.format(fates=", ".join(FATES)), rule="A32")
    context.turn_state.fates[unit.id] = convert(
        {"fate": fate, "story": order.get("because", "")}, Fate
    )
    context.emit("fate", unit.id, pilot=name, fate=fate)
