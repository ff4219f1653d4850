"""Small wargames for tests, on 10 × 8 flat hexes."""

import random
from pathlib import Path

import tomli_w

from hexwright_engine.board.grid import Grid
from hexwright_engine.files.scenario import reader
from hexwright_engine.model.orders import make_order
from hexwright_engine.rules.wargame import attack_rules
from hexwright_engine.rules.wargame.decisions import entry_choices
from hexwright_engine.rules.wargame.move_rules import Mover
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import TurnState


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


def random_order(game, side, luck):
    """Return a random legal order: a move to anywhere in reach, or an attack by all who can."""
    view = game.view(side)
    position, turn_state = Position(view), TurnState.of(view)
    [decision] = game.rules.decisions(view)
    if decision.question:
        return luck.choice(decision.choices).order
    for name in luck.sample(decision.unordered_units, len(decision.unordered_units)):
        if view.units[name].tray:
            orders = [each.order for each in entry_choices(position, position.formation(name))]
        elif turn_state.current_phase(view).kind == "move":
            orders = [
                make_order("move", unit=name, to=to) for to in Mover(position, [name]).routes()
            ]
        else:
            cells = (c for c in position.stacks if position.enemies_in(c, side))
            able = {c: attack_rules.able_attackers(position, turn_state, side, c) for c in cells}
            orders = [
                make_order("attack", side=side, at=cell, units=names)
                for cell, names in able.items()
                if name in names and cell not in turn_state.attacked
            ]
        if orders:
            return luck.choice(orders)
    return make_order("done", who=side)


def mirrored(seed, options=None, **keys):
    """Return six formations a side, four places and a river, on ground that is alike for both."""
    luck, grid = random.Random(seed), Grid("hex-flat", 10, 8)

    def both(cell):
        return grid.name(cell), grid.name((9 - cell[0], 7 - cell[1]))

    half = luck.sample([(x, y) for x in range(2, 5) for y in range(8)], 8)
    starts = luck.sample([(x, y) for x in range(2) for y in range(8)], 6)
    cards = [{"reduced": {"attack": 2, "defence": 2}}] * 3 + [
        {"attack": 7, "movement": 6},
        {"attack": 2, "defence": 3},
        {"attack": 3, "defence": 1, "range": 2},
    ]
    units = [
        side(f"{side.__name__}{number}", at, **card)
        for number, (cell, card) in enumerate(zip(starts, cards, strict=True))
        for side, at in zip((blue, red), both(cell), strict=True)
    ]
    towns = [at for cell in half[:2] for at in both(cell)]
    banks = [(a, b) for a in grid.cells() for b in grid.neighbours(a) if (a[0], b[0]) == (4, 5)]
    return wargame(
        *units,
        options={"turn_limit": 6, **(options or {})},
        seed=seed,
        terrain={"city": towns, "forest": [at for cell in half[2:] for at in both(cell)]},
        terrain_types={"forest": {"cost": 2, "shift": -1}},
        hexside_types={"river": {"cost": 1, "shift": -1}},
        hexsides={"river": [list(map(grid.name, pair)) for pair in banks]},
        places={at: {"cells": [at], "points": 2} for at in towns},
        **keys,
    )


def play_against_chance(game, luck):
    """Give random orders for every side that a person runs, and return the winners."""
    while not (result := game.rules.result(game.state)):
        who = game.rules.decisions(game.state)[0].who
        game.order("done gm" if who == "gm" else random_order(game, who, luck))
    return result.winners
