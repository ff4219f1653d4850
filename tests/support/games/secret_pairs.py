"""Pairs of games that differ only in something that blue cannot know.

    @pytest.mark.parametrize(("rules", "secret"), CASES)
    def test_it(rules, secret):
        one, other = secret_pair(rules, secret)

Blue is the only players' side, so `public` must not tell the two apart either.
"""

from typing import NamedTuple

from hexwright_engine.ruleset import registry
from support.games.builders import bandit, flak, game, jet

VIEWERS = ("blue", "public")


class Change(NamedTuple):
    """A difference from a rule set's default game."""

    keys: dict = {}  # noqa: RUF012
    """Scenario keys that replace the default ones."""
    units: dict = {}  # noqa: RUF012
    """Values to change, by unit. None leaves the unit out."""
    orders: dict = {}  # noqa: RUF012
    """The GM's orders, by the stage that they come before."""


class Secret(NamedTuple):
    """The changes that make a pair of games differ in one secret."""

    second: Change
    """The change that only the second game has."""
    both: Change = Change()
    first: Change = Change()


def _secret(both=None, **second):
    return Secret(Change(**second), Change(**(both or {})))


_BLUE, _RED = {"id": "blue", "briefing": "Fly north."}, {"id": "red", "control": "human"}
_OPEN_NOTE = {"points": [[2, 2]], "text": "open"}
_SHARED_KEYS = {
    "sides": [_BLUE, _RED],
    "players": [{"name": "one", "side": "blue"}],
    "notes": [_OPEN_NOTE],
}
_SHARED_SECRETS = {
    "seed": _secret(keys={"seed": 987654321}),
    "notes": _secret(
        keys={"notes": [{"points": [[1, 1]], "text": "hush", "gm_only": True}, _OPEN_NOTE]}
    ),
    "briefing": _secret(keys={"sides": [_BLUE, {**_RED, "briefing": "hush", "hints": ["hush"]}]}),
    "hidden dice": _secret(
        orders={"start": ["gm dice d20 hidden"], "turn 2": ["blue dice d6 hidden roll 4"]}
    ),
}

_STORES = {
    "ir": {"type": "air-missile", "range": 6, "accuracy": 3, "damage": 1},
    "sting": {"type": "air-missile", "guidance": "semi-active", "range": 7, "damage": 2},
}
_AIR_KEYS = {"options": {"criticals": False}, "stores": _STORES, "types": {"MiG": {"radar": 8}}}
_AIR_UNITS = (
    jet(at="K15", radar=8, stores={"ir": 2}),
    jet(id="P2", at="B20", speed=1),
    bandit(at="K4", facing=4, type="MiG", detected=True, stores={"sting": 2}),
    bandit(id="M3", at="N12", facing=3, speed=2),  # Seen at the start, and flies out of sight.
    bandit(id="M9", at="U2", facing=4, speed=2),
    flak("U1", id="Z8"),
)
_AIR_STAGES = {
    "start": [],
    "orders": ["P1 fly K11 facing 1"],
    "red": ["done blue"],
    "red's orders": ["M2 fly K8 facing 4", "M2 attack P1 with sting roll 3"],
    "turn 2": ["done red"],
    "reply": ["P1 fly K9 facing 1", "P1 attack M2 with ir roll 2", "P1 evade roll 20"],
    "red again": ["done blue"],
    "turn 3": ["M2 evade roll 20", "done red"],
}
_FADING = {"keys": {"options": {"criticals": False, "contacts_fade": True}}}
_AIR_SECRETS = {
    "unseen units exist": _secret(units={"M9": None, "Z8": None}),
    "unseen units' values": _secret(
        keys={"types": {"MiG": {"radar": 8}, "hush": {"kind": "aa", "durability": 9}}},
        units={"M9": {"at": "T3", "piloting": 9}, "Z8": {"type": "hush", "gun": {"range": 2}}},
    ),
    "unseen units' fate": _secret(
        orders={"red's orders": ["M9 fly U4 facing 4 speed 6 roll 20"], "reply": ["M9 eject"]}
    ),
    "reserves": _secret(
        units={"M9": {"arrives": 2}, "Z8": {"arrives": 9}},
        orders={"reply": ["gm reinforce Z8 at T1 because hush"]},
    ),
    "stores": _secret(
        keys={
            "stores": {**_STORES, "hush": {"damage": 9}},
            "types": {"MiG": {"radar": 8, "stores": {"hush": 1}}},
        },
        units={"M2": {"stores": {"hush": 2, "sting": 1}}},
    ),
    "traits": _secret(units={"M2": {"traits": ["hush"]}}),
    "tasks": _secret(
        units={"M2": {"task": "escort", "task_units": ["M9"], "task_at": "A1"}},
        orders={"turn 2": ["gm set M3 task withdraw because hush"]},
    ),
    "waiting orders": _secret(
        orders={"red's orders": ["M2 aerobatics cobra", "Z8 hold", "M3 aerobatics bell"]}
        | {"turn 2": ["M3 cancel"]}
    ),
    "hidden modifiers": _secret(
        orders={
            "start": ["gm modifier P1 1 on evasion hidden because hush"],
            "red": ["gm modifier M2 -5 on stall hidden", "gm modifier M9 2"],
        }
    ),
    "goals": _secret(
        keys={"goals": {"hush": {"side": "red", "type": "reach", "at": "A1", "units": ["M9"]}}}
    ),
    "what red has found": _secret(
        units={"P2": {"detected": True}},
        orders={"turn 3": ["gm hide P2 because hush"]},
        both={"orders": {"reply": ["gm move P2 C20"]}},
    ),
    "the GM's word on unseen units": _secret(
        orders={"reply": ["gm move M9 T2 because hush", "gm set Z8 health 1 because hush"]}
    ),
    "a hand-over to blue": _secret(
        units={"M3": {"task": "escort", "task_units": ["M2"], "task_at": "A1"}},
        orders={"red's orders": ["M3 aerobatics bell"]},
        both={"orders": {"turn 2": ["gm give M3 blue"]}},
    ),
    "a hand-over to red": _secret(
        orders={"turn 2": ["gm set P2 task strike"]},
        both={"orders": {"red": ["gm give P2 red"]}},
    ),
    "the move of a contact that fades": _secret(
        orders={"red's orders": ["M3 fly P13 facing 4 speed 6 roll 1"]}, both=_FADING
    ),
    "a contact that the GM hides": _secret(
        orders={"turn 2": ["M3 fly P13 facing 4"]},
        both={"orders": {"red's orders": ["gm hide M3"]}},
    ),
}

_PLAIN_UNITS = ({"id": "P1", "side": "blue", "at": "C3"}, {"id": "M2", "side": "red", "at": "K4"})
_PLAIN_STAGES = {
    "start": [],
    "orders": ["gm move P1 D4", "blue dice d6 roll 3"],
    "turn 2": ["done gm"],
    "reply": ["gm move M2 K5"],
}


_CAMPAIGN_SIDES = [
    {**_BLUE, "hq": "C3", "holds": ["C3"]},
    {**_RED, "hq": "K4", "holds": ["K4", "K5", "K6", "K7", "K8"]},
    {"id": "green", "hq": "L8", "holds": ["L8", "L7"]},
]
_CAMPAIGN_KEYS = {
    "sides": _CAMPAIGN_SIDES,
    "bases": [{"at": cell} for cell in ("C3", "K4", "K8", "L8")],
    "roads": [{"cells": ["K4", "K5", "K6", "K7", "K8"]}],
    "options": {"troop_speed": 1},
}
_CAMPAIGN_UNITS = (
    *_PLAIN_UNITS,
    {"id": "M3", "side": "red", "at": "K8"},
    {"id": "G4", "side": "green", "at": "L8"},
)
_CAMPAIGN_STAGES = {
    "start": [],
    "orders": ["gm order red green blue", "blue C3 defence"],
    "red": ["done blue"],
    "closed": ["done red", "done green"],
    "turn 2": [],
    "reply": ["blue C3 move C4"],
}


def _spy(order, side):
    return {"red": [order], "turn 2": [f"done {side}"]}


_CAMPAIGN_SECRETS = {
    "briefing": _secret(
        keys={
            "sides": [s | {"briefing": "hush"} if s["id"] == "red" else s for s in _CAMPAIGN_SIDES]
        }
    ),
    "sealed orders": _secret(
        orders={
            "start": ["red K4 move K5"],
            "red": ["red cancel"],
            "reply": ["red K8 conquer L8", "green L8 defence"],
        }
    ),
    "the player order to come": _secret(orders={"reply": ["gm order green blue red"]}),
    "troops on their way": _secret(orders={"red": ["red K8 troops"]}),
    "a spy's message": _secret(orders={"red": ["red K4 eavesdrop blue roll 0"]}),
    "a spy's failure": _secret(orders={"red": ["red K4 eavesdrop blue ap 5 roll 99"]}),
    "who is awaited": Secret(
        first=Change(orders=_spy("red K4 eavesdrop blue ap 4 roll 0", "red")),
        second=Change(orders=_spy("green L8 eavesdrop red ap 3 roll 0", "green")),
    ),
}


# The first round never ends: the roll for the next is an open one, which the seed decides.
_SKIRMISH_UNITS = (
    *_PLAIN_UNITS,
    *({"id": f"P{n}", "side": "blue", "at": f"A{n}"} for n in (3, 4)),
    *({"id": f"M{n}", "side": "red", "at": f"M{n}"} for n in (5, 6)),
)
_SKIRMISH_STAGES = {
    "start": [],
    "orders": ["red initiative roll 3 17", "M2 move K5", "M2 attack P1 roll 2"],
    "turn 2": ["done red"],
    "reply": ["P1 move D4"],
}


class Script(NamedTuple):
    """A rule set's default game, its orders at each stage, and its secrets."""

    keys: dict = {}  # noqa: RUF012
    units: tuple = _PLAIN_UNITS
    stages: dict = _PLAIN_STAGES
    secrets: dict = {}  # noqa: RUF012


_SCRIPTS = {
    "air": Script(_AIR_KEYS, _AIR_UNITS, _AIR_STAGES, _AIR_SECRETS),
    "campaign": Script(_CAMPAIGN_KEYS, _CAMPAIGN_UNITS, _CAMPAIGN_STAGES, _CAMPAIGN_SECRETS),
    "skirmish": Script({}, _SKIRMISH_UNITS, _SKIRMISH_STAGES),
}


def _script(rules):
    return _SCRIPTS.get(rules, Script())


def _secrets_of(rules):
    return {**_SHARED_SECRETS, **_script(rules).secrets}


CASES = [(rules, secret) for rules in registry.rule_sets() for secret in _secrets_of(rules)]


def _game(rules, changes):
    keys = {**_SHARED_KEYS, **_script(rules).keys}
    units = {unit["id"]: unit for unit in _script(rules).units}
    for change in changes:
        keys |= change.keys
        units |= {name: values and units[name] | values for name, values in change.units.items()}
    grid = {"kind": registry.rule_sets()[rules].grids[0]}
    return game(*filter(None, units.values()), rules=rules, grid=grid, **keys)


def stages(rules, secret):
    """Yield the same two sessions at each stage of their first turns."""
    second, both, first = _secrets_of(rules)[secret]
    changes = [both, first], [both, second]
    sessions = tuple(_game(rules, each) for each in changes)
    for stage, lines in _script(rules).stages.items():
        for session, own in zip(sessions, changes, strict=True):
            for line in [*(line for each in own for line in each.orders.get(stage, ())), *lines]:
                session.order(line)
        yield sessions


def secret_pair(rules, secret):
    """Return the two sessions at the last stage, when it is blue's turn."""
    return list(stages(rules, secret))[-1]
