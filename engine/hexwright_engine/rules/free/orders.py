"""Moving counters, turning them over, concealing them and taking them off the map."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.events import Event, make_event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.play_aids import TRAYS
from hexwright_engine.model.shared_orders import CommonArguments
from hexwright_engine.model.state import STANDARD_TRAYS, State, Unit, tray_name
from hexwright_engine.rules.free import secrets
from hexwright_engine.ruleset import stacks
from hexwright_engine.ruleset.core import Outcome
from hexwright_engine.ruleset.free_move import audience_of, move_freely
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import Form, find_name
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.text import N_, _

_WITH = "[with {units}]"
FORMS = (
    Form("move", "{unit} move {to:cell}", "[facing {facing:number}]", _WITH),
    Form("tray", "{unit} tray {tray:word}", _WITH),
    *(Form(verb, f"{{unit}} {verb}", _WITH) for verb in ("flip", "mask", "hide", "reveal")),
)
_CONCEALMENT = {
    "mask": {"face_down": True, "hidden": False},
    "hide": {"hidden": True},
    "reveal": {"face_down": False, "hidden": False},
}
_SENTENCES = {
    "free.enter": N_("{unit} is put on the map in {cell}."),
    "free.tray": N_("{unit} goes to the tray “{tray}”."),
    "free.flip": N_("{unit} is turned over."),
    "free.mask": N_("{unit} is turned face down."),
    "free.hide": N_("{unit} is hidden."),
    "free.reveal": N_("{unit} is revealed."),
}


def apply(state: State, order: Order) -> Outcome:
    """Carry out one of `FORMS` for each of the counters that it names."""
    names = list(dict.fromkeys(CommonArguments.of(order).ordered_units))
    arriving, events = [], []
    for unit in [state.units[name] for name in names]:
        if order.verb == "move":
            arriving += [unit.id] if unit.tray or unit.at != order.cell("to") else []
            state, more = _move(state, unit, order)
        elif order.verb == "tray":
            state, more = _put_in_tray(state, unit, order["tray"])
        else:
            state, more = _flip_or_conceal(state, unit, order.verb)
        events += more
    return Outcome(stacks.put_on_top(state, arriving), events)


def _move(state: State, unit: Unit, order: Order) -> Outcome:
    to = order.cell("to")
    moved = move_freely(state, unit.id, to, order.get("facing"))
    if not unit.tray:
        return moved
    event = make_event("free.enter", audience_of(state, unit.id), unit=unit.id, cell=to)
    return Outcome(moved.state, [event])


def _put_in_tray(state: State, unit: Unit, word: str) -> Outcome:
    if not (word := word.strip()):
        raise IllegalOrder(_("A tray needs a name."))
    tray = find_name(word, [*TRAYS.names(state), *STANDARD_TRAYS]) or word
    event = make_event("free.tray", audience_of(state, unit.id), unit=unit.id, tray=tray)
    trails = {name: trail for name, trail in state.trails.items() if name != unit.id}
    moved = state.with_units(replace(unit, tray=tray, stack_order=0))
    return Outcome(replace(moved, trails=trails), [event])


def _flip_or_conceal(state: State, unit: Unit, verb: str) -> Outcome:
    """Carry out `flip`, `mask`, `hide` or `reveal` for one counter."""
    if not secrets.is_counter(unit):
        raise IllegalOrder(_("{unit} is not a counter.").format(unit=unit_name(state, unit)))
    values = values_of(state, unit)
    changes = {"flipped": not values["flipped"]} if verb == "flip" else _CONCEALMENT[verb]
    after = state.with_units(unit.with_values(**changes))
    audience = audience_of(after, unit.id)
    if verb == "flip" and values["face_down"]:
        audience = secrets.owners(state, unit)
    return Outcome(after, [make_event(f"free.{verb}", audience, unit=unit.id)])


def describe_event(event: Event, view: State) -> str:
    """Return one of these orders' events as a sentence."""
    values = event.values
    column, row = values.get("cell", view.board.grid.corner)
    return _(_SENTENCES[event.code]).format(
        unit=unit_name(view, values["unit"]),
        cell=view.board.grid.name((column, row)),
        tray=tray_name(values.get("tray", "")),
    )
