"""A mutable working copy of the campaign's state, for planning a turn and for resolving one."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.board import NO_SIDE, edge
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.events import Event, make_event
from hexwright_engine.model.state import State, Trail, Unit
from hexwright_engine.rules.campaign.options import options_of
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.rules.campaign.unit_kinds import KINDS, MAX_ARMY_SIZE


class CampaignContext:
    """A working copy of a state, with the events emitted while changing it."""

    def __init__(self, state: State) -> None:
        self.state, self.grid, self.turn = state, state.board.grid, state.turn
        self.options, self.turn_state = options_of(state), TurnState.of(state)
        self.owners, self.roads = dict(state.owners), dict(state.board.roads)
        self.units, self.trails = dict(state.units), dict(state.trails)
        self.events: list[Event] = []
        self._ids_by_cell: dict[str, dict[Cell, str]] = {kind: {} for kind in KINDS}
        for unit in self.units.values():
            if unit.kind in KINDS:
                self._ids_by_cell[unit.kind][unit.at] = unit.id
        for cell, name in self._ids_by_cell["army"].items():
            self.owners.setdefault(cell, self.units[name].side)
        if not state.started:
            self.set_up_headquarters()

    def set_up_headquarters(self) -> None:
        """Give each side its starting hex and a base there, which a scenario may omit (C14)."""
        for side in self.state.sides:
            if side.hq:
                self.establish_hq(side.hq, side.id)

    def establish_hq(self, cell: Cell, side: str) -> None:
        """Give the side this hex and a base in it, unless another side holds it."""
        if self.owners.setdefault(cell, side) == side and self.base(cell) is None:
            self.create("base", cell, side)

    def to_state(self) -> State:
        """Return the working copy as an immutable state."""
        state = self.state
        if self.roads != state.board.roads:
            state = state.with_board(roads=self.roads)
        return replace(
            state,
            turn=self.turn,
            owners=state.owners if self.owners == state.owners else self.owners,
            units=self.units,
            players=tuple(
                replace(player, units=tuple(name for name in player.units if name in self.units))
                for player in state.players
            ),
            trails={name: trail for name, trail in self.trails.items() if name in self.units},
            play=self.turn_state.to_stored(),
        )

    def emit(self, code: str, /, **values: Any) -> None:
        """Emit an event that everyone sees."""
        self.events.append(make_event(f"campaign.{code}", self.state.everyone(), **values))

    def emit_private(self, side: str, code: str, /, **values: Any) -> None:
        """Emit an event for one side alone."""
        self.events.append(make_event(f"campaign.{code}", (side,), side=side, **values))

    # Units

    def _unit_at(self, kind: str, cell: Cell) -> Unit | None:
        name = self._ids_by_cell[kind].get(cell)
        return self.units[name] if name else None

    def army(self, cell: Cell) -> Unit | None:
        return self._unit_at("army", cell)

    def base(self, cell: Cell) -> Unit | None:
        return self._unit_at("base", cell)

    def armies(self, side: str | None = None) -> list[Unit]:
        """Return one side's armies, or all, in the order of their hexes."""
        armies = (self.units[name] for _cell, name in sorted(self._ids_by_cell["army"].items()))
        return [army for army in armies if side in (None, army.side)]

    def specials(self) -> list[Unit]:
        return [self.units[name] for _cell, name in sorted(self._ids_by_cell["special"].items())]

    def value(self, unit: Unit, key: str) -> Any:
        """Return a unit's own value for a field, or else its type's or the default."""
        own = unit.values.get(key)
        return KINDS[unit.kind].values(self.state, unit).get(key) if own is None else own

    def size(self, cell: Cell) -> int:
        """Return the size of the army in a hex, or 0 if there is none."""
        army = self.army(cell)
        return int(self.value(army, "size")) if army else 0

    def is_held(self, army: Unit) -> bool:
        """Return whether the army cannot move this turn, after a conquest (C21)."""
        return bool(self.value(army, "held_until") >= self.turn)

    def put(self, unit: Unit) -> Unit:
        """Add a unit, or replace the one with its id."""
        if old := self.units.get(unit.id):
            del self._ids_by_cell[old.kind][old.at]
        self.units[unit.id], self._ids_by_cell[unit.kind][unit.at] = unit, unit.id
        return unit

    def create(self, kind: str, cell: Cell, side: str, **values: Any) -> Unit:
        """Add a new unit with the first free id."""
        taken = {name.casefold() for name in self.units}
        names = (f"{side if kind == 'army' else kind}-{number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        self.trails.pop(name, None)
        self.turn_state.acted = [each for each in self.turn_state.acted if each != name]
        return self.put(Unit(name, kind, cell, side).with_values(**values))

    def remove(self, unit: Unit) -> None:
        del self.units[unit.id], self._ids_by_cell[unit.kind][unit.at]

    # Hexes

    def has_base(self, cell: Cell) -> bool:
        """Return whether the hex has a base for its owner. A white base serves any owner (C14)."""
        base = self.base(cell)
        return bool(
            base and not self.value(base, "bare") and base.side in (NO_SIDE, self.owners.get(cell))
        )

    def defences(self, cell: Cell) -> int:
        """Return the number of defences in a hex, white or not (C15)."""
        base = self.base(cell)
        return int(self.value(base, "defences") + self.value(base, "added")) if base else 0

    def is_enemy_hex(self, cell: Cell, side: str) -> bool:
        return self.owners.get(cell, side) != side

    def has_road(self, one: Cell, other: Cell) -> bool:
        """Return whether a road joins two hexes and is not cut."""
        return edge(one, other) in self.roads and not {one, other}.intersection(
            self.turn_state.cuts
        )

    def can_enter(self, cell: Cell) -> bool:
        """Return whether a hex is passable: terrain that costs more than a turn's AP is not."""
        cost = self.options.terrain_cost.get(self.state.board.terrain.get(cell, ""), 0)
        return cost <= self.options.ap

    def has_hq(self, side_id: str) -> bool:
        """Return whether a side still holds its headquarters."""
        side = self.state.side(side_id)
        return side is not None and side.hq is not None and self.owners.get(side.hq) == side_id

    def active_specials(self, side: str) -> list[Unit]:
        """Return the special hexes that the side holds and has a base in (C5)."""
        held = (special for special in self.specials() if self.owners.get(special.at) == side)
        return [special for special in held if self.has_base(special.at)]

    def special_effect(self, side: str, key: str) -> int:
        """Return the sum of one effect over the side's active special hexes."""
        return sum(
            (self.value(special, "effects") or {}).get(key, 0)
            for special in self.active_specials(side)
        )

    def ap_budget(self, side: str) -> int:
        """Return a side's AP for a turn, with those from its special hexes."""
        return self.options.ap + self.special_effect(side, "ap")

    def other_max_size_army(self, side: str, *excluded: Cell) -> Cell | None:
        """Return the hex of the side's army of size 4, unless it is one of `excluded` (C6)."""
        cells = (army.at for army in self.armies(side) if army.at not in excluded)
        return next((cell for cell in cells if self.size(cell) == MAX_ARMY_SIZE), None)

    def has_room(self, side: str, size: int, cell: Cell, *leaving: Cell) -> bool:
        """Return whether `size` more can enter a hex, ignoring the armies in `leaving` (C6)."""
        total = self.size(cell) + size
        return total < MAX_ARMY_SIZE or (
            total == MAX_ARMY_SIZE and not self.other_max_size_army(side, cell, *leaving)
        )

    # Changes

    def capture(self, cell: Cell, side: str) -> None:
        """Give a hex to a side, destroying what other sides have built there (C4)."""
        if self.owners.get(cell) == side:
            return
        self.owners[cell] = side
        self.raze(cell, spare=side)
        self.turn_state.cuts = [each for each in self.turn_state.cuts if each != cell]
        for troops in [each for each in self.turn_state.troops if each.at == cell]:
            self.turn_state.troops.remove(troops)
            self.emit_private(troops.side, "troops-lost", at=cell)

    def raze(self, cell: Cell, spare: str = NO_SIDE) -> None:
        """Remove a hex's built defences, and its base and roads unless white or `spare`'s."""
        self.drop_defences(cell)
        if (base := self.base(cell)) and base.side not in (NO_SIDE, spare):
            self.remove(base)
        for near in self.grid.neighbours(cell):
            if self.roads.get(edge(cell, near), NO_SIDE) not in (NO_SIDE, spare):
                del self.roads[edge(cell, near)]

    def drop_defences(self, cell: Cell) -> int:
        """Remove the defences that a player built, and return how many. White ones stay (C15)."""
        base, before = self.base(cell), self.defences(cell)
        if base and self.value(base, "bare"):
            self.remove(base)
        elif base and before:
            self.put(base.with_values(added=None, **({"defences": 0} if base.side else {})))
        return before - self.defences(cell)

    def shrink(self, army: Unit, by: int) -> None:
        """Reduce an army's size, and remove the army if nothing is left."""
        if (left := self.size(army.at) - by) > 0:
            self.put(army.with_values(size=left))
        else:
            self.remove(army)
            self._on_vacated(army.at)

    def _on_vacated(self, cell: Cell) -> None:
        if lost := self.drop_defences(cell):
            self.emit("defences-lost", at=cell, count=lost)

    def march(self, army: Unit, to: Cell, size: int) -> Unit:
        """Move, split or merge an army (C8, C9), capturing the hex. Return the army now there."""
        start, whole, there = army.at, size == self.size(army.at), self.army(to)
        self.capture(to, army.side)
        if whole and there is None:
            arrived = self.put(replace(army, at=to))
            self._on_vacated(start)
        else:
            self.shrink(army, size)
            if there:
                held = max(self.value(army, "held_until"), self.value(there, "held_until"))
                arrived = self.put(
                    there.with_values(size=self.size(to) + size, held_until=held or None)
                )
            else:
                arrived = self.create("army", to, army.side, size=size)
        self.trails[arrived.id] = Trail((start, to), self.turn, self.state.everyone())
        return arrived
