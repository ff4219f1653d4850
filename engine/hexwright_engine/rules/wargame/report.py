"""The turn report: what to do, the combats, each side's formations, the points, and the dice."""

from collections.abc import Iterator

from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource
from hexwright_engine.model.state import ELIMINATED, EXITED
from hexwright_engine.rules.wargame import cards, decisions, event_text, standings
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset import reporting
from hexwright_engine.text import _, join_sentences

_OF_A_COMBAT = ("reduced", "eliminated", "trapped", "retreat", "advance", "ruling")
_GENERAL = ("takes", "enter", "exit", "found", "meets", "illegal")


def sections(source: ReportSource) -> list[ReportSection]:
    """Return the sections of the report."""
    view = source.view
    is_over = standings.result(view) is not None
    now = [ReportItem(reporting.with_full_stop(decisions.phase(view)), _("Now"))]
    combats: list[ReportItem] = []
    general, dice, is_dated = [], [], reporting.covers_several_turns(source)
    for turn, event in source.events:
        code = event.code.removeprefix("wargame.")
        lead = _("Turn {turn}").format(turn=turn) if is_dated else ""
        if code == "attack":
            combats.append(ReportItem(event_text.attack_text(event, view), lead))
            if sums := event_text.dice_text(event, view):
                dice.append(ReportItem(sums, view.board.grid.name(event.cell("at"))))
        elif code in _OF_A_COMBAT and combats:
            text = reporting.cited_item(event_text.describe_event(event, view)).text
            combats[-1] = combats[-1]._replace(more=(*combats[-1].more, text))
        elif code in (*_OF_A_COMBAT, *_GENERAL):
            general.append(reporting.cited_item(event_text.describe_event(event, view), lead))
    return [
        reporting.to_do_section(source, now),
        ReportSection(_("Combat"), combats),
        ReportSection(_("Also this turn"), general),
        *_forces(source),
        ReportSection(
            _("Points"), [] if is_over else list(map(ReportItem, standings.score_lines(view)))
        ),
        reporting.dice_section(dice),
    ]


def _forces(source: ReportSource) -> Iterator[ReportSection]:
    """Yield each side's formations that are still in play, the reader's first."""
    view, own = source.view, reporting.own_sides(source.view)
    position, moves = Position(view), (e for _turn, e in source.events if e.code == "wargame.move")
    came_from = {name: e["path"][0] for e in reversed(list(moves)) for name in e["units"]}
    units = [
        u
        for u in view.sorted_units()
        if u.kind == FORMATION.id and u.tray not in (ELIMINATED, EXITED)
    ]
    for side in sorted(view.sides, key=lambda side: side.id not in own):
        items = []
        for unit in (each for each in units if each.side == side.id):
            where = "" if unit.tray else position.grid.name(unit.at)
            if where and unit.id in came_from:
                start = position.grid.name(tuple(came_from[unit.id]))
                where = _("{cell}, from {start}").format(cell=where, start=start)
            lines = (where, *(fact.text for fact in cards.facts(position, unit)))
            text = join_sentences(*map(reporting.with_full_stop, lines))
            items.append(ReportItem(text, position.name(unit.id)))
        yield ReportSection(_("Forces: {side}").format(side=side.title), items)
