"""A campaign's battles, staged as skirmishes."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from random import Random

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.files import formats
from hexwright_engine.files.battle_site_image import make_site
from hexwright_engine.model.state import Side, State
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.engagements import Engagement, Party
from hexwright_engine.session.session import Session

ARENA = registry.rule_sets()["skirmish"].arena()
TERRAINS = ("", "", "", "forest", "forest", "city", "mountain", "water")


@cache
def library():
    return formats.open_game(
        Path(str(files("hexwright_resources") / "libraries/skirmish.toml"))
    ).state


def staged_skirmish(
    aim, sizes=(1, 1), seed=1, *, control="bot", lands=TERRAINS, picks=(), **fields
):
    """Return a skirmish in which blue attacks red. The seed picks the terrain and factions."""
    grid, random = Grid(columns=5, rows=5), Random(seed)
    terrain = {cell: land for cell in grid.cells() if (land := random.choice(lands))}
    faction = "Lantern Watch" if seed % 2 else "Cinder Tithe"
    attacker = Party(Side("blue", control=control), (), sizes[0], faction, picks)
    defender = Party(Side("red", control=control), (), sizes[1])
    fields = {"has_base": True, "defences": 0, "picks_corner": False, **fields}
    start = random.choice(grid.neighbours((2, 2)))
    engagement = Engagement(
        "1", "Battle", aim, attacker, defender, start, (2, 2), seed=seed, **fields
    )
    campaign = Session(State("free", board=Board(grid, terrain=terrain)))
    site, _assets = make_site(campaign, engagement, ARENA.grid(engagement))
    state = ARENA.stage(engagement, site, library())
    validation.check_state(state)
    return Session(state)


def play_to_end(session):
    """Let the bots finish the skirmish, and return its result."""
    while (result := ARENA.result(session.state)) is None:
        session.order("done gm")
    return result
