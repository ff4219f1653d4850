"""The status bar's line on how to use the Move tool, which depends on what the rules offer."""

from hexwright_engine.model.state import GM
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.text import N_

WITH_FACING = N_(
    "Click a unit, a lit cell, then a facing. Shift-click adds a waypoint, Backspace undoes it."
)
_AIMING = N_("Click a marked target to attack it. Click the unit again to change its move.")
_PLAIN = N_("Click a unit and then a lit cell, or drag it there.")
_WITH_DIAL = N_("Click a unit and then a lit cell, or drag it there. Up and Down set the dial.")
_WITH_VERDICTS = N_(
    "Click a character, then a lit square or an enemy. Shift-click an enemy: where to shoot from."
)
_WITH_ODDS = N_(
    "Click a unit and then a lit hex. To attack, click an enemy, pick the attackers, press Enter."
)
_FREE_MOVE = N_("Drag a counter to move it. Q and E turn one that has a facing.")


def move_usage(client: SeatClient, unit: str | None, *, is_aiming: bool, has_dials: bool) -> str:
    """Return the line, untranslated, for this selected unit or for none."""
    units = [unit] if unit and client.seat.viewer == GM else client.view.units
    if not any(map(client.moves_by_rule, units)):
        return _FREE_MOVE
    features = client.features()
    if features.explains_attacks:
        return _WITH_VERDICTS
    if features.has_odds:
        return _WITH_ODDS
    if features.move_then_attack:
        return _AIMING if is_aiming else WITH_FACING
    return _WITH_DIAL if has_dials else _PLAIN
