"""History as sentences, for one viewer."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright_engine.model.display import Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import house_rules, order_dispatch, registry
from hexwright_engine.ruleset.edits import EDIT_NAMES
from hexwright_engine.session.session import Step
from hexwright_engine.text import _, join_sentences, ngettext

_MOST_NAMES = 4


class StepText(NamedTuple):
    title: str
    """The order in its one-line form, or the edit's name; empty if it is not the viewer's."""
    lines: list[str]


def describe_step(step: Step, view: State) -> StepText:
    happenings = [each for each in step.events if each.is_visible_in(view)]
    lines = [line for event in happenings if (line := describe_event(event, view))]
    if step.reason and view.viewer == GM:
        lines.append(_("Reason: {text}").format(text=step.reason))
    open_edit = any(each.code == "edit" for each in happenings)
    return StepText(
        step_title(step, view) if open_edit or view.viewer in (GM, step.side) else "", lines
    )


def describe_steps(steps: Iterable[Step], view: State) -> list[str]:
    return [line for step in steps for line in describe_step(step, view).lines]


def step_title(step: Step, view: State) -> str:
    if step.back_to is not None:
        return _("Take back")
    if step.order is None:
        return _edit_name(step.events[0])
    if any(form.verb == step.order.verb for form in order_dispatch.forms_of(view)):
        return order_dispatch.format_order(step.order, view)
    return step.order.verb  # Given under the rules that the map had before.


def _edit_name(event: Event) -> str:
    units = event.values.get("units", [])
    walls, notes = event.values.get("walls", 0), event.values.get("notes", 0)
    names = list(units)
    if len(units) > _MOST_NAMES:
        names = [ngettext("{count} unit", "{count} units", len(units)).format(count=len(units))]
    if walls:
        names.append(ngettext("{count} wall", "{count} walls", walls).format(count=walls))
    if notes:
        names.append(ngettext("{count} note", "{count} notes", notes).format(count=notes))
    return _(EDIT_NAMES[event["what"]]).format(
        names=", ".join(names), name=event.values.get("name")
    )


def format_value(value: object) -> str:
    """One of a unit's values, in a sentence."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {format_value(each)}" for key, each in value.items()) or _("none")
    if isinstance(value, list):
        return ("–" if value and isinstance(value[0], int) else ", ").join(map(str, value))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(value)


def _who(name: str, view: State) -> str:
    return _("The GM") if name == GM else view.side_title(name)


def motions(steps: Iterable[Step], view: State) -> list[Motion]:
    """What this viewer is shown moving, in order."""
    found: list[Motion | None] = []
    for event in (each for step in steps for each in step.events if each.is_visible_in(view)):
        rules = registry.rule_sets().get(event.code.partition(".")[0])
        if rules:
            found.append(rules.motion(event, view))
        elif event.code == "moved":
            found.append(Motion((event.cell("start"), event.cell("to")), event["unit"]))
    return [each for each in found if each and (not each.unit or each.unit in view.units)]


def describe_event(event: Event, view: State) -> str:
    name = view.board.grid.name
    match event.code:
        case "edit" | "resolved":
            return ""
        case "fought":
            text = _("The battle for {cell} was fought out on a map of its own.")
            return text.format(cell=name(event.cell("at")))
        case "house-rule" | "rules":
            return house_rules.describe_event(event, view)
        case "because":
            return _("Reason: {text}").format(text=event["text"])
        case "back":
            return _("The GM takes the game back to turn {turn}.").format(turn=event["turn"])
        case "set":
            return _("The GM sets {unit}'s {key} to {value}.").format(
                unit=event["unit"], key=event["key"], value=format_value(event["value"])
            )
        case "given":
            who = _who(event["who"], view)
            return _("{unit} now belongs to {who}.").format(unit=event["unit"], who=who)
        case "control":
            message = _("The game runs {side}.") if event["bot"] else _("A person runs {side}.")
            return message.format(side=view.side_title(event["side"]))
        case "turn":
            return _("Turn {turn} begins.").format(turn=event["turn"])
        case "done":
            return _("{who} hands in.").format(who=_who(event["who"], view))
        case "moved" if event["start"] == event["to"]:
            if not event["facing"]:
                return ""
            return _("{unit} turns to face {facing}.").format(**event.values)
        case "moved":
            start, to = name(event.cell("start")), name(event.cell("to"))
            return _("{unit} moves from {start} to {to}.").format(
                unit=event["unit"], start=start, to=to
            )
        case "dice":
            thrown = _("{who} rolls {dice}: {rolls}, total {total}.").format(
                who=_who(event["who"], view),
                dice=event["dice"],
                rolls=" ".join(map(str, event["rolls"])),
                total=event["total"],
            )
            typed = _("Typed in from the table.") if event["typed"] else ""
            reason = f"({event['reason']})" if event["reason"] else ""
            return join_sentences(thrown, reason, typed)
    # A rule set's codes start with its id, so they can be told after the map changes rules.
    return registry.rule_sets()[event.code.partition(".")[0]].describe_event(event, view)
