"""Seeded games in the middle of a close fight, with cell labels, for tests of what people see."""

import random

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.state import GM
from hexwright_engine.rules.skirmish.abilities import ABILITIES
from support.games.builders import STORES, bandit, flak, game, jet
from support.games.campaigns import campaign
from support.games.random_play import filled_order, unit_orders
from support.games.skirmishes import blue, red, skirmish, wall

PLAYERS = ("Ann", "Björn", "Сокол", "Dóra")
_AIR_TYPES = {
    "Kestrel": "aircraft", "Shrike": "aircraft", "Thistle": "aa", "Convoy": "ground",
    "Depot": "ground",
}  # fmt: skip
_CHARACTERS = (
    "Captain Ilse Varga", "Brother Oak", "Wren", "Tin Sergeant", "Mira Dusk",
    "The Grey Warden", "Hound", "Pike Trooper", "Pike Trooper", "Old Marrow",
)  # fmt: skip


def crowded_air(seed=1, kind="hex-flat"):
    """Return an air game in turn 2: four players, four bandits and four ground units, close by."""
    rng = random.Random(seed)

    def near():
        return f"{rng.choice('IJKLM')}{rng.randint(7, 10)}"

    def flying(**values):
        stores = {"ir": 2, rng.choice(["radio-command", "bomb", "maverick"]): 2}
        state = {"at": near(), "facing": rng.randint(1, 6), "altitude": rng.randint(2, 4)}
        return {**state, "speed": 2, "durability": 12, "radar": 6, "stores": stores, **values}

    enemy = {"detected": True}
    session = game(
        *(jet(**flying(id=f"P{n}", type="Kestrel")) for n in range(1, 5)),
        *(bandit(**flying(id=f"M{n}", type="Shrike", **enemy)) for n in range(5, 9)),
        *(flak(near(), id=f"Z{n}", type="Thistle", **enemy) for n in (9, 10)),
        *(
            {"id": f"T{n}", "side": "red", "kind": "ground", "type": name, "at": near(), **enemy}
            for n, name in ((11, "Convoy"), (12, "Depot"))
        ),
        title="Close quarters",
        grid={"kind": kind, "columns": 22, "rows": 16, "cell_labels": True},
        players=[{"name": name, "units": [f"P{n}"]} for n, name in enumerate(PLAYERS, 1)],
        types={name: {"kind": of} for name, of in _AIR_TYPES.items()},
        stores=STORES,
        options={"criticals": False},
        seed=seed,
    )
    return _play_a_turn(session, rng)


def crowded_campaign(seed=1):
    """Return a campaign of four neighbours in turn 2, with all their orders given but open."""
    rng = random.Random(seed)
    session = campaign(
        armies={
            "blue": "C3:2 D3:1 C4:4",
            "red": "E4:2 F3:1 E5:3",
            "green": "D5:2 C5:1 D4:3",
            "purple": "E3:3 E2:1 D2:2",
        },
        holds={"blue": "B3 B2", "red": "F4 F5", "green": "C6", "purple": "F2"},
        hqs={"blue": "C3", "red": "F4", "green": "C6", "purple": "E2"},
        bases={"blue": "C3:3 D3", "red": "E4:1 F4", "green": "D5:2", "purple": "E2", "": "D4 C4"},
        roads={"": "B3 C3 D3 E4 F4", "green": "C6 D5", "purple": "E2 E3"},
        specials=[
            {"at": "D4", "name": "Foundry", "effects": {"ap": 2}},
            {"at": "C3", "name": "Old Harbour", "effects": {"supply": True}},
            {"at": "F3", "name": "Relay"},
        ],
        title="Four crowns",
        grid={"columns": 8, "rows": 7, "cell_labels": True},
        players=[
            {"name": name, "side": side}
            for name, side in zip(PLAYERS, ("blue", "red", "green", "purple"), strict=True)
        ],
        options={"battles": "roll", "ap": 9},
        seed=seed,
    )
    _play_a_turn(session, rng)
    for side in session.state.sides:
        _order_units(session, side.id, rng)
    return session


def crowded_skirmish(seed=1):
    """Return a skirmish in its second round: five against five in one room, some of them hurt."""
    rng = random.Random(seed)
    cells = rng.sample([f"{column}{row}" for column in "DEFGH" for row in range(3, 8)], 13)
    units = [
        (blue if n < 5 else red)(f"X{n + 1}", cells.pop(), rng.choice(sorted(ABILITIES)))
        | {"name": name, "hit_points": 40}
        for n, name in enumerate(_CHARACTERS)
    ]
    session = skirmish(
        *units,
        low=" ".join(cells),
        walls=[wall((2, 1), (9, 1), (9, 8), (2, 8), (2, 5)), wall((2, 5), (2, 4), door=True)],
        title="The guardroom",
        grid={"columns": 12, "rows": 10, "cell_labels": True},
        players=[{"name": PLAYERS[0], "side": "blue"}, {"name": PLAYERS[1], "side": "red"}],
        seed=seed,
    )
    session.present = frozenset()
    return _play_a_turn(session, rng)


CROWDED = {"air": crowded_air, "campaign": crowded_campaign, "skirmish": crowded_skirmish}


def _order_units(session, side, rng):
    """Give each of a side's units an attack if it has one, and a move or some other order."""
    for name in [unit.id for unit in session.view(side).sorted_units() if unit.side == side]:
        for step in ("attack", "move"):
            view = session.view(side)
            if name not in view.units or view.units[name].kind == "base":
                break
            moves, attacks, others = unit_orders(session.rules, view, view.units[name], rng)
            if session.state.rules == "campaign":
                attacks, moves = [], rng.choice([moves, others])
            if orders := attacks if step == "attack" else moves:
                try:
                    session.order(rng.choice(orders), by=side)
                except IllegalOrder:  # What was offered a moment ago may have been overtaken.
                    break


def _play_a_turn(session, rng):
    while session.state.turn < 2 and not session.rules.result(session.state):
        waiting = session.rules.decisions(session.state)[0]
        if waiting.who != GM and not waiting.question:
            _order_units(session, waiting.who, rng)
        if session.state.turn < 2 and waiting.who == session.rules.decisions(session.state)[0].who:
            choices = session.rules.decisions(session.state)[0].choices
            done = [each for each in choices if each.order.verb == "done"]
            session.order(filled_order((done or choices)[0], rng), by=waiting.who)
    return session
