"""Where the formations stand: stacks (W8) and zones of control (W7)."""

from collections.abc import Collection, Iterator
from copy import copy
from functools import cached_property

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.wargame.combat_table import TOLERANCE, CombatTable
from hexwright_engine.rules.wargame.ground import ground_of
from hexwright_engine.rules.wargame.options import options_of
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, Formation, flag_of, formation_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, natural_sort_key


class Position:
    """One state's formations on the map. It works out only what it is asked, and keeps that."""

    def __init__(self, state: State, unseen_by: str = "") -> None:
        """Index the formations on the map, except those hidden from the side `unseen_by` (W17)."""
        self.state, self.options = state, options_of(state)
        self.grid = state.board.grid
        self.ground = ground_of(state.board, self.options.use_roads)
        self.stacks: dict[Cell, list[Unit]] = {}
        for unit in state.units.values():
            if unit.kind == FORMATION.id and not unit.tray:
                self.stacks.setdefault(unit.at, []).append(unit)
        self._unseen_by = unseen_by
        self._formations: dict[str, Formation] = {}
        self._zones: dict[tuple[Cell, str], bool] = {}

    def after_move(self, state: State, names: Collection[str]) -> "Position":
        """Return the position of a state that differs only in where these formations stand."""
        after = copy(self)
        after.state = state
        after.stacks = dict(self.stacks)
        after._formations = {}
        after._zones = {}
        for name in names:
            old, new = self.state.units[name], state.units[name]
            if left := [unit for unit in after.stacks.pop(old.at, ()) if unit.id != name]:
                after.stacks[old.at] = left
            after.stacks[new.at] = [*after.stacks.get(new.at, ()), new]
        return after

    @cached_property
    def table(self) -> CombatTable:
        return CombatTable.of(self.state)

    def formation(self, name: str) -> Formation:
        """Return a formation, on the map or not. Raise IllegalOrder for any other unit."""
        if name not in self._formations:
            if (unit := self.state.units[name]).kind != FORMATION.id:
                message = _("{unit} has no strengths, and takes no part in the game.").format(
                    unit=self.name(name)
                )
                raise IllegalOrder(message, rule="W1")
            self._formations[name] = formation_of(self.state, unit)
        return self._formations[name]

    def on_map(self, name: str) -> Formation:
        """Return a formation, or raise IllegalOrder if it is in a tray."""
        if self.state.units[name].tray:
            message = _("{unit} is not on the map.").format(unit=self.name(name))
            raise IllegalOrder(message, rule="W16")
        return self.formation(name)

    def name(self, unit: str) -> str:
        return unit_name(self.state, unit)

    def formations(self, side: str) -> list[Formation]:
        """Return a side's formations on the map, in the order of their ids."""
        names = (u.id for stack in self.stacks.values() for u in stack if u.side == side)
        return [self.formation(name) for name in sorted(names, key=natural_sort_key)]

    def enemies_in(self, cell: Cell, side: str) -> list[Unit]:
        """Return the formations in a hex that are not of this side."""
        enemies = [unit for unit in self.stacks.get(cell, ()) if unit.side != side]
        if enemies and self._unseen_by:
            return [unit for unit in enemies if not self.is_hidden_from(unit, self._unseen_by)]
        return enemies

    def has_friend(self, cell: Cell, side: str) -> bool:
        return any(unit.side == side for unit in self.stacks.get(cell, ()))

    def is_next_to(self, cell: Cell, side: str) -> bool:
        """Return whether one of a side's formations is next to a hex."""
        return any(
            near in self.stacks and self.has_friend(near, side) for near in self.ground[cell]
        )

    def is_hidden_from(self, unit: Unit, side: str) -> bool:
        """Return whether a side does not know of a formation on the map at all (W17)."""
        is_hiding = unit.side != side and flag_of(self.state, unit, "hidden", False)
        return is_hiding and not self.is_next_to(unit.at, side)

    def zone_of(self, unit: Unit) -> Iterator[Cell]:
        """Yield the hexes of a formation's zone of control, whatever the option `zones` says."""
        if flag_of(self.state, unit, "zone", True):
            yield from (step.to for step in self.ground[unit.at].values() if not step.blocks_zones)

    def in_enemy_zone(self, cell: Cell, side: str) -> bool:
        """Return whether a hex is in the zone of any of a side's enemies."""
        if (found := self._zones.get((cell, side))) is None:
            found = self._zones[cell, side] = self.options.zones != "none" and any(
                cell in self.zone_of(enemy)
                for near in self.ground[cell]
                if near in self.stacks
                for enemy in self.enemies_in(near, side)
            )
        return found

    def enemy_zones(self, side: str) -> frozenset[Cell]:
        """Return every hex in the zone of one of a side's enemies."""
        if self.options.zones == "none":
            return frozenset()
        enemies = (enemy for cell in self.stacks for enemy in self.enemies_in(cell, side))
        return frozenset(cell for enemy in enemies for cell in self.zone_of(enemy))

    def has_room(self, cell: Cell, arriving: Collection[Formation]) -> bool:
        """Return whether these formations of one side can end a move in a hex (W8)."""
        names, sides = {each.id for each in arriving}, {each.side for each in arriving}
        there = (u for u in self.stacks.get(cell, ()) if u.id not in names and u.side in sides)
        size = sum(each.size for each in arriving) + sum(self.formation(u.id).size for u in there)
        return size <= self.options.stacking + TOLERANCE
