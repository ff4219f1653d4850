"""Validation of a skirmish's state, whether it comes from a file or from an edit."""

from collections.abc import Iterator

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import objectives, own_abilities
from hexwright_engine.rules.skirmish.abilities import POWERS
from hexwright_engine.rules.skirmish.position import distance_to_wall
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _

_ON_A_WALL = 2e-6
"""A copy of sight's `TOUCH_DISTANCE`, whose import loads numpy. A wall so near bars every step."""


def errors(state: State) -> Iterator[InvalidValue]:
    """Yield an error for each thing in the state that the rules do not allow."""
    for name in state.tables.get(POWERS.key, {}):
        if name not in POWERS.standard:
            yield validation.unknown_name_error(
                _("“{word}” is not an ability with numbers."),
                name,
                POWERS.standard,
                POWERS.key,
                name,
            )
    yield from objectives.errors(state)
    yield from own_abilities.errors(state)
    taken: dict[Cell, str] = {}
    # A door is no trap: whoever stands in it opens it.
    walls = [wall for wall in state.board.walls.values() if not wall.door]
    for character in living_characters(state).values():
        facts = {
            "unit": unit_name(state, character.id),
            "cell": state.board.grid.name(character.at),
        }
        path = ("units", character.id, "at")
        terrain = state.board.terrain_at(character.at)
        if terrain and terrain.is_wall:
            yield InvalidValue(
                _("{unit} stands in {cell}, which is solid.").format(**facts), *path, rule="S1"
            )
        centre = state.board.grid.centre(character.at)
        if any(distance_to_wall(wall, centre) <= _ON_A_WALL for wall in walls):
            message = _("{unit} stands in {cell}, and a wall runs through the middle of it.")
            yield InvalidValue(message.format(**facts), *path, rule="S1")
        if (other := taken.setdefault(character.at, character.id)) != character.id:
            message = _("{other} and {unit} are both in {cell}, and a character fills its square.")
            yield InvalidValue(
                message.format(other=unit_name(state, other), **facts), *path, rule="S1"
            )
    yield from TurnState.errors(state)
