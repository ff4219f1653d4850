"""The context of one wargame order: its dice, and the changes that any order can make."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.events import make_event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import OrdersResolved
from hexwright_engine.model.state import ELIMINATED, State, Trail
from hexwright_engine.rules.wargame import secrets, victory
from hexwright_engine.rules.wargame.options import options_of
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import flag_of
from hexwright_engine.ruleset.turn_state import OrderContext


class WargameContext(OrderContext[TurnState]):
    """The state, turn state, dice and events while one order is carried out."""

    def __init__(self, state: State, dice: Dice, present: frozenset[str] = frozenset()) -> None:
        super().__init__(state, TurnState.of(state), dice)
        self.present = present
        """The viewers who can be asked. Anyone else's question takes its default answer."""
        self._position: Position | None = None

    @property
    def position(self) -> Position:
        """The position of the state as it now stands."""
        if self._position is None or self._position.state is not self.state:
            self._position = Position(self.state)
        return self._position

    def emit(self, code: str, audience: tuple[str, ...] | None = None, /, **values: Any) -> None:
        """Add a wargame's event. Unless it names an audience, everyone learns of it."""
        audience = self.state.everyone() if audience is None else audience
        self.events.append(make_event(f"wargame.{code}", audience, **values))

    @contextmanager
    def waivable(self, order: Order, units: Iterable[str] = ()) -> Iterator[None]:
        """Mark an illegal order and go on, if the game only advises or the GM allows it (W19)."""
        try:
            yield
        except IllegalOrder as error:
            if not order.get("allowed") and options_of(self.state).enforce != "advise":
                raise
            audience = secrets.witnesses(self.position, units)
            self.emit("illegal", audience, rule=error.rule or "W19", why=error.message)

    def move(self, code: str, names: Sequence[str], path: Sequence[Cell], **facts: Any) -> None:
        """Take formations along a path, with all that follows: places, trails and discoveries."""
        before, state = self.position, self.state
        side, saw = state.units[names[0]].side, secrets.witnesses(before, names)
        met = [e for near in before.ground[path[-1]] for e in before.enemies_in(near, side)]
        self.state = state.with_units(
            *(replace(state.units[n], at=path[-1], tray="") for n in names)
        )
        after = before.after_move(self.state, names)
        sees = secrets.witnesses(after, names)
        audience = tuple(who for who in sees if who in saw or len(path) == 1)
        self.emit(code, audience, units=names, path=path, **facts)
        if len(path) > 1:
            trails = dict.fromkeys(names, Trail(tuple(path), state.turn, audience))
            self.state = replace(self.state, trails={**state.trails, **trails})
        # Carried over, or a bot's turn would take time by the square of its formations.
        self._position = after.after_move(self.state, ())
        if not all(secrets.is_known(before, enemy, side) for enemy in met):
            self.events.append(OrdersResolved().to_event())
        self.reveal([*names, *(enemy.id for enemy in met)] if met else ())
        self.take_places(side, path[1:] or path)

    def reveal(self, names: Iterable[str]) -> None:
        """Bring any hidden formations among these into the open, for good (W17)."""
        for unit in [self.state.units[name] for name in names]:
            if flag_of(self.state, unit, "hidden", False):
                self.state = self.state.with_units(unit.with_values(hidden=False))
                self.emit(
                    "found", secrets.witnesses(self.position, [unit.id]), unit=unit.id, at=unit.at
                )
                self.events.append(OrdersResolved().to_event())

    def take_places(self, side: str, cells: Iterable[Cell]) -> None:
        """Give a side the hexes of places among these (W18)."""
        places = victory.place_cells(self.state)
        for cell in cells:
            if cell in places and self.state.owners.get(cell) != side:
                self.state = replace(self.state, owners={**self.state.owners, cell: side})
                self.emit("takes", side=side, at=cell)

    def put_in_tray(self, name: str, tray: str) -> None:
        trails = {unit: trail for unit, trail in self.state.trails.items() if unit != name}
        state = self.state.with_units(replace(self.state.units[name], tray=tray))
        self.state = replace(state, trails=trails)

    def eliminate(self, name: str, code: str = "eliminated") -> None:
        """Put a formation among the eliminated, and tell of it by the event with this code."""
        self.put_in_tray(name, ELIMINATED)
        self.emit(code, unit=name, at=self.state.units[name].at)

    def lose_step(self, name: str) -> None:
        """Turn a formation over, or eliminate it if it has no reduced side left (W12)."""
        if self.position.formation(name).reduced is None:
            self.eliminate(name)
        else:
            self.state = self.state.with_units(self.state.units[name].with_values(flipped=True))
            self.emit("reduced", unit=name, at=self.state.units[name].at)

    def finish(self, winners: list[str] | None) -> bool:
        """End the game if there is a result that the GM has not set aside. Return whether so."""
        if winners is None or self.turn_state.unless_set_aside(winners) is None:
            return False
        self.turn_state.winners, self.turn_state.queue = winners, []
        self.emit("over", winners=winners)
        return True
