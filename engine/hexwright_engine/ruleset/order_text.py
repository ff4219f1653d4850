"""Orders as sentences, with everything in them under its display name."""

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import order_dispatch, registry
from hexwright_engine.ruleset.names import unit_name, unit_names, who_name
from hexwright_engine.ruleset.notation import Slot, split
from hexwright_engine.text import N_, _

_DICE_DETAILS = {"roll": N_("rolling {roll}"), "modifier": N_("modifier {modifier}")}


def describe_order(order: Order, view: State) -> str:
    """Return an order as a sentence; or nothing, if the events that it causes say it all."""
    rules = registry.rules_of(view)
    wording = rules.order_wording
    if order.verb not in wording.sentences:
        return ""
    form = next(form for form in rules.forms if form.verb == order.verb)

    def name(slot: Slot) -> str:
        value, grid = order[slot.key], view.board.grid
        match slot.shape:
            case "unit":
                return unit_name(view, value)
            case "side" | "who":
                return who_name(view, value)
            case "cell":
                return grid.name(order.cell(slot.key))
            case "cells":
                return ", ".join(map(grid.name, order.cells(slot.key)))
            case "numbers":
                return ", ".join(map(str, value))
            case "word":
                return wording.word_name(view, slot.key, value)
        return str(value)

    names = {slot.key: name(slot) for slot in form.slots() if slot.key in order.args}
    parts = [wording.sentences[order.verb]]
    details = {**wording.details.get(order.verb, {}), **_DICE_DETAILS}
    parts += [text for key, text in details.items() if key in names]
    return ", ".join(_(part).format(**names) for part in parts) + "."


def order_label(order: Order, view: State) -> str:
    """Return an order as a sentence, or else in its one-line form, with names in place of ids."""
    if sentence := describe_order(order, view):
        return sentence
    form = next(form for form in order_dispatch.forms_of(view) if form.verb == order.verb)
    names: dict[str, object] = {}
    for key, shape in (slot for slot in form.slots() if slot.key in order.args):
        if shape == "unit":
            names[key] = unit_name(view, order[key])
        elif shape == "units":
            names[key] = [unit_names(view, order[key])]
        elif shape in ("side", "who"):
            names[key] = view.side_title(order[key])
    line = order_dispatch.format_order(order.with_args(**names), view)
    return " ".join(word.text for word in split(line))
