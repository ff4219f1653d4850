"""The rules of movement: which moves are legal, their risks, and why others are not (A7 to A13).

Previews and orders both use this module, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.lazy_numpy import NDArray, np
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.model.state_cache import cached_for_last_state
from hexwright_engine.rules.air import d20, map_edge
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, combatant_of
from hexwright_engine.rules.air.detection import known_among
from hexwright_engine.rules.air.options import Options, options_of
from hexwright_engine.rules.air.path_search import (
    BLOCKED,
    EXPOSURE_COST,
    Costs,
    Leg,
    Limits,
    PathSearch,
)
from hexwright_engine.rules.air.unit_kinds import MAX_SUBSONIC_ALTITUDE, MAX_SUBSONIC_SPEED
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, format_ranges, ngettext

OBSTACLE_TERRAIN = ("forest", "city")  # A12
UNREACHABLE = 2.0
"""The risk that marks an end as unreachable. Real risks run from 0 to 1."""


class Move(NamedTuple):
    """One legal move: its path, its new speed and the tests that it needs."""

    legs: list[Leg]
    speed: int
    """The speed after the move."""
    obstacle_leg: int | None
    """The index of the first leg at altitude 1 over forest or city."""
    fatal_leg: int | None
    """The index of the leg at which being supersonic at altitude 1 destroys the aircraft."""
    needs_speed_test: bool
    """Whether the change of speed needs a test (A10)."""

    @property
    def dice_count(self) -> int:
        """The number of dice that the move's tests roll."""
        return (self.obstacle_leg is not None) + self.needs_speed_test

    def cells(self, last_leg: int | None = None) -> tuple[Cell, ...]:
        """Return the hexes flown through, optionally only as far as `last_leg`."""
        legs = self.legs if last_leg is None else self.legs[: last_leg + 1]
        return tuple(cell for cell, _legs_there in groupby(leg.cell for leg in legs))


def reachable_speeds(plane: Aircraft, times: int) -> range:
    """Return the new speeds within `times` times the aircraft's acceleration (A10)."""
    change = times * plane.acceleration
    slowest, fastest = plane.speeds
    return range(max(slowest, plane.speed - change), min(fastest, plane.speed + change) + 1)


def speed_risk(plane: Aircraft, speed: int, options: Options) -> Message | None:
    """Return a warning if changing to this speed needs a test (A10)."""
    if speed in reachable_speeds(plane, 1):
        return None
    odds = d20.speed_test(plane).describe_odds(options)
    text = _("This change of speed stalls it unless it passes {odds}.").format(odds=odds)
    return Message(text, "A10", "risky")


def reachable_altitudes(plane: Aircraft) -> range:
    """Return the altitudes that the aircraft's acceleration and ceiling allow (A9)."""
    highest = min(plane.ceiling, plane.altitude + plane.acceleration)
    return range(max(1, plane.altitude - plane.acceleration), highest + 1)


_ordered_moves: dict[str, tuple[object, Move]] = {}
"""Each aircraft's last ordered move, paired with all that the move depends on."""


def ordered_move(state: State, plane: Aircraft, order: Order) -> Move:
    """Return the move that a `fly` order asks for. Raise IllegalOrder if it is illegal."""
    # Every view draws every ordered move, and each costs a search.
    depends_on = order, plane, state.board, options_of(state), _known_batteries(state, plane)
    known = _ordered_moves.get(plane.id)
    if known is None or known[0] != depends_on:
        moves = PossibleMoves(state, plane, order.get("speed", plane.speed), order.cells("via"))
        end = order.cell("to"), order["facing"], order.get("altitude", plane.altitude)
        known = _ordered_moves[plane.id] = depends_on, moves.best_move(*end)
    return known[1]


def _known_batteries(state: State, plane: Aircraft) -> list[tuple[Cell, tuple[int, int], int]]:
    """Return the hex, range and ceiling of each known battery that a move can come in range of."""
    near = [
        (aa, battery)
        for aa in _active_aa(state)
        if aa.enemy != plane.enemy
        for battery in aa.batteries
        if state.board.grid.distance(aa.at, plane.at) <= battery.range_limits[1] + plane.speed
    ]
    known = known_among(state, plane.side, (aa.id for aa, _battery in near)) if near else {}
    return [
        (aa.at, battery.range_limits, battery.ceiling) for aa, battery in near if aa.id in known
    ]


@cached_for_last_state
def _active_aa(state: State) -> list[GroundUnit]:
    units = (combatant_of(state, unit) for unit in state.units.values() if unit.kind == "aa")
    return [aa for aa in units if isinstance(aa, GroundUnit) and aa.is_active]


def straight_move(state: State, plane: Aircraft) -> Move:
    """Return the move of an aircraft with no order, as far as the map goes (A6)."""
    cells = map_edge.cells_ahead(state.board.grid, plane, plane.speed)
    legs = [Leg(cell, plane.altitude, plane.facing) for cell in cells]
    return assess_move(state, plane, legs, plane.speed)


def assess_move(state: State, plane: Aircraft, legs: list[Leg], speed: int) -> Move:
    """Return the move along these legs, with its hazards and tests worked out."""
    low = [index for index, leg in enumerate(legs) if leg.altitude == 1]
    fatal_leg = None
    if low and plane.supersonic:
        fatal_leg = low[0]
    elif legs[-1].altitude == 1 and speed > MAX_SUBSONIC_SPEED:
        fatal_leg = len(legs) - 1
    over = (i for i in low if i > 0 and state.board.terrain.get(legs[i].cell) in OBSTACLE_TERRAIN)
    obstacle = None if plane.supersonic else next(over, None)
    return Move(legs, speed, obstacle, fatal_leg, abs(speed - plane.speed) > plane.acceleration)


class PossibleMoves:
    """All the legal moves of one aircraft, for one new speed and one list of waypoints.

    An "end" is a hex, a facing and an altitude at which a move finishes.
    """

    def __init__(
        self, state: State, plane: Aircraft, speed: int, via: tuple[Cell, ...] = ()
    ) -> None:
        self.state, self.plane, self.speed, self.via = state, plane, speed, via
        self.grid, self.options = state.board.grid, options_of(state)
        self._check_speed()
        if len(via) > plane.speed:
            message = ngettext(
                "{count} waypoints are more than the {speed} hex that it can fly.",
                "{count} waypoints are more than the {speed} hexes that it can fly.",
                plane.speed,
            )
            raise IllegalOrder(message.format(count=len(via), speed=plane.speed), rule="A7")
        self.crash_chance = 1 - d20.terrain_test(plane).chance(self.options)

        offsets = np.arange(-plane.speed, plane.speed + 1)
        self._dq, self._dr = np.meshgrid(offsets, offsets, indexing="ij")
        q, r = self.grid.to_axial(plane.at)
        self.cells = [
            [self.grid.from_axial(q + dq, r + dr) for dr in offsets.tolist()]
            for dq in offsets.tolist()
        ]
        """The hex at each index of the arrays."""

    def _check_speed(self) -> None:
        plane, (slowest, fastest) = self.plane, self.plane.speeds
        if not slowest <= self.speed <= fastest:
            message = _("{unit} flies at speeds {slowest} to {fastest}, not {speed}.")
            message = message.format(
                unit=unit_name(self.state, plane.id),
                slowest=slowest,
                fastest=fastest,
                speed=self.speed,
            )
            raise IllegalOrder(message, rule="A10")
        if self.speed not in reachable_speeds(plane, 2):
            message = _("From speed {old} to {new} is more than twice its acceleration, {limit}.")
            message = message.format(old=plane.speed, new=self.speed, limit=plane.acceleration)
            raise IllegalOrder(message, rule="A10")

    # The cost of each hex

    @cached_property
    def _off_map(self) -> NDArray[np.bool_]:
        return np.array([[cell not in self.grid for cell in row] for row in self.cells])

    @cached_property
    def _obstacles(self) -> NDArray[np.bool_]:
        terrain = self.state.board.terrain
        return np.array(
            [[terrain.get(cell) in OBSTACLE_TERRAIN for cell in row] for row in self.cells]
        )

    @cached_property
    def _threats(self) -> list[tuple[int, NDArray[np.bool_]]]:
        """The ceiling and the hexes in range of each battery that the aircraft's side knows of."""
        q0, r0 = self.grid.to_axial(self.plane.at)
        threats = []
        for at, (nearest, farthest), ceiling in _known_batteries(self.state, self.plane):
            q, r = self.grid.to_axial(at)
            dq, dr = self._dq + q0 - q, self._dr + r0 - r
            distance = (abs(dq) + abs(dr) + abs(dq + dr)) // 2
            threats.append((ceiling, (nearest <= distance) & (distance <= farthest)))
        return threats

    def _search(self, *, careful: bool, bounded: bool = True) -> PathSearch:
        """Search all paths. `careful` avoids any crash, and `bounded` stays on the map."""
        plane = self.plane

        def cell_costs(altitude: int, flying: bool) -> Costs:
            costs = np.zeros(self._dq.shape, np.int32)
            for ceiling, covered in self._threats if flying else ():
                costs += EXPOSURE_COST * (covered & (altitude <= ceiling))
            if bounded:
                costs[self._off_map] = BLOCKED
            if careful and altitude == 1:
                if plane.supersonic:
                    costs[:] = BLOCKED
                elif self.crash_chance:
                    costs[self._obstacles] = BLOCKED
            return costs

        top = plane.ceiling if plane.supersonic else min(plane.ceiling, MAX_SUBSONIC_ALTITUDE)
        limits = Limits(range(1, top + 1), self.can_turn_sharply, self.options.climb_moves_forward)
        return PathSearch(self.grid, plane, limits, cell_costs, self.via)

    @property
    def can_turn_sharply(self) -> bool:
        """Whether the aircraft may turn two sides after a hex (A8)."""
        return self.plane.can_turn_sharply and self.speed <= MAX_SUBSONIC_SPEED

    @cached_property
    def _careful(self) -> PathSearch:
        return self._search(careful=True)

    @cached_property
    def _reckless(self) -> PathSearch:
        """The paths that may crash.

        They are searched separately, since a risk is run once a turn and does not add up like a
        cost.
        """
        if 1 in self._careful.altitudes and (self.plane.supersonic or self._obstacles.any()):
            return self._search(careful=False)
        return self._careful

    # Legal moves

    @cached_property
    def risks(self) -> dict[int, NDArray[np.float64]]:
        """The chance of crashing, for each final altitude, by facing and hex; or UNREACHABLE."""
        plane, risks = self.plane, {}
        doomed_already = plane.supersonic and plane.altitude == 1
        for altitude in self._reckless.altitudes:
            if altitude > MAX_SUBSONIC_ALTITUDE and self.speed <= MAX_SUBSONIC_SPEED:
                continue
            possible = self._reckless.ends[altitude] < BLOCKED
            risk = np.where(possible, 1.0 if plane.supersonic else self.crash_chance, UNREACHABLE)
            risk[self._careful.ends[altitude] < BLOCKED] = 0.0
            if doomed_already or (altitude == 1 and self.speed > MAX_SUBSONIC_SPEED):
                risk[possible] = 1.0
            if possible.any():
                risks[altitude] = risk
        return risks

    def facings(self, cell: Cell, altitude: int) -> dict[int, float]:
        """Return the possible final facings at a hex and altitude, each with its risk."""
        speed = self.plane.speed
        if altitude not in self.risks or self.grid.distance(self.plane.at, cell) > speed:
            return {}
        (q0, r0), (q, r) = self.grid.to_axial(self.plane.at), self.grid.to_axial(cell)
        risks = self.risks[altitude][:, q - q0 + speed, r - r0 + speed].tolist()
        return {facing: risk for facing, risk in enumerate(risks, 1) if risk < UNREACHABLE}

    def altitudes(self, cell: Cell) -> list[int]:
        """Return the altitudes at which a move can end in this hex."""
        return [altitude for altitude in self.risks if self.facings(cell, altitude)]

    def path_cost(self, cell: Cell, facing: int, altitude: int) -> int:
        """Return the cost of the best path to a possible end, in exposure to AA and in turns."""
        cost = self._careful.cost(cell, facing, altitude)
        return cost if cost is not None else self._reckless.cost(cell, facing, altitude) or 0

    def can_stay_on_map(self) -> bool:
        """Return whether any end on the map is not fatal."""
        return any((risk < 1).any() for risk in self.risks.values())

    def survivable_ends(self) -> list[tuple[Cell, int, int]]:
        """Return the hex, facing and altitude of every end that is not fatal."""
        return self._ends_where(lambda risk: risk < 1)

    def safe_ends(self) -> list[tuple[Cell, int, int]]:
        """Return the hex, facing and altitude of every end that risks no crash."""
        return self._ends_where(lambda risk: risk == 0)

    def _ends_where(
        self, is_wanted: Callable[[NDArray[np.float64]], NDArray[np.bool_]]
    ) -> list[tuple[Cell, int, int]]:
        return [
            (self.cells[q][r], facing + 1, altitude)
            for altitude, risk in self.risks.items()
            for facing, q, r in np.argwhere(is_wanted(risk)).tolist()
        ]

    def best_move(self, cell: Cell, facing: int, altitude: int) -> Move:
        """Return the move to this end that is least likely to crash, and then least exposed.

        Raise IllegalOrder if there is none.
        """
        if facing not in self.facings(cell, altitude):
            raise self.refusal(cell, facing, altitude)
        safe = self._careful.cost(cell, facing, altitude) is not None
        legs = (self._careful if safe else self._reckless).legs(cell, facing, altitude)
        return assess_move(self.state, self.plane, legs, self.speed)

    def exit_move(self) -> Move | None:
        """Return the best move off the map, cut short at the edge, or None (A16)."""
        for careful in (True, False) if self._off_map.any() else ():
            paths = self._search(careful=careful, bounded=False)
            costs = np.stack(
                [np.where(self._off_map, ends, BLOCKED) for ends in paths.ends.values()]
            )
            level, facing, q, r = map(int, np.unravel_index(costs.argmin(), costs.shape))
            if costs[level, facing, q, r] < BLOCKED:
                legs = paths.legs(self.cells[q][r], facing + 1, paths.altitudes[level])
                on_map = list(takewhile(lambda leg: leg.cell in self.grid, legs))
                return assess_move(self.state, self.plane, on_map, self.speed)
        return None

    # Refusals

    def refusal(self, cell: Cell, facing: int, altitude: int) -> IllegalOrder:
        """Return the error that says why a move cannot end in this way."""
        plane, name = self.plane, self.grid.name(cell)
        if not 1 <= facing <= 6:
            return IllegalOrder(_("A facing is 1 to {most}.").format(most=6), rule="A3")
        if refused := self.altitude_refusal(altitude):
            return refused
        if not (altitudes := self.altitudes(cell)):
            return self.hex_refusal(cell)
        if altitude in altitudes:
            message = _(
                "At {cell} and altitude {altitude}, {unit} can face {facings}, not {facing}."
            )
            facings = format_ranges(self.facings(cell, altitude))
            return IllegalOrder(
                message.format(
                    cell=name,
                    altitude=altitude,
                    unit=unit_name(self.state, plane.id),
                    facings=facings,
                    facing=facing,
                ),
                rule="A8",
            )
        message = ngettext(
            "With exactly {speed} point, {unit} can end in {cell} at altitude {altitudes}, "
            "not {altitude}.",
            "With exactly {speed} points, {unit} can end in {cell} at altitude {altitudes}, "
            "not {altitude}.",
            plane.speed,
        )
        message = message.format(
            speed=plane.speed,
            unit=unit_name(self.state, plane.id),
            cell=name,
            altitudes=format_ranges(altitudes),
            altitude=altitude,
        )
        return IllegalOrder(message, rule="A7" if altitude == plane.altitude else "A9")

    def altitude_refusal(self, altitude: int) -> IllegalOrder | None:
        """Return the error that says why a move cannot end at this altitude, if any."""
        plane = self.plane
        if not 1 <= altitude <= plane.ceiling:
            message = _("Altitude runs from 1 to {unit}'s ceiling, {ceiling}.")
            return IllegalOrder(
                message.format(unit=unit_name(self.state, plane.id), ceiling=plane.ceiling),
                rule="A9",
            )
        if altitude not in reachable_altitudes(plane):
            message = _("From altitude {old} to {new} is more than its acceleration, {limit}.")
            message = message.format(old=plane.altitude, new=altitude, limit=plane.acceleration)
            return IllegalOrder(message, rule="A9")
        if altitude > MAX_SUBSONIC_ALTITUDE and min(plane.speed, self.speed) <= MAX_SUBSONIC_SPEED:
            return IllegalOrder(
                _("Only a supersonic aircraft can be above altitude 20."), rule="A13"
            )
        return None

    def hex_refusal(self, cell: Cell) -> IllegalOrder:
        """Return the error that says why no move can end in this hex."""
        plane, distance = self.plane, self.grid.distance(self.plane.at, cell)
        facts = {
            "cell": self.grid.name(cell),
            "unit": unit_name(self.state, plane.id),
            "speed": plane.speed,
        }
        if distance > plane.speed:
            message = _("{cell} is {distance} hexes away, and at speed {speed} it flies {speed}.")
            return IllegalOrder(message.format(distance=distance, **facts), rule="A7")
        if self.via and self._direct.altitudes(cell):
            message = ngettext(
                "No legal path through {via} ends in {cell} after exactly {speed} point.",
                "No legal path through {via} ends in {cell} after exactly {speed} points.",
                plane.speed,
            )
            via = ", ".join(map(self.grid.name, self.via))
            return IllegalOrder(message.format(via=via, **facts), rule="A7")
        if not self.risks and (refused := self.altitude_refusal(plane.altitude)):
            return refused
        unbounded = self._unbounded
        if any(
            unbounded.cost(cell, f, a) is not None
            for f in range(1, 7)
            for a in self.risks or unbounded.ends
        ):
            return IllegalOrder(
                _("Every path to {cell} leaves the map.").format(**facts), rule="A16"
            )
        if cell == self.grid.ahead(plane.at, plane.facing, distance):
            message = ngettext(
                "{cell} is too near: {unit} must spend its {speed} point.",
                "{cell} is too near: {unit} must spend all {speed} points.",
                plane.speed,
            )
            return IllegalOrder(message.format(**facts), rule="A7")
        if self.can_turn_sharply:
            message = ngettext(
                "{unit} cannot turn tightly enough to end in {cell} after {speed} point: one hex "
                "straight ahead, then at most two sides for each hex.",
                "{unit} cannot turn tightly enough to end in {cell} after {speed} points: one hex"
                " straight ahead, then at most two sides for each hex.",
                plane.speed,
            )
        else:
            message = ngettext(
                "{unit} cannot turn tightly enough to end in {cell} after {speed} point: one hex "
                "straight ahead, then one side for each hex.",
                "{unit} cannot turn tightly enough to end in {cell} after {speed} points: one hex"
                " straight ahead, then one side for each hex.",
                plane.speed,
            )
        return IllegalOrder(message.format(**facts), rule="A8")

    @cached_property
    def _direct(self) -> PossibleMoves:
        return PossibleMoves(self.state, self.plane, self.speed)

    @cached_property
    def _unbounded(self) -> PathSearch:
        return self._search(careful=False, bounded=False)
