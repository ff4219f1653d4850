"""Reads and writes a scenario's [[sides]] and [[players]]."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.files.scenario import keys
from hexwright_engine.files.scenario.board_tables import labels_with
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model.state import Control, Player, Role, Side, State, Unit
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.core import RuleSet, default_role
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import _


def _default_control(role: Role) -> Control:
    return "human" if role == "player" else "bot"


def read_sides(
    listed: Node, rules: RuleSet, grid: Grid
) -> tuple[tuple[Side, ...], dict[Cell, str]]:
    """Return the sides, and the side that holds each cell."""
    sides: list[Side] = []
    owners: dict[Cell, str] = {}
    for index, node in enumerate(listed.items()):
        values = node.values(keys.SIDE, ["hq", "holds"])
        taken = (side.id for side in sides)
        validation.check_name(node.require("id").value, taken, *node.path, "id")
        role = values.setdefault("role", default_role(rules, index))
        values.setdefault("control", _default_control(role))
        hq = node.get("hq").cell(grid) if node.get("hq").is_present else None
        values["hints"] = tuple(values.get("hints", ()))
        sides.append(Side(**values, hq=hq))
        for cell in node.get("holds").cells(grid):
            if owners.setdefault(cell, values["id"]) != values["id"]:
                message = _("{cell} is already held by {side}.")
                message = message.format(cell=grid.name(cell), side=owners[cell])
                raise node.get("holds").error(message)
    return tuple(sides), owners


def read_player(node: Node, side_ids: Sequence[str], units: Mapping[str, Unit]) -> Player:
    """Return a player. One with no `side` is on that of their units, or else of their name."""
    values = node.values(keys.PLAYER)
    name = node.require("name").value
    own = tuple(find_name(unit, units) or unit for unit in values.get("units", ()))
    side = node.get("side").side(side_ids)
    side = side or next((units[unit].side for unit in own if unit in units), "")
    side = side or find_name(name, side_ids) or ""
    if not side and not own:
        node.require("side")
    return Player(name, side, values.get("colour", ""), tuple(values.get("aliases", ())), own)


def tables(state: State) -> dict[str, Any]:
    """Return the two lists, for writing."""
    return {
        "sides": [_side_table(state, side) for side in state.sides],
        "players": [
            keys.non_default_values(player, Player("", ""), keys.PLAYER) for player in state.players
        ],
    }


def _side_table(state: State, side: Side) -> dict[str, Any]:
    grid, rules = state.board.grid, registry.rules_of(state)
    role = default_role(rules, state.sides.index(side))
    default = Side("", role=role, control=_default_control(side.role))
    table = keys.non_default_values(side, default, keys.SIDE)
    if side.hq:
        table["hq"] = grid.name(side.hq)
    if holds := labels_with(grid, state.owners, side.id):
        table["holds"] = holds
    return table
