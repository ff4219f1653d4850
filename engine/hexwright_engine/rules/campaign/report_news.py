"""What happened, for the report: an entry for each side's actions, and one for each battle."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.events import Event
from hexwright_engine.model.reports import ReportItem, ReportSource
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign import engagements, event_text
from hexwright_engine.rules.campaign.actions import RULE_NUMBERS
from hexwright_engine.ruleset import reporting
from hexwright_engine.text import _, join_sentences

_STARTS = ("battle", "unopposed")
_ENDS = ("decided", "forfeited", "tied", "called-off")
_CONSEQUENCES = (
    *("losses", "banned", "held", "won-recon", "won-sabotage", "won-cut"),
    *("conquered", "retreated", "trapped", "defences-lost", "troops-lost"),
)
_ARRIVALS = ("arrived", "troops-wait")
_DICE = ("drawn", "rolled")


def _code(event: Event) -> str:
    return event.code.removeprefix("campaign.")


def _dated_events(source: ReportSource) -> list[tuple[int, Event]]:
    """Return the events, with the troops that come as a turn starts as news of the turn before."""
    first = min((turn for turn, event in source.events if _code(event) not in _ARRIVALS), default=0)
    dated = ((turn - (_code(event) in _ARRIVALS), event) for turn, event in source.events)
    return [(turn, event) for turn, event in dated if turn >= first and _code(event) != "over"]


def news_and_dice(source: ReportSource) -> tuple[dict[int, list[ReportItem]], list[ReportItem]]:
    """Return each turn's entries, and the rolls."""
    events, view = _dated_events(source), source.view
    turns = dict.fromkeys(turn for turn, _event in events)
    news = {
        turn: _entries(view, [event for when, event in events if when == turn]) for turn in turns
    }
    dice = [
        reporting.cited_item(
            event_text.describe_event(event, view),
            _("Turn {turn}").format(turn=turn) if len(turns) > 1 else "",
        )
        for turn, event in events
        if _code(event) in _DICE
    ]
    return news, dice


def _entries(view: State, events: list[Event]) -> list[ReportItem]:
    """Return one turn's entries. A consequence joins the battle or the action before it."""
    battles: list[list[Event]] = []
    battle_at: dict[Cell, list[Event]] = {}
    by_side: dict[str, list[Event]] = {view.viewer: []}
    entry: list[Event] | None = None
    for event in events:
        code = _code(event)
        if code in _DICE:
            continue
        if code in _STARTS:
            battles.append(entry := [])
            battle_at[event.cell("at")] = entry
        elif code in _ENDS:
            entry = battle_at.get(event.cell("at"), by_side.setdefault("", []))
        elif code not in _CONSEQUENCES or entry is None:
            entry = by_side.setdefault(event.values.get("side", ""), [])
        entry.append(event)
    # A battle with nothing but its start has yet to be fought, and heads the report.
    items = [_battle_entry(view, each) for each in battles if each[1:]]
    for side, own in by_side.items():
        if own:
            first, *more = (_item(view, event) for event in own)
            lines, name = tuple(each.text for each in more), view.side_title(side)
            items.append(first._replace(more=lines, bold=(name,)))
    return items


def _item(view: State, event: Event) -> ReportItem:
    return reporting.cited_item(event_text.describe_event(event, view))


def _battle_entry(view: State, events: list[Event]) -> ReportItem:
    start, *rest = events
    title = engagements.attack_title(view, start["verb"], start.cell("at"))
    result = join_sentences(*(_item(view, event).text for event in rest))
    return ReportItem(_item(view, start).text, "", (result,), RULE_NUMBERS[start["verb"]], (title,))
