"""Steps and events as sentences, for one viewer."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.model import records
from hexwright_engine.model.display import Motion
from hexwright_engine.model.edit import EDIT_NAMES
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import (
    BattleFought,
    Continued,
    ControlChanged,
    DiceThrown,
    Edited,
    HandedIn,
    HouseRuleChanged,
    ReasonGiven,
    Restacked,
    RulesChanged,
    TakenBack,
    TurnBegan,
    UnitHandedOver,
    UnitMoved,
    ValueSet,
    read_shared_event,
)
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import house_rules, order_dispatch, registry
from hexwright_engine.ruleset.names import turn_begins_text, turn_or_round, unit_name, who_name
from hexwright_engine.ruleset.order_text import describe_order
from hexwright_engine.session.session import Step
from hexwright_engine.session.stories import is_story
from hexwright_engine.text import _, join_sentences, ngettext

_MAX_NAMES = 4


class StepText(NamedTuple):
    """What one viewer reads of a step."""

    title: str
    """What was ordered or edited; empty if the lines say that, or if it is not the viewer's."""
    lines: list[str]
    order: str = ""
    """The order in its one-line form, if it is the viewer's."""


def describe_step(step: Step, view: State) -> StepText:
    """Return a step's title and sentences, as far as the view's viewer may know them."""
    events = [each for each in step.events if each.is_visible_in(view)]
    lines = [line for event in events if (line := describe_event(event, view))]
    title = order = ""
    if view.viewer in (GM, step.side) or any(map(Edited.matches, events)):
        title = step_title(step, view)
        if step.order:
            order, title = title, describe_order(step.order, view)
            if not (title or lines):
                title = _describe_silent_order(step.order, step.side, view) or order
    if view.viewer == GM and is_story(step) and step.events[0]["text"]:
        lines.append(step.events[0]["text"])
    if step.reason and view.viewer == GM:
        lines.append(_("Reason: {text}").format(text=step.reason))
    return StepText(title, lines, order)


def _describe_silent_order(order: Order, side: str, view: State) -> str:
    """Return a sentence for an order that has none of its own, and has caused no event yet."""
    if hand_in := HandIn.of(order):
        return _describe_hand_in(hand_in.who, view)
    if order.verb in registry.rules_of(view).gm_actions.answer_verbs:
        return _("{who} answers the question.").format(who=who_name(view, side))
    return ""


def describe_steps(steps: Iterable[Step], view: State) -> list[str]:
    """Return the sentences of these steps that the view's viewer may know."""
    return [line for step in steps for line in describe_step(step, view).lines]


def alerts(steps: Iterable[Step], view: State) -> list[str]:
    """Return the sentences of these steps that the rules want announced to the view's viewer."""
    codes = registry.rules_of(view).alert_events
    events = (event for step in steps for event in step.events if event.code in codes)
    return [describe_event(event, view) for event in events if event.is_visible_in(view)]


def step_title(step: Step, view: State) -> str:
    """Return a step's order in its one-line form, or its edit's name."""
    if step.back_to is not None:
        return _("Take back")
    if step.order is None:
        return _edit_name(step, view)
    if any(form.verb == step.order.verb for form in order_dispatch.forms_of(view)):
        return order_dispatch.format_order(step.order, view)
    return step.order.verb  # Given under the rules that the map had before.


def _edit_name(step: Step, view: State) -> str:
    edit = Edited.of(step.events[0])
    assert edit, "a step with no order starts with its edit"
    units, walls, notes = edit.units, edit.walls, edit.notes
    if len(units) > _MAX_NAMES:
        names = [ngettext("{count} unit", "{count} units", len(units)).format(count=len(units))]
    else:
        names = [_edited_unit_name(step, view, unit) for unit in units]
    if walls:
        names.append(ngettext("{count} wall", "{count} walls", walls).format(count=walls))
    if notes:
        names.append(ngettext("{count} note", "{count} notes", notes).format(count=notes))
    return _(EDIT_NAMES[edit.what]).format(names=", ".join(names), name=edit.name)


def _edited_unit_name(step: Step, view: State, unit_id: str) -> str:
    """Return a unit's name as the edit found it or placed it. The GM knows deleted ones too."""
    unit = records.unit_in(step.change, unit_id) if view.viewer == GM else None
    if unit is None or (unit.type and unit.type not in view.types):
        return unit_name(view, unit_id)
    return unit_name(view, unit)


def format_value(value: object) -> str:
    """Return one of a unit's values as it reads in a sentence."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {format_value(each)}" for key, each in value.items()) or _("none")
    if isinstance(value, list):
        return ("–" if value and isinstance(value[0], int) else ", ").join(map(str, value))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(value)


def _value_label(view: State, unit: str, key: str) -> str:
    field = registry.kinds()[view.units[unit].kind].field(key) if unit in view.units else None
    return _(field.label) if field else key


def _describe_hand_in(who: str, view: State) -> str:
    text = turn_or_round(view, _("{who} hands in."), _("The turn of {who} ends."))
    return text.format(who=who_name(view, who))


def _describe_move(moved: UnitMoved, view: State) -> str:
    start, to = map(view.board.grid.name, (moved.start, moved.to))
    before = after = moved.unit
    if unit := view.units.get(moved.unit):
        before, after = (unit_name(view, replace(unit, at=at)) for at in (moved.start, moved.to))
    if before != after:  # Its name says where it stood.
        return _("{unit} moves to {to}.").format(unit=before, to=to)
    return _("{unit} moves from {start} to {to}.").format(unit=before, start=start, to=to)


def motions(steps: Iterable[Step], view: State) -> list[Motion]:
    """Return what this viewer is shown moving, in order."""
    candidates: list[Motion | None] = []
    for event in (each for step in steps for each in step.events if each.is_visible_in(view)):
        rules = registry.rule_sets().get(event.code.partition(".")[0])
        if rules:
            candidates.append(rules.motion(event, view))
        elif moved := UnitMoved.of(event):
            candidates.append(Motion((moved.start, moved.to), moved.unit))
    return [each for each in candidates if each and (not each.unit or each.unit in view.units)]


def describe_event(event: Event, view: State) -> str:
    """Return any event as a sentence; or nothing, for one that is only bookkeeping."""
    name, rule_sets = view.board.grid.name, registry.rule_sets()
    match read_shared_event(event):
        case None:
            # A rule set's codes start with its id, so they outlive a change of rules.
            return rule_sets[event.code.partition(".")[0]].describe_event(event, view)
        case BattleFought(at=at):
            text = _("The battle for {cell} was fought out on a map of its own.")
            return text.format(cell=name(at))
        case RulesChanged(old=old, new=new):
            text = _("The GM changes the rules from “{old}” to “{new}”.")
            return text.format(old=_(rule_sets[old].name), new=_(rule_sets[new].name))
        case HouseRuleChanged() as change:
            return house_rules.describe_change(change, view)
        case ReasonGiven(text=reason):
            return _("Reason: {text}").format(text=reason)
        case TakenBack(turn=turn):
            return turn_or_round(
                view,
                _("The GM takes the game back to turn {turn}."),
                _("The GM takes the game back to round {turn}."),
            ).format(turn=turn)
        case ValueSet(unit=unit, key=key, value=value):
            text = _("The GM sets “{key}” of {unit} to {value}.")
            return text.format(
                unit=unit_name(view, unit),
                key=_value_label(view, unit, key),
                value=format_value(value),
            )
        case UnitHandedOver(unit=unit, who=who):
            return _("{unit} now belongs to {who}.").format(
                unit=unit_name(view, unit), who=who_name(view, who)
            )
        case ControlChanged(side=side, bot=bot):
            text = _("The game runs {side}.") if bot else _("A person runs {side}.")
            return text.format(side=view.side_title(side))
        case Continued(last_turn=last_turn):
            moved = turn_or_round(
                view,
                _("The last turn is now turn {turn}."),
                _("The last round is now round {turn}."),
            ).format(turn=last_turn)
            return join_sentences(_("The GM lets the game go on."), moved if last_turn else "")
        case TurnBegan(turn=turn):
            return turn_begins_text(view, turn)
        case HandedIn(who=who):
            return _describe_hand_in(who, view)
        case UnitMoved(start=start, to=to) as moved if start != to:
            return _describe_move(moved, view)
        case UnitMoved(unit=unit, facing=facing) if facing:
            return _("{unit} turns to face {facing}.").format(
                unit=unit_name(view, unit), facing=facing
            )
        case Restacked(at=at):
            return _("The stack in {cell} is reordered.").format(cell=name(at))
        case DiceThrown() as thrown:
            return _describe_dice(thrown, view)
    return ""


def _describe_dice(thrown: DiceThrown, view: State) -> str:
    text = _("{who} rolls {dice}: {rolls}, total {total}.").format(
        who=who_name(view, thrown.who),
        dice=thrown.dice,
        rolls=" ".join(map(str, thrown.rolls)),
        total=thrown.total,
    )
    typed = _("Typed in from the table.") if thrown.typed else ""
    return join_sentences(text, f"({thrown.reason})" if thrown.reason else "", typed)
