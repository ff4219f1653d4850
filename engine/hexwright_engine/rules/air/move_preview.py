"""A flight as the window previews it."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from hexwright_engine.board.board import terrain_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.lazy_numpy import np
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Destination, Dial, Draft, MovePlan, MoveRange, Preview
from hexwright_engine.model.state import State
from hexwright_engine.rules.air import attack_preview, d20
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.move_rules import (
    UNREACHABLE,
    Move,
    PossibleMoves,
    reachable_altitudes,
    reachable_speeds,
)
from hexwright_engine.rules.air.unit_kinds import MAX_SUBSONIC_SPEED
from hexwright_engine.text import _, format_percent, format_ranges


class FlightPreview(MoveRange):
    def __init__(self, view: State, plane: Aircraft, draft: Draft) -> None:
        self._view, self._plane = view, plane
        self._wanted = draft.dials.get("altitude", plane.altitude)
        self._flight = PossibleMoves(view, plane, draft.dials.get("speed", plane.speed), draft.via)
        self._altitude_at: dict[Cell, int] = {}
        self.destinations = self._find_spots()
        self.dials = (self._altitude_dial(), self._speed_dial())

    def _find_spots(self) -> dict[Cell, Destination]:
        """Each hex at the wanted altitude, or else at the nearest one that is not fatal."""
        flight = self._flight
        if not flight.risks:
            return {}
        altitudes = sorted(flight.risks, key=lambda each: (abs(each - self._wanted), -each))
        least = np.stack([flight.risks[altitude].min(axis=0) for altitude in altitudes])
        last_resort = (least == 1) & (np.array(altitudes) != self._wanted)[:, None, None]
        choice = (2 * (least == UNREACHABLE) + last_resort).argmin(axis=0)
        spots = {}
        for q, r in np.argwhere(least.min(axis=0) < UNREACHABLE).tolist():
            cell, index = flight.cells[q][r], choice[q, r]
            self._altitude_at[cell] = altitudes[index]
            spots[cell] = Destination(float(least[index, q, r]), altitudes[index] == self._wanted)
        return spots

    def _altitude_dial(self) -> Dial:
        possible, refused = (
            reachable_altitudes(self._plane),
            self._flight.altitude_refusal(self._wanted),
        )
        remark = Message(refused.message, refused.rule or "", "risky") if refused else None
        return Dial("altitude", _("Altitude"), self._wanted, possible[0], possible[-1], remark)

    def _speed_dial(self) -> Dial:
        plane, speed, remark = self._plane, self._flight.speed, None
        if speed not in reachable_speeds(plane, 1):
            odds = d20.speed_test(plane).describe_odds(self._flight.options)
            text = _("This change of speed stalls it unless it passes {odds}.").format(odds=odds)
            remark = Message(text, "A10", "risky")
        elif speed > MAX_SUBSONIC_SPEED:
            remark = Message(_("Supersonic: one side for each hex, and never altitude 1."), "A11")
        possible = reachable_speeds(plane, 2)
        return Dial("speed", _("New speed"), speed, possible[0], possible[-1], remark)

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return self._flight.facings(cell, self._altitude_at[cell])

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        flight, plane, altitude = self._flight, self._plane, self._altitude_at[cell]
        facings = self.facings(cell)
        if facing is None:
            facing = min(facings, key=lambda f: (facings[f], flight.path_cost(cell, f, altitude)))
        course = flight.best_move(cell, facing, altitude)
        order = make_order(
            "fly",
            unit=plane.id,
            to=cell,
            facing=facing,
            altitude=None if altitude == plane.altitude else altitude,
            speed=None if flight.speed == plane.speed else flight.speed,
            via=flight.via,
        )
        values = {"facing": facing, "altitude": altitude, "speed": flight.speed}
        return MovePlan(order, course.cells(), values, facings[facing], self._remarks(course))

    def _remarks(self, course: Move) -> tuple[Message, ...]:
        end = course.legs[-1]
        possible = _("Possible here: facing {facings}; altitude {altitudes}").format(
            facings=format_ranges(self.facings(end.cell)),
            altitudes=format_ranges(self._flight.altitudes(end.cell)),
        )
        remarks = [Message(possible)]
        if end.altitude != self._wanted:
            text = _("It cannot end here at altitude {wanted}: this path ends at {altitude}.")
            remarks.append(Message(text.format(wanted=self._wanted, altitude=end.altitude), "A9"))
        if course.fatal_leg is not None:
            text = _("Fatal: supersonic at altitude 1 destroys the aircraft.")
            remarks.append(Message(text, "A11", "fatal"))
        elif course.obstacle_leg is not None:
            cell = course.legs[course.obstacle_leg].cell
            text = _("{crash} to crash: altitude 1 over {terrain} in {cell} tests {odds}.").format(
                crash=format_percent(self._flight.crash_chance),
                terrain=terrain_name(self._view.board.terrain[cell]),
                cell=self._view.board.grid.name(cell),
                odds=d20.terrain_test(self._plane).describe_odds(self._flight.options),
            )
            remarks.append(Message(text, "A12", "risky"))
        return tuple(remarks)

    @cached_property
    def _sky(self) -> AttackRules:
        return attack_preview.attack_rules_for_side(self._view, self._plane.side)

    def preview(self, plan: MovePlan) -> Preview:
        if plan.risk >= 1:
            return Preview()
        values = plan.values
        plane = replace(
            self._plane, at=plan.path[-1], facing=values["facing"], altitude=values["altitude"]
        )
        return attack_preview.preview_move_end(self._sky, plane, values["speed"])

    def why_not(self, cell: Cell) -> Message:
        refused = self._flight.hex_refusal(cell)
        return Message(refused.message, refused.rule or "")
