"""The turn track (W5), with the reinforcements that the viewer expects (W16)."""

from collections import defaultdict

from hexwright_engine.model.play_aids import TurnBox
from hexwright_engine.model.state import REINFORCEMENTS, State, Unit
from hexwright_engine.rules.wargame.options import options_of
from hexwright_engine.rules.wargame.tables import turn_of
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import _


def boxes(view: State) -> list[TurnBox]:
    """Return a box for each turn up to the last; or, if there is none, to the last arrival."""
    arriving: dict[int, list[Unit]] = defaultdict(list)
    for unit in view.sorted_units():
        if unit.tray == REINFORCEMENTS and unit.kind == FORMATION.id:
            arriving[max(view.turn, FORMATION.values(view, unit)["arrive"])].append(unit)
    track = []
    for turn in range(1, max(view.turn, options_of(view).turn_limit, *arriving) + 1):
        entry = turn_of(view, turn)
        notes = [entry.weather] if entry.weather else []
        if turn in arriving:
            notes.append(
                _("Reinforcements ({units})").format(units=unit_names(view, arriving[turn]))
            )
        track.append(TurnBox(turn, entry.name, tuple(notes)))
    return track
