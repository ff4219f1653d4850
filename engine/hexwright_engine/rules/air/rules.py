"""The air game behind the rule set interface."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.game.dice import Dice
from hexwright_engine.game.display import Area, Link, Motion, Path
from hexwright_engine.game.edits import Edit
from hexwright_engine.game.events import Event
from hexwright_engine.game.orders import Order
from hexwright_engine.game.pages import Page
from hexwright_engine.game.preview import (
    Attack,
    Choice,
    Decision,
    Draft,
    Goal,
    Reach,
    Remark,
    Result,
)
from hexwright_engine.game.ruleset import Outcome, RuleSet
from hexwright_engine.game.state import Player, Role, Side, State, Unit
from hexwright_engine.rules.air import (
    deployment,
    detection,
    faults,
    gm,
    marks,
    mission,
    offers,
    orders,
    report,
    secrets,
    targets,
    turn,
    upkeep,
    waits,
)
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.flight import Flight
from hexwright_engine.rules.air.options import GM_SETTINGS, OPTIONS
from hexwright_engine.rules.air.pieces import KINDS
from hexwright_engine.rules.air.pilots import page, seats, transfer
from hexwright_engine.rules.air.play import Play
from hexwright_engine.rules.air.reach import FlightReach
from hexwright_engine.rules.air.tables import APPROACHES, FIGURES, GOALS, PILOTS, STORES
from hexwright_engine.text import N_, _

if TYPE_CHECKING:
    from hexwright_engine.game.engagements import Arena
    from hexwright_engine.game.posts.reading import Reader

_PAGES = {"pilots": N_("Pilots")}
_GM_VERBS = {form.verb for form in gm.FORMS}


class AirRules(RuleSet):
    id = "air"
    name = N_("Air combat")
    kinds = tuple(KINDS.values())
    tables = (STORES, FIGURES, GOALS, PILOTS, APPROACHES)
    pages, pages_lead = _PAGES, False
    carries = N_("Bring in the pilots of an &earlier game…")
    options = OPTIONS
    gm_settings = GM_SETTINGS
    grids = ("hex-flat", "hex-pointy")
    forms = (*orders.FORMS, *gm.FORMS, *deployment.FORMS, *seats.FORMS)
    answers = gm.ANSWERS
    has_bots = True
    aims = True
    hides_units = True

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        player = Player(_("Player {number}").format(number=1), "blue")
        return (Side("blue"), Side("red", role="enemy", control="bot")), (player,)

    def default_role(self, place: int) -> Role:
        return "enemy" if place else "player"

    def errors(self, state: State) -> Iterator[InvalidValue]:
        return faults.errors(state)

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        return faults.warnings(state)

    def mend(self, before: State, after: State) -> Outcome:
        return upkeep.mend(before, after)

    def carry(self, state: State, earlier: State) -> Edit:
        return transfer.bring(state, earlier)

    def begin(self, state: State) -> Outcome:
        return Outcome(detection.detect(state), [])

    def phase(self, view: State) -> str:
        return waits.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return waits.decisions(view)

    def apply(self, state: State, given: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        battle = Battle(state, dice, present)
        if given.verb == "done":
            turn.hand_in(battle, given["who"])
        elif given.verb in deployment.VERBS:
            deployment.take(battle, given)
        elif given.verb in seats.VERBS:
            seats.take(battle, given)
        elif given.verb in _GM_VERBS:
            gm.carry_out(battle, given)
        else:
            orders.take(battle, given)
        if given.verb not in ("gm-emp", "gm-hide", "eject"):
            return battle.outcome()
        # These can pull the ground from under other orders, as an edit can.
        mended = upkeep.mend(battle.now(), battle.now())
        return Outcome(mended.state, battle.events + mended.events)

    def reader(self) -> "Reader":
        from hexwright_engine.rules.air.posts import PilotReader

        return PilotReader()

    def arena(self) -> "Arena":
        from hexwright_engine.rules.air.arena import AirArena

        return AirArena()

    def result(self, view: State) -> Result | None:
        return report.final_report(view)

    def goals(self, view: State) -> list[Goal]:
        settled = Play.of(view).goals
        return [
            Goal(goal.side, report.goal_text(view, goal), settled.get(goal.name, "open"))
            for goal in mission.goals_of(view)
        ]

    def moves_by_rule(self, unit: Unit) -> bool:
        return unit.kind == "aircraft" or deployment.is_loose(unit)

    def reach(self, view: State, draft: Draft) -> Reach:
        if deployment.is_loose(unit := view.units[draft.unit]):
            return deployment.Placing(view, unit)
        return FlightReach(view, orders.under_control(view, Play.of(view), draft.unit), draft)

    def check_turn(self, view: State, unit: Unit) -> None:
        if not deployment.is_loose(unit):
            orders.check_turn(view, Play.of(view), unit)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return offers.choices(view, unit)

    def gm_choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        return offers.gm_choices(view, unit, cell)

    def attacks(self, view: State, unit: Unit, *, as_ordered: bool = True) -> list[Attack]:
        return targets.attacks_of(view, unit, as_ordered)

    def page(self, view: State, key: str) -> Page:
        return page.page(view)

    def facts(self, view: State, unit: Unit) -> list[Remark]:
        return marks.facts(view, unit)

    def orders(self, view: State, unit: Unit) -> list[Order]:
        return Play.of(view).orders_of(unit.id)

    def moves(self, view: State, name: str) -> list[dict[str, Any]]:
        plane = orders.under_control(view, Play.of(view), name)
        return [
            {"to": view.board.grid.name(cell), "facing": facing, "altitude": altitude}
            for cell, facing, altitude in sorted(Flight(view, plane, plane.speed).safe_ends())
        ]

    def known_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        return detection.known_units(state, viewer)

    def conceal(self, state: State, view: State) -> State:
        return secrets.conceal(state, view)

    def paths(self, view: State) -> list[Path]:
        return marks.paths(view)

    def links(self, view: State) -> list[Link]:
        return marks.links(view)

    def areas(self, view: State) -> list[Area]:
        return marks.areas(view)

    def motion(self, happened: Event, view: State) -> Motion | None:
        return marks.motion(happened)

    def tell(self, happened: Event, view: State) -> str:
        return report.tell(happened, view)
