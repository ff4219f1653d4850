"""Small wargames for tests, on 10 × 8 flat hexes."""

from pathlib import Path

import tomli_w

from hexwright_engine.files.scenario import reader


def blue(name, at, **values):
    return {"id": name, "side": "blue", "at": at, "attack": 4, "defence": 4, **values}


def red(name, at, **values):
    return blue(name, at, side="red", **values)


def wargame(*units, result=None, options=None, **keys):
    """Return a game. With `result`, every attack has that result, and a turn starts with combat."""
    if result:
        keys["combat"] = {"columns": ["1:1"], "rows": [[result]] * 6, **keys.get("combat", {})}
    document = {
        "format": 2,
        "rules": "wargame",
        "seed": 1,
        "grid": {"kind": "hex-flat", "columns": 10, "rows": 8},
        "options": {**({"phases": ["fight", "move"]} if result else {}), **(options or {})},
        "sides": [{"id": "blue"}, {"id": "red"}],
        "units": list(units),
        **keys,
    }
    return reader.read(tomli_w.dumps(document).encode(), Path("wargame.toml"))[0]


def moves(game, unit):
    return {each["to"]: each["cost"] for each in game.rules.movement.list_moves(game.state, unit)}


def where(game, name):
    """Return a unit's tray, or else its hex."""
    unit = game.state.units[name]
    return unit.tray or game.state.board.grid.name(unit.at)
