"""Small games for tests, made through the scenario reader as a user's would be."""

from pathlib import Path

import pytest
import tomli_w

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.files.scenario import reader
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.session.step_text import describe_steps

JET = {
    "id": "P1", "side": "blue", "at": "K11", "facing": 1, "altitude": 5, "speed": 4,
    "speeds": [1, 14], "manoeuvre": 3, "acceleration": 2, "ceiling": 14, "piloting": 5,
}  # fmt: skip
_MISSILE = {"type": "air-missile", "range": 5, "accuracy": 4, "damage": 2}
STORES = {
    "ir": _MISSILE,
    "far": {**_MISSILE, "range": [2, 8], "traits": ["stratospheric"]},
    **{
        guidance: {**_MISSILE, "guidance": guidance}
        for guidance in ("electro-optical", "radio-command", "semi-active", "active")
    },
    "bomb": {"type": "bomb", "accuracy": 2, "damage": 7},
    "pod": {"type": "rockets", "range": 3, "accuracy": 1, "damage": 5, "salvos": 2},
    "flechettes": {"type": "rockets", "range": 3, "accuracy": 1, "anti_air": True},
    "maverick": {"type": "ground-missile", "range": 4, "accuracy": 6, "damage": 9},
}


def jet(**values):
    """Return a blue aircraft's scenario entry."""
    return {**JET, **values}


def bandit(**values):
    """Return a red aircraft's scenario entry."""
    return jet(**{"id": "M2", "side": "red", **values})


def flak(at, reach=1, ceiling=5, **values):
    """Return a red AA gun's scenario entry."""
    gun = {"range": reach, "ceiling": ceiling}
    return {"id": f"Z-{at}", "side": "red", "kind": "aa", "at": at, "gun": gun, **values}


def convoy(at, **values):
    """Return a red ground unit's scenario entry."""
    return {"id": "T3", "side": "red", "kind": "ground", "at": at, "durability": 30, **values}


def duel(*units, options=None, **keys):
    """Return an air game with `STORES`, in which all units are detected and no hit is critical."""
    known = ({"detected": True, **unit} for unit in units)
    return game(*known, options={"criticals": False, **(options or {})}, stores=STORES, **keys)


def game(*units, grid=None, **keys):
    """Return a game that people play as blue and red: by default, air combat on 21 × 21 hexes."""
    kinds = [registry.kinds().get(unit.get("kind")) for unit in units]
    used = [registry.rule_sets()[keys.get("rules", "air")], *filter(None, kinds)]
    document = {
        "format": max(each.since for each in used),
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
    return describe_steps([session.order(line) for line in lines], session.state)


def refusal(session, line, by="gm"):
    """Check that an order is refused, and return the rule that forbids it."""
    with pytest.raises(IllegalOrder) as caught:
        session.order(line, by)
    return caught.value.rule


def facts(session, name, *keys):
    """Return a unit's current values for these keys. "at" gives its cell's label."""
    unit = session.state.units[name]
    values = {**values_of(session.state, unit), "at": session.state.board.grid.name(unit.at)}
    return tuple(values[key] for key in keys)


def flying_orders(examples):
    """Return the orders of the example air turn, without its attacks."""
    lines = (examples / "air-turn.orders").read_text("utf-8").splitlines()
    return [line for line in lines if " fly " in line or line.startswith("done")]
