"""The tables of a game's database, and the record of a step. A change here makes a new format."""

from typing import Any

from hexwright_engine.files import versions
from hexwright_engine.model.dice import Roll
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.session.session import Step

APPLICATION_ID = int.from_bytes(b"HEXW")
STATEMENTS = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {versions.GAME_FORMAT};
    CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE assets (key TEXT PRIMARY KEY, name TEXT NOT NULL, data BLOB NOT NULL);
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, engagement TEXT UNIQUE,
        head INTEGER NOT NULL, drawn_seed INTEGER);
    CREATE TABLE steps (
        game INTEGER NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
        PRIMARY KEY (game, number));
    CREATE TABLE snapshots (
        game INTEGER NOT NULL, after_step INTEGER NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (game, after_step));
"""


def step_record(step: Step) -> dict[str, Any]:
    """Return a step as it is stored."""
    return {
        "turn": step.turn,
        "side": step.side,
        "order": step.order and [step.order.verb, step.order.args],
        "rolls": [
            [roll.turn, roll.unit, roll.purpose, roll.index, roll.sides, roll.value, roll.typed]
            for roll in step.rolls
        ],
        "events": [[event.code, event.values, event.audience] for event in step.events],
        "change": step.change,
        "reason": step.reason,
    }


def step_from_record(record: dict[str, Any]) -> Step:
    """Return the step that a record describes."""
    return Step(
        record["turn"],
        record["side"],
        record["order"] and Order(*record["order"]),
        tuple(Roll(*roll) for roll in record["rolls"]),
        tuple(Event(code, values, tuple(audience)) for code, values, audience in record["events"]),
        record["change"],
        record["reason"],
    )
