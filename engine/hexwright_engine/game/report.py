"""History as sentences, for one viewer."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright_engine.game import house_rules, referee, registry
from hexwright_engine.game.display import Motion
from hexwright_engine.game.edits import EDIT_NAMES
from hexwright_engine.game.events import Event
from hexwright_engine.game.session import Step
from hexwright_engine.game.state import GM, State
from hexwright_engine.text import _, ngettext, sentences

_MOST_NAMES = 4


class Entry(NamedTuple):
    title: str
    """The order in its one-line form, or the edit's name; empty if it is not the viewer's."""
    lines: list[str]


def entry(step: Step, view: State) -> Entry:
    happenings = [each for each in step.events if each.reaches(view)]
    lines = [line for happened in happenings if (line := tell(happened, view))]
    if step.reason and view.viewer == GM:
        lines.append(_("Reason: {text}").format(text=step.reason))
    open_edit = any(each.code == "edit" for each in happenings)
    return Entry(title(step, view) if open_edit or view.viewer in (GM, step.side) else "", lines)


def report(steps: Iterable[Step], view: State) -> list[str]:
    return [line for step in steps for line in entry(step, view).lines]


def title(step: Step, view: State) -> str:
    if step.back_to is not None:
        return _("Take back")
    if step.order is None:
        return _edit_name(step.events[0])
    if any(form.verb == step.order.verb for form in referee.forms_of(view)):
        return referee.write_order(step.order, view)
    return step.order.verb  # Given under the rules that the map had before.


def _edit_name(happened: Event) -> str:
    units = happened.values.get("units", [])
    walls, notes = happened.values.get("walls", 0), happened.values.get("notes", 0)
    names = list(units)
    if len(units) > _MOST_NAMES:
        names = [ngettext("{count} unit", "{count} units", len(units)).format(count=len(units))]
    if walls:
        names.append(ngettext("{count} wall", "{count} walls", walls).format(count=walls))
    if notes:
        names.append(ngettext("{count} note", "{count} notes", notes).format(count=notes))
    return _(EDIT_NAMES[happened["what"]]).format(
        names=", ".join(names), name=happened.values.get("name")
    )


def written(value: object) -> str:
    """One of a unit's values, in a sentence."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {written(each)}" for key, each in value.items()) or _("none")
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
    for happened in (each for step in steps for each in step.events if each.reaches(view)):
        rules = registry.rule_sets().get(happened.code.partition(".")[0])
        if rules:
            found.append(rules.motion(happened, view))
        elif happened.code == "moved":
            found.append(Motion((happened.cell("start"), happened.cell("to")), happened["unit"]))
    return [each for each in found if each and (not each.unit or each.unit in view.units)]


def tell(happened: Event, view: State) -> str:
    name = view.board.grid.name
    match happened.code:
        case "edit" | "resolved":
            return ""
        case "fought":
            text = _("The battle for {cell} was fought out on a map of its own.")
            return text.format(cell=name(happened.cell("at")))
        case "house-rule" | "rules":
            return house_rules.tell(happened, view)
        case "because":
            return _("Reason: {text}").format(text=happened["text"])
        case "back":
            return _("The GM takes the game back to turn {turn}.").format(turn=happened["turn"])
        case "set":
            return _("The GM sets {unit}'s {key} to {value}.").format(
                unit=happened["unit"], key=happened["key"], value=written(happened["value"])
            )
        case "given":
            who = _who(happened["who"], view)
            return _("{unit} now belongs to {who}.").format(unit=happened["unit"], who=who)
        case "control":
            message = _("The game runs {side}.") if happened["bot"] else _("A person runs {side}.")
            return message.format(side=view.side_title(happened["side"]))
        case "turn":
            return _("Turn {turn} begins.").format(turn=happened["turn"])
        case "done":
            return _("{who} hands in.").format(who=_who(happened["who"], view))
        case "moved" if happened["start"] == happened["to"]:
            if not happened["facing"]:
                return ""
            return _("{unit} turns to face {facing}.").format(**happened.values)
        case "moved":
            start, to = name(happened.cell("start")), name(happened.cell("to"))
            return _("{unit} moves from {start} to {to}.").format(
                unit=happened["unit"], start=start, to=to
            )
        case "dice":
            thrown = _("{who} rolls {dice}: {rolls}, total {total}.").format(
                who=_who(happened["who"], view),
                dice=happened["dice"],
                rolls=" ".join(map(str, happened["rolls"])),
                total=happened["total"],
            )
            typed = _("Typed in from the table.") if happened["typed"] else ""
            reason = f"({happened['reason']})" if happened["reason"] else ""
            return sentences(thrown, reason, typed)
    # A rule set's codes start with its id, so they can be told after the map changes rules.
    return registry.rule_sets()[happened.code.partition(".")[0]].tell(happened, view)
