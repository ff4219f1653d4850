"""The report on a turn and the opening post, in plain words, for one reader."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.board import credit_text
from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.events import Event
from hexwright_engine.model.messages import rule_name
from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource, TurnReport
from hexwright_engine.model.shared_events import (
    ControlChanged,
    DiceThrown,
    HandedIn,
    ReasonGiven,
    TurnBegan,
    UnitMoved,
    ValueSet,
)
from hexwright_engine.model.state import GM, PUBLIC, Disclosure, State
from hexwright_engine.ruleset import registry, reporting
from hexwright_engine.ruleset.names import turn_title, unit_name
from hexwright_engine.ruleset.views import counter_of, view_of
from hexwright_engine.session.opening_post import opening_sections
from hexwright_engine.session.session import Session
from hexwright_engine.session.step_text import describe_event
from hexwright_engine.session.stories import stories
from hexwright_engine.text import _, join_sentences

_BOOKKEEPING = (HandedIn.code, TurnBegan.code, ControlChanged.code)
_UNIT_KEYS = ("unit", "target", "launcher", "attacker", "by")
_UNIT_LIST_KEYS = ("units", "defenders")
"""The keys under which events name a unit, and several."""


class _PastEvent(NamedTuple):
    turn: int
    step: int
    event: Event


def build_report(
    session: Session,
    viewer: str,
    since: int | None = None,
    *,
    until: int | None = None,
    player: str = "",
    disclosure: Disclosure = "exact",
    rule_numbers: bool = False,
) -> TurnReport:
    """Return the report from turn `since` until now; by default, from `latest_turn`.

    `player` is the one of the viewer's players whom it is for. `until` is the last turn to tell of.
    """
    view = replace(session.view(viewer), disclosure=disclosure)
    latest = min(latest_turn(session, view), until or view.turn)
    first = latest if since is None else min(since, view.turn)
    past = [
        each
        for each in _past_events(session)
        if (since or first) <= each.turn <= (until or each.turn)
        and each.event.code not in _BOOKKEEPING
        and each.event.is_visible_in(view)
    ]
    view = replace(view, former_names=_former_names(session, view, past))
    source = ReportSource(view, [(each.turn, each.event) for each in past], player)
    if reports := session.rules.reports:
        prefix = f"{session.rules.id}."
        own = [(turn, event) for turn, event in source.events if event.code.startswith(prefix)]
        sections = reports.sections(source._replace(events=own))
        sections.append(ReportSection(_("At the table"), _news(view, past, skip=prefix)))
    else:
        news = ReportSection(_("What happened"), _news(view, past))
        sections = [reporting.to_do_section(source), news, *_forces(view)]
    if viewer == GM:  # A story may give a plan away, so it is for the GM to pass on.
        told = stories(session, first, until or view.turn)
        items = [ReportItem(story.text, story.seat.title(view)) for story in told]
        sections.append(ReportSection(_("The players' stories"), items))
    return _finish(_title(view, first, latest), source, sections, rule_numbers)


def build_opening(
    session: Session,
    viewer: str,
    *,
    player: str = "",
    disclosure: Disclosure = "exact",
    rule_numbers: bool = False,
) -> TurnReport:
    """Return the opening post: the briefing, the goals and the known units, as they stand."""
    source = ReportSource(replace(session.view(viewer), disclosure=disclosure), [], player)
    title = source.view.title or _("Opening post")
    return _finish(title, source, opening_sections(source), rule_numbers)


def latest_turn(session: Session, view: State) -> int:
    """Return the last turn in which anything was done."""
    return view.turn if has_acted(session, view) else max(1, view.turn - 1)


def has_acted(session: Session, view: State) -> bool:
    """Return whether anything has been done in the present turn.

    Arrivals, income and the GM's dice at the start of a turn do not yet count.
    """
    rules = session.rules
    acted = any(
        UnitMoved.matches(event)
        or (event.code.startswith(f"{rules.id}.") and rules.motion(event, view))
        for turn, _step, event in _past_events(session)
        if turn == view.turn and event.is_visible_in(view)
    )
    return acted or rules.result(view) is not None


def _past_events(session: Session) -> Iterator[_PastEvent]:
    """Yield each event with its turn, since one step can run on into the next turn."""
    for index in session.effective_steps():
        turn = session.steps[index].turn
        for event in session.steps[index].events:
            turn = began.turn if (began := TurnBegan.of(event)) else turn
            yield _PastEvent(turn, index, event)


def _former_names(session: Session, view: State, past: list[_PastEvent]) -> dict[str, str]:
    """Return the names of the mentioned units that the view has lost, as the viewer knew them."""
    names: dict[str, str] = {}
    views: dict[int, State] = {}
    for _turn, step, event in past:
        listed = (unit for key in _UNIT_LIST_KEYS for unit in event.values.get(key) or ())
        for unit in (*map(event.values.get, _UNIT_KEYS), *listed):
            if not isinstance(unit, str) or unit in view.units:
                continue
            for head in (step, step + 1):
                if unit in names:
                    break
                if head not in views:
                    views[head] = view_of(session.state_at(head), view.viewer)
                if unit in views[head].units:
                    names[unit] = unit_name(views[head], unit)
    return names


def _title(view: State, first: int, last: int) -> str:
    if registry.rules_of(view).has_rounds:
        rounds = _("Rounds {first} to {last}").format(first=first, last=last)
        span = rounds if first < last else turn_title(view, first)
        return f"{view.title}: {span}" if view.title else span
    if first < last:
        text = _("{title}: turns {first} to {last}") if view.title else _("Turns {first} to {last}")
        return text.format(title=view.title, first=first, last=last)
    text = _("{title}: turn {turn}") if view.title else _("Turn {turn}")
    return text.format(title=view.title, turn=first)


def _finish(
    title: str, source: ReportSource, sections: list[ReportSection], rule_numbers: bool
) -> TurnReport:
    """Return the report with no empty section, its detail last, and its rules cited if wanted."""
    kept = sorted((each for each in sections if each.items), key=lambda each: each.folded)
    if rule_numbers:
        kept = [each._replace(items=list(map(_cite_rule, each.items))) for each in kept]
    return TurnReport(title, _audience_line(source), kept, credit_text(source.view.board))


def _cite_rule(item: ReportItem) -> ReportItem:
    if not item.rule:
        return item
    return item._replace(text=f"{item.text.removesuffix('.')} ({rule_name(item.rule)}).")


def _audience_line(source: ReportSource) -> str:
    view = source.view
    if view.viewer == GM:
        return _("For the GM alone: it holds every secret.")
    if view.viewer == PUBLIC:
        return ""
    return _("For {side} alone.").format(side=source.player or view.side_title(view.viewer))


def _news(view: State, past: list[_PastEvent], skip: str | None = None) -> list[ReportItem]:
    """Return the events as entries, but for those whose code starts with `skip`.

    A ruling is kept together with the GM's reason for it, whoever else tells of it.
    """
    reasons = {each.step: each.event for each in past if ReasonGiven.matches(each.event)}
    several = len({each.turn for each in past}) > 1
    items = []
    for turn, step, event in past:
        # A reason follows the first event of its step.
        reason = reasons.pop(step, None)
        if not reason and (ReasonGiven.matches(event) or (skip and event.code.startswith(skip))):
            continue
        text = _describe(event, view)
        # The purpose of a throw is typed by a user, and may only look like a rule.
        item = ReportItem(text) if DiceThrown.matches(event) else reporting.cited_item(text)
        why = describe_event(reason, view) if reason and reason is not event else ""
        if text := join_sentences(item.text, why):
            lead = turn_title(view, turn) if several else ""
            items.append(item._replace(text=text, lead=lead))
    return items


def _describe(event: Event, view: State) -> str:
    """Return an event as a sentence, without a value that the reader is not to be told."""
    if changed := ValueSet.of(event):
        unit = view.units.get(changed.unit)
        if disclosure_of(view, unit.side if unit else "") != "exact":
            return _("The GM rules on {unit}.").format(unit=unit_name(view, changed.unit))
    return describe_event(event, view)


def _forces(view: State) -> Iterator[ReportSection]:
    """Yield where each side's units stand, under rules that write no report of their own."""
    rules = registry.rules_of(view)
    by_side: dict[str, list[ReportItem]] = {side.id: [] for side in view.sides}
    for unit in view.sorted_units():
        counter = counter_of(view, unit)
        if counter.style.destroyed:
            parts = [_("Destroyed")]
        elif counter.fixed:
            continue
        else:
            place = _("In {cell}").format(cell=view.board.grid.name(unit.at))
            parts = [] if counter.style.absent else [place]
            if disclosure_of(view, unit.side) == "exact":
                parts += [fact.text for fact in rules.unit_actions.facts(view, unit)]
        text = join_sentences(*map(reporting.sentence, parts))
        by_side.setdefault(unit.side, []).append(ReportItem(text, unit_name(view, unit)))
    for side, items in by_side.items():
        heading = _("Forces: {side}") if view.side(side) else _("Others")
        yield ReportSection(heading.format(side=view.side_title(side)), items)
