"""Small skirmishes, opened in the window."""

from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from support.games.builders import game

CARD = {"hit_points": 200, "defence": 1, "attack": 30, "damage": 10, "force": 9}


def blue(name, at, *abilities):
    return {"id": name, "side": "blue", "at": at, **CARD, "abilities": list(abilities)}


def red(name, at, *abilities):
    return {**blue(name, at, *abilities), "side": "red"}


def lay_out(gm, *units, **keys):
    grid = {"kind": "square", "columns": 12, "rows": 10}
    gm.load(game(*units, rules="skirmish", grid=grid, **keys))
    if not gm.view_state.playing:
        gm.keys("F5")


def health(gm, name):
    return living_characters(gm.state)[name].health
