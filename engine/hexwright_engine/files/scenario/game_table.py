"""Reads and writes a scenario's [game] table, which holds a game under way."""

from typing import Any

import msgspec
from msgspec.structs import replace

from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.state import State, Trail
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.text import _, natural_sort_key


class _Game(msgspec.Struct, forbid_unknown_fields=True):
    """The [game] table of a game under way."""

    dice_thrown: dict[str, int] = {}
    contacts: dict[str, tuple[str, ...]] = {}
    trails: dict[str, Trail] = {}
    play: dict[str, Any] = {}


def read(node: Node, state: State) -> State:
    """Return the state as the game that the table says is under way, or raise InvalidValue."""
    rules = registry.rules_of(state)
    try:
        game = msgspec.convert(node.value, _Game)
        state = replace(state, started=True, **msgspec.structs.asdict(game))
        state = replace(state, play=as_json_value(state.play))
        validation.check_state(state, units=())
        if not _has_valid_references(state) or rules.reconcile_edit(state, state).events:
            raise ValueError
        rules.decisions(state)  # This fails if a waiting question's data is malformed.
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError):
        message = _("[game] does not fit the rest of the scenario. Delete it to start afresh.")
        raise node.error(message) from None
    return state


def _has_valid_references(state: State) -> bool:
    """Return whether trails and contacts refer only to units and cells that the scenario has."""
    named = set(state.trails).union(*state.contacts.values())
    return named <= state.units.keys() and all(
        trail.cells and all(cell in state.board.grid for cell in trail.cells)
        for trail in state.trails.values()
    )


def table(state: State) -> dict[str, Any]:
    """Return the table, for writing. It is empty if nothing has happened yet."""
    parts = {key: getattr(state, key) for key in _Game.__struct_fields__}
    return {
        key: {name: part[name] for name in sorted(part, key=natural_sort_key)}
        for key, part in parts.items()
        if part
    }
