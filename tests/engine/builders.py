"""Small games for tests, made through the scenario reader as a user's would be."""

from pathlib import Path

import tomli_w

from hexwright_engine.files.scenario import reader
from hexwright_engine.game.report import report
from hexwright_engine.game.views import values_of

JET = {
    "id": "P1", "side": "blue", "at": "K11", "facing": 1, "altitude": 5, "speed": 4,
    "speeds": [1, 14], "manoeuvre": 3, "acceleration": 2, "ceiling": 14, "piloting": 5,
}  # fmt: skip


def jet(**values):
    return {**JET, **values}


def bandit(**values):
    return jet(**{"id": "M2", "side": "red", **values})


def flak(at, reach=1, ceiling=5, **values):
    gun = {"range": reach, "ceiling": ceiling}
    return {"id": f"Z-{at}", "side": "red", "kind": "aa", "at": at, "gun": gun, **values}


def game(*units, grid=None, **keys):
    """An air game on 21 × 21 hexes in which people play blue and red."""
    document = {
        "format": 1,
        "rules": "air",
        "seed": 1,
        "grid": {"kind": "hex-flat", "columns": 21, "rows": 21, **(grid or {})},
        "sides": [{"id": "blue"}, {"id": "red", "control": "human"}],
        "units": list(units),
        **keys,
    }
    text = tomli_w.dumps({key: value for key, value in document.items() if value is not None})
    return reader.read(text.encode(), Path("test.toml"))[0]


def play(session, *lines):
    """Give the orders, and return the GM's report of them."""
    return report([session.order(line) for line in lines], session.state)


def facts(session, name, *keys):
    """A unit's current values, with its cell's label under "at"."""
    unit = session.state.units[name]
    values = {**values_of(session.state, unit), "at": session.state.board.grid.name(unit.at)}
    return tuple(values[key] for key in keys)


def flying_orders(examples):
    """The worked turn without its attacks."""
    lines = (examples / "air-turn.orders").read_text("utf-8").splitlines()
    return [line for line in lines if " fly " in line or line.startswith("done")]
