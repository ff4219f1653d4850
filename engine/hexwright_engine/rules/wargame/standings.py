"""The goals, the points and the result in words (W18), and the overviews beside the map."""

import re

from hexwright_engine.model.messages import Message
from hexwright_engine.model.overviews import Overview, OverviewRow
from hexwright_engine.model.results import Goal, Result
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame import victory
from hexwright_engine.rules.wargame.attack_preview import result_meaning
from hexwright_engine.rules.wargame.combat_table import CombatTable
from hexwright_engine.rules.wargame.event_text import result_text
from hexwright_engine.rules.wargame.options import options_of
from hexwright_engine.rules.wargame.tables import EXITS, PLACES, TURNS, Site, sites, turn_of
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import number_text
from hexwright_engine.text import _


def _site_text(view: State, sentence: str, site: Site) -> str:
    """Return a goal's sentence, filled in with a site's name and hexes, and its points."""
    cells = ", ".join(map(view.board.grid.name, site.cells))
    is_unnamed = re.fullmatch(r"goal-\d+", site.name)  # The window's name for a new goal.
    place = cells if is_unnamed else f"{site.name} ({cells})"
    return sentence.format(place=place, points=number_text(site.points))


def place_text(view: State, place: Site) -> str:
    """Return the sentence that tells a side what to do with a place."""
    if place.wins:
        return _site_text(
            view, _("Take {place}, with any other such place, to win at once."), place
        )
    return _site_text(view, _("Hold {place} at the end. Points: {points}."), place)


def goals(view: State) -> list[Goal]:
    """Return each side's places and exits."""
    listed = []
    for side in (side.id for side in view.sides):
        for place in (each for each in sites(view, PLACES) if each.counts_for(side)):
            listed.append(
                Goal(
                    side,
                    place_text(view, place),
                    "met" if victory.holds(view, side, place) else "open",
                )
            )
        for site in (each for each in sites(view, EXITS) if each.counts_for(side)):
            text = _("Leave the map by {place}. Points for each unit: {points}.")
            listed.append(Goal(side, _site_text(view, text, site), "open"))
    return listed


def score_lines(view: State) -> list[str]:
    """Return a sentence on each side's points."""
    sources = _("{points} for places"), _("{points} for enemy losses"), _("{points} for exits")
    lines = []
    for side in view.sides:
        score = victory.score_of(view, side.id)
        parts = ", ".join(
            text.format(points=number_text(points))
            for text, points in zip(sources, score, strict=True)
            if points
        )
        text = _("Points of {side}: {total} ({parts}).") if parts else _("{side} has no points.")
        lines.append(text.format(side=side.title, total=number_text(score.total), parts=parts))
    return lines


def result(view: State) -> Result | None:
    """Return the winners and each side's points, or None if the game goes on."""
    if "winners" not in view.play:
        return None
    winners = TurnState.of(view).winners or []
    return Result(tuple(winners), (result_text(view, winners), *score_lines(view)))


def _turn_text(view: State, number: int) -> str:
    """Return what the turn track says of a turn, which may be nothing."""
    turn = turn_of(view, number)
    factors = ((_("movement × {factor}"), turn.movement), (_("attack × {factor}"), turn.attack))
    effects = (text.format(factor=number_text(factor)) for text, factor in factors if factor != 1)
    return ", ".join(filter(None, (turn.name, turn.weather, *effects)))


def points_overview(view: State) -> Overview:
    """Return the points, the turns to come that the track names, and the scenario's notes."""
    table: list[tuple[str, ...]] = [
        (_("Side"), _("Places"), _("Enemy losses"), _("Exits"), _("Points"))
    ]
    for side in view.sides:
        score = victory.score_of(view, side.id)
        places, losses, exits = map(number_text, score)
        table.append((side.title, places, losses, exits, number_text(score.total)))
    if not sites(view, EXITS):
        table = [(*row[:3], *row[4:]) for row in table]
    rows = [
        OverviewRow(_("Turn {turn}").format(turn=number), (Message(text, "W5"),))
        for number in sorted(map(int, TURNS.names(view)))
        if number >= view.turn and (text := _turn_text(view, number))
    ]
    if notes := options_of(view).notes:
        rows.append(OverviewRow(_("Special rules"), (Message(notes, "W19"),)))
    return Overview(tuple(rows), tuple(table))


def combat_overview(view: State) -> Overview:
    """Return the combat table, and what each of its results means."""
    table = CombatTable.of(view)
    lines = [
        (str(total), *map(table.spelling, row))
        for total, row in enumerate(table.rows, table.least_total)
    ]
    codes = sorted({table.spelling(code) for row in table.rows for code in row})
    meanings = tuple(Message(f"{code}: {result_meaning(table, code)}") for code in codes)
    return Overview((OverviewRow(_("Results"), meanings),), ((table.dice, *table.columns), *lines))
