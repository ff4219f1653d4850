"""A campaign's battle, staged as an air mission."""

from functools import cache

from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.files import formats
from hexwright_engine.model.state import Player, Side
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.battle_site import Enlargement, enlarged_site
from hexwright_engine.ruleset.engagements import Engagement, Party
from hexwright_engine.session.session import Session
from hexwright_resources import FOLDER

ARENA = registry.rule_sets()["air"].arena()


@cache
def library():
    return formats.open_game(FOLDER / "libraries/air.toml").state


def party(side, size, control="human", **more):
    return Party(Side(side, control=control), (Player(side.title(), side),), size, **more)


def mission(aim="destroy", sizes=(1, 1), control="human", **changes):
    """Return an air mission in which blue attacks red."""
    blue, red = party("blue", sizes[0], control), party("red", sizes[1], control)
    default = Engagement("1", "Battle", aim, blue, red, (4, 5), (5, 5), True, 0, False, 1)
    engagement, board = replace(default, **changes), Board()
    zoom = Enlargement(board.grid, engagement.at, ARENA.grid(engagement))
    state = ARENA.stage(
        engagement, enlarged_site(board, engagement.at, engagement.start, zoom), library()
    )
    validation.check_state(state)
    return Session(state)


def play_to_end(session):
    """Let the bots finish the mission, and return its session."""
    while session.rules.result(session.state) is None:
        session.order("done gm")
    return session


def reopened(session, path):
    """Save the game, and return it as opened from that file."""
    formats.save_game(session, path)
    return formats.open_game(path)
