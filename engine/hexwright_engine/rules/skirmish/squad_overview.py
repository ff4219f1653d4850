"""The squads side by side: their points, and who has still to act."""

from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.messages import Message
from hexwright_engine.model.overviews import Overview, OverviewRow
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character, character_of
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import _, ngettext


def _squad(view: State, side: str) -> list[Character]:
    units = (u for u in view.sorted_units() if u.side == side and u.kind == CHARACTER.id)
    return [character_of(view, unit) for unit in units]


def points_text(view: State, side: str) -> str:
    """Return a squad's points, or nothing if its cards have no costs or they may not be told."""
    squad = _squad(view, side)
    total = sum(each.cost for each in squad)
    if not total or disclosure_of(view, side) != "exact":
        return ""
    left = sum(each.cost for each in squad if not each.destroyed)
    if left == total:
        return ngettext("{count} point", "{count} points", total).format(count=total)
    text = ngettext("{left} of {count} point left", "{left} of {count} points left", total)
    return text.format(left=left, count=total)


def overview(view: State) -> Overview:
    """Return a row for each side that has characters."""
    acted, rows = TurnState.of(view).acted, []
    for side in view.sides:
        if not (squad := _squad(view, side.id)):
            continue
        standing = [each.id for each in squad if not each.destroyed]
        groups = {
            _("Still to act: {units}"): [name for name in standing if name not in acted],
            _("Have acted: {units}"): [name for name in standing if name in acted],
            _("Defeated: {units}"): [each.id for each in squad if each.destroyed],
        }
        messages = tuple(
            Message(text.format(units=unit_names(view, names)))
            for text, names in groups.items()
            if names
        )
        heading = " · ".join(filter(None, (side.title, points_text(view, side.id))))
        rows.append(OverviewRow(heading, messages, colour=view.side_colour(side.id)))
    return Overview(tuple(rows))
