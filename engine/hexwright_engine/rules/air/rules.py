"""The air game behind the rule set interface."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Display, Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.results import Result
from hexwright_engine.model.state import Player, Side, State
from hexwright_engine.rules.air import (
    capabilities,
    decisions,
    deployment,
    detection,
    event_text,
    gm_orders,
    orders,
    overlays,
    reconcile,
    secrets,
    turn,
    validation,
)
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.editing import AirEditing
from hexwright_engine.rules.air.final_report import final_report
from hexwright_engine.rules.air.options import OPTIONS
from hexwright_engine.rules.air.order_text import AirOrderWording
from hexwright_engine.rules.air.pilots import assignment
from hexwright_engine.rules.air.setup import AirSetup
from hexwright_engine.rules.air.tables import APPROACHES, FIGURES, GOALS, PILOTS, STORES
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.capabilities import Bots
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.text import N_, _

if TYPE_CHECKING:
    from hexwright_engine.posts.reader import PostReader
    from hexwright_engine.ruleset.engagements import Arena

_GM_VERBS = {form.verb for form in gm_orders.FORMS}


class AirRules(RuleSet):
    """Air combat's core: its turn, its secrets and its events."""

    id = "air"
    name = N_("Air combat")
    kinds = tuple(KINDS.values())
    tables = (STORES, FIGURES, GOALS, PILOTS, APPROACHES)
    options = OPTIONS
    grids = ("hex-flat", "hex-pointy")
    forms = (*orders.FORMS, *gm_orders.FORMS, *deployment.FORMS, *assignment.FORMS)
    default_roles = ("player", "enemy")
    alert_events = ("air.dropped", "air.attack-dropped")

    order_wording = AirOrderWording()
    unit_editing = AirEditing()
    unit_actions = capabilities.AirUnitActions()
    gm_actions = capabilities.AirGmActions()
    setup = AirSetup()
    movement = capabilities.AirMovement()
    combat = capabilities.AirCombat()
    detection = capabilities.AirDetection()
    goals = capabilities.AirGoals()
    reports = capabilities.AirReports()
    overviews = capabilities.PilotOverviews()
    bots = Bots()
    carry_over = capabilities.PilotCarryOver()

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        player = Player(_("Player {number}").format(number=1), "blue")
        return (Side("blue"), Side("red", role="enemy", control="bot")), (player,)

    def errors(self, state: State) -> Iterator[InvalidValue]:
        return validation.errors(state)

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        return validation.warnings(state)

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        return reconcile.reconcile_edit(before, after)

    def begin(self, state: State) -> Outcome:
        return Outcome(detection.update_contacts(state), [])

    def phase(self, view: State) -> str:
        return decisions.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return decisions.decisions(view)

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        context = AirContext(state, dice, present)
        if order.verb == "done":
            turn.hand_in(context, order["who"])
        elif order.verb in deployment.VERBS:
            deployment.apply_order(context, order)
        elif order.verb in assignment.VERBS:
            assignment.apply_order(context, order)
        elif order.verb in _GM_VERBS:
            gm_orders.apply_order(context, order)
        else:
            orders.apply_order(context, order)
        if order.verb not in ("gm-emp", "gm-hide", "eject"):
            return context.outcome()
        # These can make waiting orders illegal, as an edit can.
        reconciled = reconcile.reconcile_edit(context.current_state(), context.current_state())
        return Outcome(reconciled.state, context.events + reconciled.events)

    def post_reader(self) -> "PostReader":
        from hexwright_engine.rules.air.posts.reader import AirPostReader

        return AirPostReader()

    def arena(self) -> "Arena":
        from hexwright_engine.rules.air.arena import AirArena

        return AirArena()

    def result(self, view: State) -> Result | None:
        return final_report(view)

    def resume(self, state: State, dice: Dice, present: frozenset[str]) -> Outcome:
        context = AirContext(state, dice, present)
        turn.resume(context)
        return context.outcome()

    def make_view(self, state: State, view: State) -> State:
        return secrets.make_view(state, view)

    def overlays(self, view: State) -> Display:
        return Display(
            paths=(*overlays.routes(view), *overlays.paths(view)),
            links=tuple(overlays.links(view)),
            areas=tuple(overlays.areas(view)),
        )

    def motion(self, event: Event, view: State) -> Motion | None:
        return overlays.motion(event)

    def describe_event(self, event: Event, view: State) -> str:
        return event_text.describe_event(event, view)
