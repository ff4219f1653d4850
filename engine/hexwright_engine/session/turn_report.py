"""The report on a turn, in plain words, for one reader."""

from collections.abc import Iterator

from hexwright_engine.model.events import Event
from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource, TurnReport
from hexwright_engine.model.shared_events import ControlChanged, HandedIn, TurnBegan, UnitMoved
from hexwright_engine.model.state import GM, PUBLIC, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.views import counter_of
from hexwright_engine.session.session import Session
from hexwright_engine.session.step_text import describe_event
from hexwright_engine.text import _, join_sentences

_BOOKKEEPING = (HandedIn.code, TurnBegan.code, ControlChanged.code)


def build_report(session: Session, viewer: str, since: int | None = None) -> TurnReport:
    """Return the report from turn `since` until now; by default, from `latest_turn`."""
    view = session.view(viewer)
    if since is None:
        since = latest_turn(session, view)
    turns: dict[int, list[ReportItem]] = {}
    for turn, event in _events_with_turns(session):
        news = turn >= since and event.code not in _BOOKKEEPING and event.is_visible_in(view)
        if news and (line := describe_event(event, view)):
            turns.setdefault(turn, []).append(ReportItem(line))
    heading = _("What happened") if list(turns) == [since] else _("What happened in turn {turn}")
    sections = [ReportSection(heading.format(turn=turn), items) for turn, items in turns.items()]
    sections += [*_forces(view), _dangers(view), _what_next(view)]
    if reports := session.rules.reports:
        known = [(turn, event) for turn, event in _events_with_turns(session) if turn >= since]
        events = [(turn, event) for turn, event in known if event.is_visible_in(view)]
        sections = reports.sections(ReportSource(view, events))
    title = _("{title}: turn {turn}") if view.title else _("Turn {turn}")
    return TurnReport(
        title.format(title=view.title, turn=min(since, view.turn)),
        _audience_line(view),
        [section for section in sections if section.items],
    )


def _events_with_turns(session: Session) -> Iterator[tuple[int, Event]]:
    """Yield each event with its turn, since one step can run on into the next turn."""
    for step in (session.steps[index] for index in session.effective_steps()):
        turn = step.turn
        for event in step.events:
            turn = began.turn if (began := TurnBegan.of(event)) else turn
            yield turn, event


def latest_turn(session: Session, view: State) -> int:
    """Return the last turn in which anything was done.

    Arrivals, income and the GM's dice at the start of a turn do not yet count.
    """
    rules = session.rules
    acted = any(
        UnitMoved.matches(event)
        or (event.code.startswith(f"{rules.id}.") and rules.motion(event, view))
        for turn, event in _events_with_turns(session)
        if turn == view.turn and event.is_visible_in(view)
    )
    return view.turn if acted or rules.result(view) else max(1, view.turn - 1)


def _audience_line(view: State) -> str:
    if view.viewer == GM:
        return _("For the GM alone: it holds every secret.")
    if view.viewer == PUBLIC:
        return ""
    return _("For {side} alone.").format(side=view.side_title(view.viewer))


def _map_label(view: State, unit: Unit) -> str:
    """Return what a reader can find the unit by on the picture: its id, or else its cell."""
    counter = counter_of(view, unit)
    return unit.id if counter.label or counter.style.text else view.board.grid.name(unit.at)


def _full_name(view: State, unit: Unit) -> str:
    if (mark := _map_label(view, unit)) != unit.id:
        return mark
    name = unit.values.get("name") or unit.type
    return f"{unit.id} ({name})" if name and name != unit.id else unit.id


def _forces(view: State) -> Iterator[ReportSection]:
    rules = registry.rules_of(view)
    by_side: dict[str, list[ReportItem]] = {side.id: [] for side in view.sides}
    for unit in view.sorted_units():
        counter = counter_of(view, unit)
        if counter.fixed and not counter.style.destroyed:
            continue
        if counter.style.destroyed:
            parts = [_("Destroyed")]
        else:
            facts = rules.unit_actions.summary(view, unit)
            position = _("In {cell}").format(cell=view.board.grid.name(unit.at))
            parts = [] if counter.style.absent or _map_label(view, unit) != unit.id else [position]
            parts += [fact.text for fact in facts if not fact.rule]
        text = join_sentences(*(f"{part[:1].upper()}{part[1:].rstrip('.')}." for part in parts))
        by_side.setdefault(unit.side, []).append(ReportItem(text, _full_name(view, unit)))
    for side, items in by_side.items():
        heading = _("Forces: {side}") if view.side(side) else _("Others")
        yield ReportSection(heading.format(side=view.side_title(side)), items)


def _dangers(view: State) -> ReportSection:
    """Return whatever a rule holds over a unit: missiles to evade, stalls, dogfights."""
    rules = registry.rules_of(view)
    items = [
        ReportItem(f"{fact.text.rstrip('.')} ({fact.rule}).", _map_label(view, unit))
        for unit in view.sorted_units()
        for fact in rules.unit_actions.facts(view, unit)
        if fact.rule and fact.tone != "plain"
    ]
    return ReportSection(_("Watch out"), items)


def _what_next(view: State) -> ReportSection:
    rules = registry.rules_of(view)
    if result := rules.result(view):
        return ReportSection(
            _("The game is over"), [ReportItem(line) for line in result.lines if line]
        )
    items = []
    for decision in rules.decisions(view):
        if decision.who == GM:
            items.append(ReportItem(_("The GM has the next word.")))
            continue
        text = _("Orders, please.")
        if decision.question:
            text = decision.prompt or _("An answer, please.")
        elif decision.unordered_units:
            text = _("Orders for {units}, please.").format(
                units=", ".join(decision.unordered_units)
            )
        if decision.players:
            waiting = _("Still to post: {players}.").format(players=", ".join(decision.players))
            text = join_sentences(text, waiting)
        items.append(ReportItem(text, view.side_title(decision.who)))
    return ReportSection(_("Next, in turn {turn}").format(turn=view.turn), items)
