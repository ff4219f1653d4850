"""The GM's orders that every game shares: move, overrule a value, hand over, take over."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.events import make_event
from hexwright_engine.model.fields import Field
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.preview import Choice
from hexwright_engine.model.state import CONTROLS, GM, State, Unit
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.free_move import audience_of, move_freely
from hexwright_engine.ruleset.notation import BECAUSE, Form
from hexwright_engine.ruleset.views import values_of, view_of
from hexwright_engine.text import N_, _

FORMS = (
    Form("gm-move", "gm move {unit} {to:cell}", "[facing {facing:number}]", BECAUSE),
    Form("gm-set", "gm set {unit} {key:word} {value:word}", BECAUSE),
    Form("gm-give", "gm give {unit} {who}", BECAUSE),
    Form("gm-control", "gm control {side} {control:word}", BECAUSE),
)
VERBS = {form.verb for form in FORMS}
REASON = Field("because", N_("Reason, if any"), "text", "")
_SETTABLE = ("int", "facing", "bool", "choice", "text")
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


def apply_order(state: State, order: Order, rules: RuleSet) -> Outcome:
    actions = {"gm-move": move_freely, "gm-set": _set, "gm-give": _give, "gm-control": _control}
    try:
        changed = actions[order.verb](state, order, rules)
        validation.check_state(
            changed.state, [changed.state.units[order["unit"]]] if order.get("unit") else ()
        )
    except InvalidValue as error:
        raise IllegalOrder(error.message, rule=error.rule) from None
    mended = rules.reconcile_edit(state, changed.state)
    return Outcome(mended.state, changed.events + mended.events)


def _settable(unit: Unit) -> dict[str, Field]:
    return {f.key: f for f in registry.kinds()[unit.kind].fields if f.shape in _SETTABLE}


def _set(state: State, order: Order, rules: RuleSet) -> Outcome:
    unit, key, word = state.units[order["unit"]], order["key"].casefold(), order["value"]
    fields = _settable(unit)
    if key not in fields:
        raise validation.unknown_name_error(
            _("“{word}” is not a value that can be set."), key, fields
        )
    value = word
    if fields[key].shape == "bool":
        value = _FLAGS.get(word.casefold(), word)
    elif fields[key].shape in ("int", "facing") and word.removeprefix("-").isdecimal():
        value = int(word)
    after = selection_edits.set_values(state, [unit.id], {key: value}).state

    def seen(state: State, viewer: str) -> object:
        view = view_of(state, viewer)
        return values_of(view, view.units[unit.id]).get(key) if unit.id in view.units else None

    # Told only to those who can see the value change, since some values are secrets.
    audience = tuple(
        w for w in audience_of(state, unit.id, rules) if seen(state, w) != seen(after, w)
    )
    return Outcome(after, [make_event("set", audience, unit=unit.id, key=key, value=value)])


def _give(state: State, order: Order, rules: RuleSet) -> Outcome:
    name, who = order["unit"], order["who"]
    if who == GM:
        raise InvalidValue(_("A unit belongs to a side, or to one of its players."))
    player = next((each for each in state.players if each.name == who), None)
    after = selection_edits.hand_over(
        state, [name], player.side if player else who, who if player else None
    ).state
    audience = tuple({*audience_of(state, name, rules), *audience_of(after, name, rules)})
    return Outcome(after, [make_event("given", tuple(sorted(audience)), unit=name, who=who)])


def _control(state: State, order: Order, rules: RuleSet) -> Outcome:
    control = Field("control", "", "choice", choices=CONTROLS).check(order["control"])
    sides = tuple(replace(s, control=control) if s.id == order["side"] else s for s in state.sides)
    told = make_event("control", state.everyone(), side=order["side"], bot=control == "bot")
    return Outcome(replace(state, sides=sides), [told])


def choices(view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
    """All that the GM can do to a unit, in a cell, and to the game."""
    found = registry.rule_sets()[view.rules].gm_choices(view, unit, cell)
    if unit:
        keys = {key: field.label for key, field in _settable(unit).items()}
        usual = "health" if "health" in keys else next(iter(keys))
        key = Field("key", N_("Value"), "choice", usual, choices=keys)
        asks = key, Field("value", N_("Set it to"), "text", ""), REASON
        label = _("Overrule a value of {unit}…").format(unit=unit.id)
        found.append(Choice(label, make_order("gm-set", unit=unit.id), asks=asks))
        owners = {side.id: side.title for side in view.sides}
        owners.update({player.name: player.name for player in view.players})
        who = Field("who", N_("To"), "choice", next(iter(owners), ""), choices=owners)
        label = _("Hand {unit} over…").format(unit=unit.id)
        found.append(Choice(label, make_order("gm-give", unit=unit.id), asks=(who, REASON)))
    for side in view.sides:
        bot = side.control == "bot"
        label = _("Take over {side}…") if bot else _("Let the game run {side}…")
        order = make_order("gm-control", side=side.id, control="human" if bot else "bot")
        found.append(Choice(label.format(side=side.title), order, asks=(REASON,)))
    return found
