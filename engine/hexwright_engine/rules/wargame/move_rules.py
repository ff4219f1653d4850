"""Where a formation or a stack can move, at what cost, and why not elsewhere (W2 to W8, W16)."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from operator import le
from typing import NamedTuple

from hexwright_engine.board.board import terrain_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.rules.wargame.combat_table import TOLERANCE
from hexwright_engine.rules.wargame.ground import Step
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.supply import strengths_of
from hexwright_engine.rules.wargame.unit_kinds import Formation, number_text
from hexwright_engine.text import N_, _

Costs = tuple[float, ...]
"""What a way has cost each class of formation in a stack, the slowest first."""

_ZONE_REFUSALS = {
    "stop": N_(
        "An enemy's zone of control is in the way to {cell}. Entering one ends a move, and "
        "a move that starts in one cannot step straight into another."
    ),
    "fluid": N_("An enemy's zone of control is in the way to {cell}. Entering one ends a move."),
    "locked": N_("An enemy's zone of control is in the way to {cell}. Entering one ends a move."),
    "cost": N_("{cell} is too far, since each step out of an enemy's zone of control costs more."),
}
_EXPLAINED_EXCESS = 12
"""How far beyond a formation's movement a refusal still says what the way would cost."""


class Route(NamedTuple):
    """The cheapest way to a hex."""

    cost: float
    path: tuple[Cell, ...]
    """Its hexes, both ends included."""


def is_locked(position: Position, formation: Formation) -> bool:
    """Return whether a formation on the map is in a zone that only combat frees it from (W7)."""
    is_locking = position.options.zones == "locked"
    return is_locking and position.in_enemy_zone(formation.at, formation.side)


class Mover:
    """One formation, or several in one hex that move together."""

    def __init__(self, position: Position, names: Sequence[str], turn: int | None = None) -> None:
        """`turn` is the one whose weather counts, if not the present one."""
        self.position = position
        self.units = [position.on_map(name) for name in dict.fromkeys(names)]
        self.start, self.side = self.units[0].at, self.units[0].side
        if any((each.at, each.side) != (self.start, self.side) for each in self.units):
            raise IllegalOrder(_("Only one side's units in one hex move together."), rule="W6")
        limits: dict[str, float] = {}
        movements = [(strengths_of(position, e, turn).movement, e.unit_class) for e in self.units]
        for movement, unit_class in sorted(movements):
            limits.setdefault(unit_class, movement)
        self._classes, self._limits = tuple(limits), tuple(limits.values())
        self.movement = self._limits[0]

    def routes(self, via: Sequence[Cell] = ()) -> dict[Cell, Route]:
        """Return the cheapest way through the waypoints to each hex where the move can end."""
        position = self.position
        fits_alone = sum(each.size for each in self.units) <= position.options.stacking + TOLERANCE
        return {
            cell: route
            for cell, route in self._search(via).items()
            if (position.has_room(cell, self.units) if cell in position.stacks else fits_alone)
        }

    def routes_ignoring_stacks(self) -> dict[Cell, Route]:
        """Return the cheapest way to each hex, whether or not there is room in it."""
        return self._search(())

    def _step_cost(self, step: Step, unit_class: str) -> float:
        options = self.position.options
        if step.road:
            return options.road_cost
        terrain = step.terrain
        cost = terrain.class_cost.get(unit_class, terrain.cost) if terrain else options.open_cost
        return cost + step.hexside_cost

    def _steps(
        self, cell: Cell, spent: Costs, is_first: bool, waived: str, settled: set[Cell]
    ) -> Iterator[tuple[Cell, Costs, bool]]:
        """Yield each step from a hex: where to, the costs after it, and whether the move ends."""
        position, side, options = self.position, self.side, self.position.options
        zones = "none" if waived == "W7" else options.zones
        in_zone = zones != "none" and position.in_enemy_zone(cell, side)
        if in_zone and zones == "locked":
            return
        extra = options.zone_cost if in_zone and zones == "cost" else 0
        spare = TOLERANCE + (_EXPLAINED_EXCESS if waived == "W6" else 0)
        limits = [limit + spare for limit in self._limits]
        for near, step in position.ground[cell].items():
            if near in settled or (step.barred_by_terrain and waived != "W2"):
                continue
            takes_all = step.takes_all and waived != "W3"
            if (step.barred_by_hexside and waived != "W3") or (takes_all and not is_first):
                continue
            if near in position.stacks and position.enemies_in(near, side):
                continue
            costs = (
                self._limits
                if takes_all
                else tuple(
                    round(so_far + extra + self._step_cost(step, unit_class), 9)
                    for so_far, unit_class in zip(spent, self._classes, strict=True)
                )
            )
            is_too_dear = not all(map(le, costs, limits))
            if is_too_dear and not (is_first and options.one_hex_always):
                continue
            enters_zone = zones not in ("none", "cost") and position.in_enemy_zone(near, side)
            if enters_zone and in_zone and zones == "stop":
                continue
            stops = step.stops and waived != "W2"
            yield near, costs, enters_zone or takes_all or is_too_dear or stops

    def _search(self, via: Sequence[Cell], waived: str = "") -> dict[Cell, Route]:
        """Return the cheapest way to each hex, whatever the stacking and any `waived` rule.

        Each class in a stack pays its own costs, so a hex is left again by any way that is cheaper
        for one of them. `PathSearch` keeps only one way to a hex.
        """
        if any(each.printed.movement == 0 for each in self.units):
            return {}
        routes: dict[Cell, Route] = {}
        # The costs with which each hex has been left, by the number of waypoints passed.
        left_with: dict[tuple[Cell, int], list[Costs]] = {}
        # An entry is the costs, the steps, the path, the waypoints passed, and whether it ends.
        queue: list[tuple[Costs, int, tuple[Cell, ...], int, bool]]
        queue = [((0,) * len(self._classes), 0, (self.start,), 0, False)]
        settled: set[Cell] = set()  # With one class and no waypoints, no way back is cheaper.
        while queue:
            spent, length, path, passed, has_ended = heappop(queue)
            cell = path[-1]
            while passed < len(via) and via[passed] == cell:
                passed += 1
            if passed == len(via) and cell != self.start and cell not in routes:
                routes[cell] = Route(spent[0], path)
            earlier = left_with.setdefault((cell, passed), [])
            if has_ended or any(all(map(le, each, spent)) for each in earlier):
                continue
            earlier.append(spent)
            if len(spent) == 1 and not via:
                settled.add(cell)
            for near, costs, ends in self._steps(cell, spent, not length, waived, settled):
                if len(spent) > 1 or not left_with.get((near, passed)) or near in via:
                    heappush(queue, (costs, length + 1, (*path, near), passed, ends))
        return routes

    def refusal(self, cell: Cell, via: Sequence[Cell] = ()) -> IllegalOrder:
        """Return why the move cannot end in a hex that `routes` does not have."""
        message, rule, more = self._cause(cell, via)
        names = {
            "unit": self.position.name(self.units[0].id),
            "cell": self.position.grid.name(cell),
        }
        return IllegalOrder(message.format(**{**names, **more}), rule=rule)

    def _cause(self, cell: Cell, via: Sequence[Cell]) -> tuple[str, str, dict[str, str]]:
        """Return a refusal's message, its rule, and any more values for the message.

        The rule to blame is found by searching again with each of them waived in turn.
        """
        position, options = self.position, self.position.options
        if cell == self.start:
            return _("{unit} is already in {cell}."), "W6", {}
        for each in (*via, cell):
            if position.enemies_in(each, self.side):
                return _("An enemy is in {cell}."), "W6", {"cell": position.grid.name(each)}
        if is_locked(position, self.units[0]):
            return _("{unit} is in an enemy's zone of control, and cannot move."), "W7", {}
        if cell in self._search(via):
            return stacking_text(), "W8", {"limit": number_text(options.stacking)}
        terrain = position.state.board.terrain_at(cell)
        if (
            terrain
            and not terrain.passable
            and not any(s.road for s in position.ground[cell].values())
        ):
            name = terrain_name(position.state.board.terrain[cell])
            return _("{cell} is {terrain}, which cannot be entered."), "W2", {"terrain": name}
        if cell in self._search(via, "W7"):
            return _(_ZONE_REFUSALS[options.zones]), "W7", {}
        if cell in self._search(via, "W3"):
            return (
                _("A hexside in the way to {cell} cannot be crossed, or only as a whole move."),
                "W3",
                {},
            )
        if cell in self._search(via, "W2"):
            return _("Terrain in the way to {cell} ends a move, or cannot be entered."), "W2", {}
        more = {"movement": number_text(self.movement)}
        if (route := self._search(via, "W6").get(cell)) and route.cost > self.movement:
            message = _("The way to {cell} costs {cost}, and the movement is only {movement}.")
            return message, "W6", {**more, "cost": number_text(route.cost)}
        return _("{cell} is out of reach with a movement of {movement}."), "W6", more


def stacking_text() -> str:
    """Return the message, not yet filled in, that refuses too large a stack (W8)."""
    return _("The stack in {cell} would be over the limit of {limit}.")


def entry_refusal(position: Position, formation: Formation, cell: Cell) -> IllegalOrder | None:
    """Return why a reinforcement cannot enter at a hex once it has arrived, if it cannot (W16)."""
    name = position.grid.name
    if cell not in formation.entry:
        message = _("{unit} enters at: {cells}.")
        cells = ", ".join(map(name, formation.entry))
        return IllegalOrder(
            message.format(unit=position.name(formation.id), cells=cells), rule="W16"
        )
    if position.enemies_in(cell, formation.side):
        return IllegalOrder(_("An enemy is in {cell}.").format(cell=name(cell)), rule="W6")
    if not position.has_room(cell, [formation]):
        limit = number_text(position.options.stacking)
        return IllegalOrder(stacking_text().format(cell=name(cell), limit=limit), rule="W8")
    return None
