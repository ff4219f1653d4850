"""The turn report: what to do, the combats, each side's formations, the points, and the dice."""

from collections import Counter
from collections.abc import Iterator

from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource
from hexwright_engine.model.state import ELIMINATED, EXITED, REINFORCEMENTS, State, Unit, tray_name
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
    guide = [] if is_over else list(map(ReportItem, how_to_order()))
    return [
        reporting.to_do_section(source, now),
        ReportSection(_("Combat"), combats),
        ReportSection(_("Also this turn"), general),
        *_forces(source),
        ReportSection(
            _("Points"), [] if is_over else list(map(ReportItem, standings.score_lines(view)))
        ),
        ReportSection(_("How to order"), guide, folded=True),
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
        stored: dict[str, list[Unit]] = {}
        for unit in (each for each in units if each.side == side.id):
            if unit.tray not in ("", REINFORCEMENTS):
                stored.setdefault(unit.tray, []).append(unit)
                continue
            where = "" if unit.tray else position.grid.name(unit.at)
            if where and (start := tuple(came_from.get(unit.id, unit.at))) != unit.at:
                text = _("{cell}, from {start}")
                where = text.format(cell=where, start=position.grid.name(start))
            lines = (where, *(fact.text for fact in cards.facts(position, unit)))
            text = join_sentences(*map(reporting.with_full_stop, lines))
            items.append(ReportItem(text, position.name(unit.id)))
        items += [ReportItem(_tally(view, kept), tray_name(tray)) for tray, kept in stored.items()]
        yield ReportSection(_("Forces: {side}").format(side=side.title), items)


def _tally(view: State, units: list[Unit]) -> str:
    """Return the units' names, with namesakes counted and not listed."""
    counts = Counter(FORMATION.values(view, unit)["name"] or unit.type or unit.id for unit in units)
    names = (name if count == 1 else f"{count} × {name}" for name, count in counts.items())
    return reporting.with_full_stop(", ".join(names))


def how_to_order() -> list[str]:
    """Return the sentences that tell a player how to write orders."""
    return [
        _("Write one order to a line. The word “done” ends a phase."),
        _("To move, write a unit or a stack's hex, then “>” and the hex to go to."),
        _("To attack, write “attack”, the enemy's hex, “with”, and the attackers or their hexes."),
    ]
