"""The air game behind the rule set interface."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Area, Link, Motion, Path
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.overviews import Overview
from hexwright_engine.model.preview import (
    Attack,
    Choice,
    Decision,
    Draft,
    Goal,
    Message,
    MoveRange,
    Result,
)
from hexwright_engine.model.state import Player, Role, Side, State, Unit
from hexwright_engine.rules.air import (
    attack_preview,
    choices,
    decisions,
    deployment,
    detection,
    event_text,
    gm_orders,
    goals,
    orders,
    overlays,
    reconcile,
    secrets,
    turn,
    validation,
)
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.move_preview import FlightPreview
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.rules.air.options import GM_SETTINGS, OPTIONS
from hexwright_engine.rules.air.pilots import assignment, overview, transfer
from hexwright_engine.rules.air.tables import APPROACHES, FIGURES, GOALS, PILOTS, STORES
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.ruleset.edits import Edit
from hexwright_engine.text import N_, _

if TYPE_CHECKING:
    from hexwright_engine.posts.reader import PostReader
    from hexwright_engine.ruleset.engagements import Arena

_PAGES = {"pilots": N_("Pilots")}
_GM_VERBS = {form.verb for form in gm_orders.FORMS}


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
    forms = (*orders.FORMS, *gm_orders.FORMS, *deployment.FORMS, *assignment.FORMS)
    answers = gm_orders.ANSWER_VERBS
    has_bots = True
    aims = True
    hides_units = True

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        player = Player(_("Player {number}").format(number=1), "blue")
        return (Side("blue"), Side("red", role="enemy", control="bot")), (player,)

    def default_role(self, place: int) -> Role:
        return "enemy" if place else "player"

    def errors(self, state: State) -> Iterator[InvalidValue]:
        return validation.errors(state)

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        return validation.warnings(state)

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        return reconcile.reconcile_edit(before, after)

    def carry(self, state: State, earlier: State) -> Edit:
        return transfer.import_pilots(state, earlier)

    def begin(self, state: State) -> Outcome:
        return Outcome(detection.update_contacts(state), [])

    def phase(self, view: State) -> str:
        return decisions.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return decisions.decisions(view)

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        battle = AirContext(state, dice, present)
        if order.verb == "done":
            turn.hand_in(battle, order["who"])
        elif order.verb in deployment.VERBS:
            deployment.apply_order(battle, order)
        elif order.verb in assignment.VERBS:
            assignment.apply_order(battle, order)
        elif order.verb in _GM_VERBS:
            gm_orders.apply_order(battle, order)
        else:
            orders.apply_order(battle, order)
        if order.verb not in ("gm-emp", "gm-hide", "eject"):
            return battle.outcome()
        # These can pull the ground from under other orders, as an edit can.
        mended = reconcile.reconcile_edit(battle.current_state(), battle.current_state())
        return Outcome(mended.state, battle.events + mended.events)

    def reader(self) -> "PostReader":
        from hexwright_engine.rules.air.posts import AirPostReader

        return AirPostReader()

    def arena(self) -> "Arena":
        from hexwright_engine.rules.air.arena import AirArena

        return AirArena()

    def result(self, view: State) -> Result | None:
        return event_text.final_report(view)

    def goals(self, view: State) -> list[Goal]:
        settled = TurnState.of(view).goals
        return [
            Goal(goal.side, event_text.goal_text(view, goal), settled.get(goal.name, "open"))
            for goal in goals.goals_of(view)
        ]

    def moves_by_rule(self, unit: Unit) -> bool:
        return unit.kind == "aircraft" or deployment.is_placeable(unit)

    def reach(self, view: State, draft: Draft) -> MoveRange:
        if deployment.is_placeable(unit := view.units[draft.unit]):
            return deployment.AAPlacement(view, unit)
        return FlightPreview(
            view, orders.require_movable(view, TurnState.of(view), draft.unit), draft
        )

    def check_turn(self, view: State, unit: Unit) -> None:
        if not deployment.is_placeable(unit):
            orders.check_turn(view, TurnState.of(view), unit)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return choices.unit_choices(view, unit)

    def gm_choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        return choices.gm_choices(view, unit, cell)

    def attacks(self, view: State, unit: Unit, *, as_ordered: bool = True) -> list[Attack]:
        return attack_preview.attacks_of(view, unit, as_ordered)

    def page(self, view: State, key: str) -> Overview:
        return overview.pilots_overview(view)

    def unit_facts(self, view: State, unit: Unit) -> list[Message]:
        return overlays.unit_facts(view, unit)

    def orders(self, view: State, unit: Unit) -> list[Order]:
        return TurnState.of(view).orders_of(unit.id)

    def moves(self, view: State, name: str) -> list[dict[str, Any]]:
        plane = orders.require_movable(view, TurnState.of(view), name)
        return [
            {"to": view.board.grid.name(cell), "facing": facing, "altitude": altitude}
            for cell, facing, altitude in sorted(
                PossibleMoves(view, plane, plane.speed).survivable_ends()
            )
        ]

    def visible_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        return detection.known_units(state, viewer)

    def conceal(self, state: State, view: State) -> State:
        return secrets.conceal(state, view)

    def paths(self, view: State) -> list[Path]:
        return overlays.paths(view)

    def links(self, view: State) -> list[Link]:
        return overlays.links(view)

    def areas(self, view: State) -> list[Area]:
        return overlays.areas(view)

    def motion(self, event: Event, view: State) -> Motion | None:
        return overlays.motion(event)

    def describe_event(self, event: Event, view: State) -> str:
        return event_text.describe_event(event, view)
