"""The preview of an aircraft's move."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from hexwright_engine.board.board import terrain_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.lazy_numpy import np
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import (
    Armament,
    Destination,
    Dial,
    Draft,
    MovePlan,
    MoveRange,
    Preview,
)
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
    speed_risk,
)
from hexwright_engine.rules.air.orders import AttackPosition
from hexwright_engine.rules.air.unit_kinds import MAX_SUBSONIC_SPEED
from hexwright_engine.text import _, format_percent, format_ranges


class FlightPreview(MoveRange):
    """Where an aircraft can fly, for the altitude, speed and waypoints of a draft."""

    def __init__(self, view: State, plane: Aircraft, draft: Draft) -> None:
        self._view, self._plane = view, plane
        self._wanted = draft.dials.get("altitude", plane.altitude)
        self._moves = PossibleMoves(view, plane, draft.dials.get("speed", plane.speed), draft.via)
        self._altitude_at: dict[Cell, int] = {}
        self.destinations = self._find_destinations()
        self.dials = (self._altitude_dial(), self._speed_dial())

    def _find_destinations(self) -> dict[Cell, Destination]:
        """Return each reachable hex, at the wanted altitude or the nearest that is not fatal."""
        moves = self._moves
        if not moves.risks:
            return {}
        altitudes = sorted(moves.risks, key=lambda each: (abs(each - self._wanted), -each))
        least = np.stack([moves.risks[altitude].min(axis=0) for altitude in altitudes])
        last_resort = (least == 1) & (np.array(altitudes) != self._wanted)[:, None, None]
        # The first altitude that is survivable or wanted; else the first that is fatal.
        choice = (2 * (least == UNREACHABLE) + last_resort).argmin(axis=0)
        destinations = {}
        for q, r in np.argwhere(least.min(axis=0) < UNREACHABLE).tolist():
            cell, index = moves.cells[q][r], choice[q, r]
            self._altitude_at[cell] = altitudes[index]
            destinations[cell] = Destination(
                float(least[index, q, r]), altitudes[index] == self._wanted
            )
        return destinations

    def _altitude_dial(self) -> Dial:
        possible = reachable_altitudes(self._plane)
        refused = self._moves.altitude_refusal(self._wanted)
        message = Message.from_error(refused) if refused else None
        return Dial("altitude", _("Altitude"), self._wanted, possible[0], possible[-1], message)

    def _speed_dial(self) -> Dial:
        plane, speed = self._plane, self._moves.speed
        message = speed_risk(plane, speed, self._moves.options)
        if not message and speed > MAX_SUBSONIC_SPEED:
            message = Message(_("Supersonic: one side for each hex, and never altitude 1."), "A11")
        possible = reachable_speeds(plane, 2)
        return Dial("speed", _("New speed"), speed, possible[0], possible[-1], message)

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return self._moves.facings(cell, self._altitude_at[cell])

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        moves, plane, altitude = self._moves, self._plane, self._altitude_at[cell]
        facings = self.facings(cell)
        if facing is None:
            facing = min(facings, key=lambda f: (facings[f], moves.path_cost(cell, f, altitude)))
        move = moves.best_move(cell, facing, altitude)
        order = make_order(
            "fly",
            unit=plane.id,
            to=cell,
            facing=facing,
            altitude=None if altitude == plane.altitude else altitude,
            speed=None if moves.speed == plane.speed else moves.speed,
            via=moves.via,
        )
        values = {"facing": facing, "altitude": altitude, "speed": moves.speed}
        return MovePlan(order, move.cells(), values, facings[facing], self._messages(move))

    def _messages(self, move: Move) -> tuple[Message, ...]:
        end = move.legs[-1]
        possible = _("Possible here: facing {facings}; altitude {altitudes}").format(
            facings=format_ranges(self.facings(end.cell)),
            altitudes=format_ranges(self._moves.altitudes(end.cell)),
        )
        messages = [Message(possible)]
        if end.altitude != self._wanted:
            text = _("It cannot end here at altitude {wanted}: this path ends at {altitude}.")
            messages.append(Message(text.format(wanted=self._wanted, altitude=end.altitude), "A9"))
        if move.fatal_leg is not None:
            text = _("Fatal: supersonic at altitude 1 destroys the aircraft.")
            messages.append(Message(text, "A11", "fatal"))
        elif move.obstacle_leg is not None:
            cell = move.legs[move.obstacle_leg].cell
            text = _("{crash} to crash: altitude 1 over {terrain} in {cell} tests {odds}.").format(
                crash=format_percent(self._moves.crash_chance),
                terrain=terrain_name(self._view.board.terrain[cell]),
                cell=self._view.board.grid.name(cell),
                odds=d20.terrain_test(self._plane).describe_odds(self._moves.options),
            )
            messages.append(Message(text, "A12", "risky"))
        return tuple(messages)

    @cached_property
    def _attack_rules(self) -> AttackRules:
        return attack_preview.attack_rules_for_side(self._view, self._plane.side)

    def _plane_after(self, plan: MovePlan) -> Aircraft:
        facing, altitude = plan.values["facing"], plan.values["altitude"]
        return replace(self._plane, at=plan.path[-1], facing=facing, altitude=altitude)

    def preview(self, plan: MovePlan) -> Preview:
        if plan.risk >= 1:
            return Preview()
        plane = self._plane_after(plan)
        return attack_preview.preview_move_end(self._attack_rules, plane, plan.values["speed"])

    def armament(self, plan: MovePlan) -> Armament:
        if plan.risk >= 1:
            return Armament()
        position = AttackPosition(self._plane_after(plan))
        return Armament(
            tuple(attack_preview.attacks_from(self._attack_rules, position)),
            tuple(attack_preview.ranges_from(self._attack_rules, position)),
        )

    def why_not(self, cell: Cell) -> Message:
        refused = self._moves.hex_refusal(cell)
        return Message(refused.message, refused.rule or "")
