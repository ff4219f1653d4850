"""Three common kinds of wargame, for a GM to start from."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from hexwright_engine.board.board import STANDARD_TERRAIN
from hexwright_engine.board.hexsides import STANDARD_HEXSIDES
from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State, UnitType
from hexwright_engine.rules.wargame.combat_table import COMBAT
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset.setup import Preset
from hexwright_engine.text import N_, _

_LAST_TURN = 8
_TYPES: Mapping[str, Values] = {
    N_("Infantry"): {"symbol": "infantry", "attack": 4, "defence": 4, "movement": 4},
    N_("Cavalry"): {"symbol": "cavalry", "attack": 3, "defence": 2, "movement": 7},
    N_("Armour"): {
        "symbol": "armour",
        "attack": 8,
        "defence": 5,
        "movement": 6,
        "class": "tracked",
    },
    N_("Artillery"): {"symbol": "artillery", "attack": 4, "defence": 1, "movement": 3, "range": 2},
}
_SHIFTS: Mapping[str, Values] = {
    "forest": {"shift": -1, "class_cost": {"tracked": 3}},
    "city": {"shift": -2},
    "mountain": {"shift": -2, "stops": True},
}
_FACTORS: Mapping[str, Values] = {
    "forest": {"shift": -1, "class_cost": {"tracked": 3}},
    "city": {"defence_factor": 2},
    "mountain": {"defence_factor": 2, "stops": True},
}


def _make(
    empty: State, options: Values, table: str, terrain: Mapping[str, Values], *, steps: bool = False
) -> State:
    """Return an empty game with a preset's rules. With `steps`, counters have a reduced side."""
    columns, *rows = (line.split() for line in table.strip().splitlines())
    method = "odds" if ":" in columns[0] else "difference"
    types = {}
    for name, values in _TYPES.items():
        halved = {key: (values[key] + 1) // 2 for key in ("attack", "defence")}
        reduced = {"reduced": {**halved, "movement": values["movement"]}} if steps else {}
        types[_(name)] = UnitType(FORMATION.id, {**values, **reduced})
    state = empty.with_board(
        terrain_types={name: replace(STANDARD_TERRAIN[name], **terrain[name]) for name in terrain},
        hexside_types={name: STANDARD_HEXSIDES[name] for name in ("river", "stream", "slope")},
    )
    return replace(
        state,
        options={**options, "turn_limit": _LAST_TURN},
        tables={COMBAT.key: {"": {"method": method, "columns": columns, "rows": rows}}},
        types=types,
    )


_ODDS = """
    1:3  1:2  1:1  2:1  3:1  4:1  5:1  6:1
    AE   AE   AR   AR   NE   DR   DR   EX
    AE   AR   AR   NE   DR   DR   EX   DE
    AE   AR   AR   DR   DR   EX   DE   DE
    AR   AR   DR   DR   EX   DR   DE   DE
    AR   NE   DR   EX   DR   DE   DE   DE
    NE   DR   EX   DR   DE   DE   DE   DE
"""
_DIFFERENCE = """
    -3   -1   0    +2   +4   +6   +9   +12
    AE   AR2  AR   AR   NE   DR   DR   DR2
    AE   AR   AR   NE   DR   DR   DR2  EX
    AR2  AR   NE   DR   DR   DR2  EX   DE
    AR   NE   DR   DR   DR2  EX   DE   DE
    AR   DR   DR   DR2  EX   DE   DE   DE
    NE   DR   DR2  EX   DE   DE   DE   DE
"""
_STEPS = """
    1:2    1:1    3:2    2:1    3:1    4:1     5:1
    AL2    AL+AR  AL     AL     AL+DL  DR      DL+DR
    AL+AR  AL     AR     AL+DL  DR     DL      DL+DR
    AL     AR     AL+DL  DR     DL     DL+DR   DL+DR2
    AL     AL+DL  DR     DR     DL+DR  DL+DR   DL2+DR
    AR     DR     DR     DL     DL+DR  DL+DR2  DL2+DR
    AL+DL  DL     DL+DR  DL+DR  DL2    DL2+DR  DE
"""

PRESETS = (
    Preset(
        N_("Odds, with sticky zones"),
        N_("Attacks at 2:1, 3:1 and so on. Only combat frees a counter from an enemy's zone."),
        partial(_make, options={"zones": "locked"}, table=_ODDS, terrain=_FACTORS),
    ),
    Preset(
        N_("A difference table"),
        N_("Attack less defence gives the column. Zones stop a move, and retreats are long."),
        partial(_make, options={"one_hex_always": True}, table=_DIFFERENCE, terrain=_SHIFTS),
    ),
    Preset(
        N_("Step losses"),
        N_("A loss turns a counter to its weaker side. Two counters can stack."),
        partial(
            _make,
            options={"stacking": 2, "advance": 2, "one_hex_always": True},
            table=_STEPS,
            terrain=_SHIFTS,
            steps=True,
        ),
    ),
)
