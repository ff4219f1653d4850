"""What the opening post tells a new player about writing an order."""

from hexwright_engine.model.reports import ReportSource
from hexwright_engine.rules.air.combatants import Aircraft, active_combatants
from hexwright_engine.rules.air.move_rules import PossibleMoves, reachable_speeds
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.ruleset import reporting
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, join_sentences


def paragraphs(source: ReportSource) -> list[str]:
    """Return what to write, with an example, and the rules that a first move most often breaks."""
    climbing = _("Climbing one level, or diving one or two, takes the place of one hex.")
    return [
        join_sentences(
            _("Write the hex where your move ends, and your facing, altitude and speed there."),
            _example(source),
            _("To attack from there, add the weapon and the target."),
        ),
        join_sentences(
            _("An aircraft flies exactly as many hexes as its speed."),
            "" if options_of(source.view).climb_moves_forward else climbing,
            _("A new speed is flown from the next turn on."),
            _("An aircraft with no order flies straight on."),
        ),
    ]


def _example(source: ReportSource) -> str:
    """Return a level flight straight ahead for one of the reader's aircraft, if one can fly so."""
    view, grid = source.view, source.view.board.grid
    for plane in active_combatants(view):
        unit = view.units[plane.id]
        if not (isinstance(plane, Aircraft) and reporting.is_own(source, unit)):
            continue
        if plane.stalled or plane.speed not in reachable_speeds(plane, 1):
            continue
        cell = grid.ahead(plane.at, plane.facing, plane.speed)
        ends = PossibleMoves(view, plane, plane.speed).survivable_ends()
        if (cell, plane.facing, plane.altitude) in ends:
            order = _("{cell}, facing {facing}, altitude {altitude}, speed {speed}").format(
                cell=grid.name(cell),
                facing=plane.facing,
                altitude=plane.altitude,
                speed=plane.speed,
            )
            text = _("For example, {unit} flies straight on with “{order}”.")
            return text.format(unit=unit_name(view, unit), order=order)
    return ""
