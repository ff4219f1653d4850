"""The wargame behind the rule set interface."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Display, Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.play_aids import TurnBox
from hexwright_engine.model.results import Result
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame import (
    capabilities,
    decisions,
    event_text,
    orders,
    overlays,
    reconcile,
    secrets,
    standings,
    turn,
    turn_track,
    validation,
)
from hexwright_engine.rules.wargame.adoption import FormationsFromCounters
from hexwright_engine.rules.wargame.context import WargameContext
from hexwright_engine.rules.wargame.options import OPTIONS
from hexwright_engine.rules.wargame.setup import WargameEditing, WargameSetup
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.text import N_

if TYPE_CHECKING:
    from hexwright_engine.posts.reader import PostReader


class WargameRules(RuleSet):
    """The wargame's core: its phases and its events."""

    id = "wargame"
    name = N_("Wargame")
    since = 2
    kinds = (FORMATION,)
    tables = secrets.TABLES
    options = OPTIONS
    grids = ("hex-flat", "hex-pointy")
    forms = orders.FORMS

    unit_actions = capabilities.FormationActions()
    unit_editing = WargameEditing()
    gm_actions = capabilities.WargameGmActions()
    adoption = FormationsFromCounters()
    setup = WargameSetup()
    movement = capabilities.FormationMovement()
    combat = odds = capabilities.FormationCombat()
    detection = capabilities.Fog()
    supply = capabilities.WargameSupply()
    goals = capabilities.WargameGoals()
    overviews = capabilities.WargameOverviews()
    reports = capabilities.WargameReports()
    bots = capabilities.WargameBots()
    open_modifiers = has_stacks = True

    def errors(self, state: State) -> Iterator[InvalidValue]:
        return validation.errors(state)

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        return validation.warnings(state)

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        return reconcile.reconcile_edit(before, after)

    def begin(self, state: State) -> Outcome:
        context = WargameContext(state, Dice(0))  # Nothing here rolls.
        turn.begin(context)
        return context.outcome()

    def phase(self, view: State) -> str:
        return decisions.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return decisions.decisions(view)

    def chooser_of(self, order: Order, view: State) -> str | None:
        return turn.chooser_of(order, view)

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        context = WargameContext(state, dice, present)
        turn.apply(context, order)
        return context.outcome()

    def result(self, view: State) -> Result | None:
        return standings.result(view)

    def resume(self, state: State, dice: Dice, present: frozenset[str]) -> Outcome:
        context = WargameContext(state, dice, present)
        turn.resume(context)
        return context.outcome()

    def post_reader(self) -> "PostReader":
        from hexwright_engine.rules.wargame.posts import WargamePostReader

        return WargamePostReader()

    def make_view(self, state: State, view: State) -> State:
        return secrets.make_view(state, view)

    def overlays(self, view: State) -> Display:
        return overlays.overlays(view)

    def turn_track(self, view: State) -> list[TurnBox]:
        return turn_track.boxes(view)

    def motion(self, event: Event, view: State) -> Motion | None:
        return event_text.motion(event, view)

    def describe_event(self, event: Event, view: State) -> str:
        return event_text.describe_event(event, view)
