"""Skirmishes of any size, for measuring how the bots' work grows."""

from hexwright_engine.board.board import Board, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.session.session import Session

PER_FILE = 20
SCREENS = (((20, 3), (20, 6)), ((25, 10), (25, 16)))
"""Two short walls between the squads."""
CLOSED_ROOM = (((9, 3), (12, 3), (12, 8), (9, 8), (9, 3)),)
"""A wall all round the first four of blue."""


def facing_squads(size, per_side, *, walls=(), gap=23, abilities=()):
    """Return a skirmish of two squads in files, `gap` squares apart. Red is a bot."""
    units = {}
    for index in range(per_side):
        back, row = divmod(index, PER_FILE)
        for side, column in (("blue", 10 - back), ("red", 10 + gap + back)):
            name, values = f"{side}{index}", {"hit_points": 50, "abilities": list(abilities)}
            units[name] = Unit(name, "character", (column, 4 + row), side, values=values)
    board = Board(Grid("square", *size), walls=dict(enumerate(map(Wall, walls))))
    sides = Side("blue"), Side("red", control="bot")
    return Session(State("skirmish", board=board, sides=sides, units=units, seed=1))


def play_bot_turn(session):
    """Let blue pass, so that red takes one turn. Return where everyone then is, and how hurt."""
    session.order("blue initiative roll 20 1")
    session.order("done blue")
    return {
        name: (unit.at, unit.values.get("health")) for name, unit in session.state.units.items()
    }
