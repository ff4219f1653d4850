"""The terrain chart (W2, W4) and the hexsides (W3), as tables that the GM edits."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import asdict, replace

from hexwright_engine.board.board import HexsideType, Terrain, terrain_name
from hexwright_engine.board.hexsides import hexside_name
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import State, Unit, UnitType
from hexwright_engine.rules.wargame.options import OPTIONS, options_of
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset.rule_tables import Contents, NamedRows
from hexwright_engine.text import N_, _

_CLASS = "class_cost."


def _check_none_lost(used: Collection[str], kept: Collection[str]) -> None:
    if lost := sorted(set(used).difference(kept)):
        message = _("“{name}” is on the map, so it needs a row. Erase it from the map first.")
        raise InvalidValue(message.format(name=hexside_name(terrain_name(lost[0]))))


def _own_values(values: Values) -> Values:
    """Return a row's values that a terrain or a hexside has under the same keys."""
    own = {k: v for k, v in values.items() if k != "impassable" and not k.startswith(_CLASS)}
    return {**own, "passable": not values.get("impassable")}


class TerrainChart(NamedRows):
    """What each terrain costs to enter, and what it gives its defender."""

    title, name_heading = N_("Terrain chart"), N_("Terrain")
    hint = N_(
        "A shift of −1 moves an attack one column in the defender's favour. "
        "A heading like “Cost: tracked” gives one class its own costs."
    )
    settings = tuple(f for f in OPTIONS if f.key in ("open_cost", "use_roads", "road_cost"))

    def setting_values(self, state: State) -> Values:
        return {field.key: getattr(options_of(state), field.key) for field in self.settings}

    def display_name(self, name: str) -> str:
        return terrain_name(name)

    def columns(self, state: State, headings: Sequence[str]) -> list[Field]:
        classes = {name for kind in state.board.terrain_types.values() for name in kind.class_cost}
        owners: list[UnitType | Unit] = [*state.types.values(), *state.units.values()]
        for each in owners:
            if each.kind == FORMATION.id and each.values.get("class", "foot") != "foot":
                classes.add(each.values["class"])
        for start, _colon, name in (heading.partition(":") for heading in headings):
            is_new = name.strip().casefold() not in map(str.casefold, classes)
            if start.strip().casefold() == _("Cost").casefold() and name.strip() and is_new:
                classes.add(name.strip())
        cost = Field("cost", _("Cost"), "number", 1, low=0.1)
        return [
            cost,
            *(
                replace(cost, key=_CLASS + name, label=f"{cost.label}: {name}", default=None)
                for name in sorted(classes)
            ),
            Field("impassable", _("Impassable"), "bool", False),
            Field("stops", _("Ends a move"), "bool", False),
            Field("shift", _("Column shift"), default=0, low=-20, high=20),
            Field("defence_factor", _("Defence factor"), "number", 1, low=0.1, high=99),
            Field("colour", _("Colour"), "colour", Terrain().colour),
        ]

    def entries(self, state: State) -> dict[str, Values]:
        return {
            name: {
                **asdict(kind),
                **{_CLASS + unit_class: cost for unit_class, cost in kind.class_cost.items()},
                "impassable": not kind.passable,
            }
            for name, kind in state.board.terrain_types.items()
        }

    def store(self, state: State, entries: dict[str, Values], renamed: Mapping[str, str]) -> State:
        cells = {cell: renamed.get(name, name) for cell, name in state.board.terrain.items()}
        _check_none_lost(cells.values(), entries)
        types = {}
        for name, values in entries.items():
            costs = {
                k.removeprefix(_CLASS): v for k, v in values.items() if k.startswith(_CLASS) and v
            }
            types[name] = Terrain(**{**_own_values(values), "class_cost": costs})
        return state.with_board(terrain_types=types, terrain=cells)

    def write(self, state: State, contents: Contents) -> State:
        now = self.setting_values(state)
        changed = {key: value for key, value in contents.settings.items() if value != now[key]}
        return replace(super().write(state, contents), options={**state.options, **changed})


class HexsideChart(NamedRows):
    """What crossing each type of hexside costs, and what it does to an attack."""

    title, name_heading = N_("Hexsides"), N_("Hexside")
    hint = N_(
        "Rivers, slopes and the like, which lie between hexes. A road across one is a bridge."
    )

    def display_name(self, name: str) -> str:
        return hexside_name(name)

    def columns(self, state: State, headings: Sequence[str]) -> list[Field]:
        return [
            Field("cost", _("Extra cost"), "number", 0),
            Field("impassable", _("Impassable"), "bool", False),
            Field("takes_all", _("A whole move"), "bool", False),
            Field("blocks_zones", _("Blocks zones"), "bool", False),
            Field("one_way", _("One way"), "bool", False),
            Field("shift", _("Column shift"), default=0, low=-20, high=20),
            Field("attack_factor", _("Attack factor"), "number", 1, high=99),
            Field("colour", _("Colour"), "colour", HexsideType().colour),
        ]

    def entries(self, state: State) -> dict[str, Values]:
        kinds = state.board.hexside_types.items()
        return {name: {**asdict(kind), "impassable": not kind.passable} for name, kind in kinds}

    def store(self, state: State, entries: dict[str, Values], renamed: Mapping[str, str]) -> State:
        sides = {
            pair: tuple(renamed.get(name, name) for name in names)
            for pair, names in state.board.hexsides.items()
        }
        _check_none_lost([name for names in sides.values() for name in names], entries)
        types = {name: HexsideType(**_own_values(values)) for name, values in entries.items()}
        return state.with_board(hexside_types=types, hexsides=sides)
