"""History as sentences, for one viewer."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright_engine.game import referee, registry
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
    happenings = [each for each in step.events if each.code != "edit" and each.reaches(view)]
    lines = [line for happened in happenings if (line := tell(happened, view))]
    return Entry(title(step, view) if view.viewer in (GM, step.side) else "", lines)


def report(steps: Iterable[Step], view: State) -> list[str]:
    return [line for step in steps for line in entry(step, view).lines]


def title(step: Step, view: State) -> str:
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
    return _(EDIT_NAMES[happened["what"]]).format(names=", ".join(names))


def _who(name: str, view: State) -> str:
    return _("The GM") if name == GM else view.side_title(name)


def tell(happened: Event, view: State) -> str:
    name = view.board.grid.name
    match happened.code:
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
