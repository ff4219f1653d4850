"""Steps and events as sentences, for one viewer."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright_engine.model.display import Motion
from hexwright_engine.model.edit import EDIT_NAMES
from hexwright_engine.model.events import Event
from hexwright_engine.model.shared_events import (
    BattleFought,
    ControlChanged,
    DiceThrown,
    Edited,
    HandedIn,
    HouseRuleChanged,
    ReasonGiven,
    RulesChanged,
    TakenBack,
    TurnBegan,
    UnitHandedOver,
    UnitMoved,
    ValueSet,
    read_shared_event,
)
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import house_rules, order_dispatch, registry
from hexwright_engine.session.session import Step
from hexwright_engine.text import _, join_sentences, ngettext

_MAX_NAMES = 4


class StepText(NamedTuple):
    """What one viewer reads of a step."""

    title: str
    """The order in its one-line form, or the edit's name; empty if it is not the viewer's."""
    lines: list[str]


def describe_step(step: Step, view: State) -> StepText:
    """Return a step's title and sentences, as far as the view's viewer may know them."""
    events = [each for each in step.events if each.is_visible_in(view)]
    lines = [line for event in events if (line := describe_event(event, view))]
    if step.reason and view.viewer == GM:
        lines.append(_("Reason: {text}").format(text=step.reason))
    open_edit = any(map(Edited.matches, events))
    return StepText(
        step_title(step, view) if open_edit or view.viewer in (GM, step.side) else "", lines
    )


def describe_steps(steps: Iterable[Step], view: State) -> list[str]:
    """Return the sentences of these steps that the view's viewer may know."""
    return [line for step in steps for line in describe_step(step, view).lines]


def step_title(step: Step, view: State) -> str:
    """Return a step's order in its one-line form, or its edit's name."""
    if step.back_to is not None:
        return _("Take back")
    if step.order is None:
        return _edit_name(step.events[0])
    if any(form.verb == step.order.verb for form in order_dispatch.forms_of(view)):
        return order_dispatch.format_order(step.order, view)
    return step.order.verb  # Given under the rules that the map had before.


def _edit_name(event: Event) -> str:
    edit = Edited.of(event)
    assert edit, "a step with no order starts with its edit"
    units, walls, notes = edit.units, edit.walls, edit.notes
    names = list(units)
    if len(units) > _MAX_NAMES:
        names = [ngettext("{count} unit", "{count} units", len(units)).format(count=len(units))]
    if walls:
        names.append(ngettext("{count} wall", "{count} walls", walls).format(count=walls))
    if notes:
        names.append(ngettext("{count} note", "{count} notes", notes).format(count=notes))
    return _(EDIT_NAMES[edit.what]).format(names=", ".join(names), name=edit.name)


def format_value(value: object) -> str:
    """Return one of a unit's values as it reads in a sentence."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {format_value(each)}" for key, each in value.items()) or _("none")
    if isinstance(value, list):
        return ("–" if value and isinstance(value[0], int) else ", ").join(map(str, value))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(value)


def _name_of(name: str, view: State) -> str:
    return _("The GM") if name == GM else view.side_title(name)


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
            return _("The GM takes the game back to turn {turn}.").format(turn=turn)
        case ValueSet(unit=unit, key=key, value=value):
            text = _("The GM sets {unit}'s {key} to {value}.")
            return text.format(unit=unit, key=key, value=format_value(value))
        case UnitHandedOver(unit=unit, who=who):
            return _("{unit} now belongs to {who}.").format(unit=unit, who=_name_of(who, view))
        case ControlChanged(side=side, bot=bot):
            text = _("The game runs {side}.") if bot else _("A person runs {side}.")
            return text.format(side=view.side_title(side))
        case TurnBegan(turn=turn):
            return _("Turn {turn} begins.").format(turn=turn)
        case HandedIn(who=who):
            return _("{who} hands in.").format(who=_name_of(who, view))
        case UnitMoved(unit=unit, start=start, to=to) if start != to:
            text = _("{unit} moves from {start} to {to}.")
            return text.format(unit=unit, start=name(start), to=name(to))
        case UnitMoved(unit=unit, facing=facing) if facing:
            return _("{unit} turns to face {facing}.").format(unit=unit, facing=facing)
        case DiceThrown() as thrown:
            return _describe_dice(thrown, view)
    return ""


def _describe_dice(thrown: DiceThrown, view: State) -> str:
    text = _("{who} rolls {dice}: {rolls}, total {total}.").format(
        who=_name_of(thrown.who, view),
        dice=thrown.dice,
        rolls=" ".join(map(str, thrown.rolls)),
        total=thrown.total,
    )
    typed = _("Typed in from the table.") if thrown.typed else ""
    return join_sentences(text, f"({thrown.reason})" if thrown.reason else "", typed)
