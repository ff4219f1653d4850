"""The air game behind the rule set interface."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.game.dice import Dice
from hexwright_engine.game.display import Path
from hexwright_engine.game.events import Event, event
from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.preview import Choice, Decision, Draft, Reach, Remark
from hexwright_engine.game.ruleset import Outcome, RuleSet
from hexwright_engine.game.state import GM, ROLES, Player, Role, Side, State, Unit
from hexwright_engine.rules.air import detection, orders, report, secrets, sums, turn
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.flight import Flight, course_of
from hexwright_engine.rules.air.forces import Aircraft, aircraft_of, forces_of
from hexwright_engine.rules.air.options import OPTIONS, options_of
from hexwright_engine.rules.air.pieces import KINDS, STORES, role_of
from hexwright_engine.rules.air.play import Play, acting_group, awaited
from hexwright_engine.rules.air.reach import FlightReach
from hexwright_engine.text import N_, _, natural


class AirRules(RuleSet):
    id = "air"
    name = N_("Air combat")
    kinds = tuple(KINDS.values())
    tables = (STORES,)
    options = OPTIONS
    grids = ("hex-flat", "hex-pointy")
    forms = orders.FORMS

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        player = Player(_("Player {number}").format(number=1), "blue")
        return (Side("blue"), Side("red", role="enemy")), (player,)

    def default_role(self, place: int) -> Role:
        return "enemy" if place else "player"

    def errors(self, state: State) -> Iterator[InvalidValue]:
        if options_of(state).sector not in (60, 120):
            yield InvalidValue(_("The sector is 60 or 120."), "options", "sector", rule="A18")
        try:
            Play.of(state)
        except msgspec.ValidationError as error:
            message = _("This is not a game of these rules: {cause}").format(cause=error)
            yield InvalidValue(message, "game", "play")

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        for plane in forces_of(state):
            if not isinstance(plane, Aircraft):
                continue
            if plane.supersonic and plane.altitude == 1:
                message = _("{unit} is supersonic at altitude 1, and will break up.")
                yield InvalidValue(message.format(unit=plane.id), "units", plane.id, rule="A11")
            points = plane.hardpoints * (
                2 if role_of(state, state.units[plane.id]) == "player" else 1
            )
            if (count := sum(plane.stores.values())) > points:
                message = _("{unit} carries {count} stores on {points} hardpoints.")
                message = message.format(unit=plane.id, count=count, points=points)
                yield InvalidValue(message, "units", plane.id, "stores", rule="A1")

    def mend(self, before: State, after: State) -> Outcome:
        play, events = Play.of(after), []
        for name, given in list(play.moves.items()):
            side = before.units[name].side
            # An order is its side's secret, so it does not change sides with the aircraft.
            if not (orders.still_stands(after, name, given) and after.units[name].side == side):
                del play.moves[name]
                events.append(event("air.dropped", (side,), unit=name))
        return Outcome(replace(after, play=play.stored()) if events else after, events)

    def begin(self, state: State) -> Outcome:
        return Outcome(detection.detect(state), [])

    def phase(self, view: State) -> str:
        group = ROLES[acting_group(view, Play.of(view))]
        return _("{group}: orders").format(group=_(group))

    def decisions(self, view: State) -> list[Decision]:
        play, decisions = Play.of(view), []
        planes = [force for force in forces_of(view) if isinstance(force, Aircraft)]
        for side in awaited(view, play):
            owed = [p.id for p in planes if p.side == side.id and p.id not in play.moves]
            hand_in = Choice(
                _("Hand in for {side}").format(side=side.title),
                order("done", who=side.id),
                Remark(_("An aircraft with no order flies straight on."), "A6"),
            )
            prompt = _("Click an aircraft to fly it.")
            decisions.append(
                Decision(side.id, prompt, (hand_in,), tuple(sorted(owed, key=natural)))
            )
        run = Choice(_("Play on"), order("done", who=GM))
        return decisions or [Decision(GM, _("The game runs this group."), (run,))]

    def apply(self, state: State, given: Order, dice: Dice) -> Outcome:
        battle = Battle(state, dice)
        if given.verb == "done":
            turn.hand_in(battle, given["who"])
        else:
            orders.take(state, battle.play, given)
        return battle.outcome()

    def moves_by_rule(self, unit: Unit) -> bool:
        return unit.kind == "aircraft"

    def reach(self, view: State, draft: Draft) -> Reach:
        return FlightReach(view, orders.under_control(view, draft.unit), draft)

    def check_turn(self, view: State, unit: Unit) -> None:
        orders.check_turn(view, unit)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        if unit.kind != "aircraft" or (plane := aircraft_of(view, unit.id)).destroyed:
            return []
        choices = []
        if unit.id in Play.of(view).moves:
            choices.append(Choice(_("Cancel the order"), order("cancel", unit=unit.id)))
        elif plane.stalled:
            odds = Remark(sums.stall_test(plane).odds(options_of(view)), "A15")
            choices.append(Choice(_("Try to recover"), order("recover", unit=unit.id), odds))
        elif orders.must_leave(view, plane):
            why = Remark(_("It cannot avoid the edge."), "A16")
            choices.append(Choice(_("Leave and turn back"), order("leave", unit=unit.id), why))
        return choices

    def moves(self, view: State, name: str) -> list[dict[str, Any]]:
        plane = orders.under_control(view, name)
        return [
            {"to": view.board.grid.name(cell), "facing": facing, "altitude": altitude}
            for cell, facing, altitude in sorted(Flight(view, plane, plane.speed).safe_ends())
        ]

    def known_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        return detection.known_units(state, viewer)

    def conceal(self, state: State, view: State) -> State:
        return secrets.conceal(state, view)

    def paths(self, view: State) -> list[Path]:
        paths = []
        for name, given in sorted(Play.of(view).moves.items()):
            if given.verb == "fly":
                course = course_of(view, aircraft_of(view, name), given)
                look = KINDS["aircraft"].counter(view, view.units[name]).look
                ghost = replace(look, facing=given["facing"])
                paths.append(Path(course.cells(), look.colour, True, ghost, _("Ordered move")))
        return paths

    def tell(self, happened: Event, view: State) -> str:
        return report.tell(happened, view)
