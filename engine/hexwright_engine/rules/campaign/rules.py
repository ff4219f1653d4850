"""The map campaign behind the rule set interface."""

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
from hexwright_engine.rules.campaign import (
    capabilities,
    decisions,
    event_text,
    gm_orders,
    orders,
    overlays,
    reconcile,
    secrets,
    standings,
    validation,
)
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.editing import CampaignEditing
from hexwright_engine.rules.campaign.options import OPTIONS
from hexwright_engine.rules.campaign.order_text import CampaignOrderWording
from hexwright_engine.rules.campaign.setup import CampaignSetup
from hexwright_engine.rules.campaign.turn_resolution import TurnResolver
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.rules.campaign.unit_kinds import KINDS
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.text import N_, _

if TYPE_CHECKING:
    from hexwright_engine.posts.reader import PostReader


class CampaignRules(RuleSet):
    """The campaign's core: its turn, its secrets and its events."""

    id = "campaign"
    name = N_("Map campaign")
    kinds = tuple(KINDS.values())
    tables = (ARMY_LISTS.table,)
    options = OPTIONS
    grids = ("hex-flat", "hex-pointy")
    forms = (*orders.FORMS, *gm_orders.FORMS)
    alert_events = ("campaign.lost", "campaign.dropped", "campaign.retreated", "campaign.trapped")

    order_wording = CampaignOrderWording()
    unit_editing = CampaignEditing()
    unit_actions = capabilities.ArmyActions()
    gm_actions = capabilities.CampaignGmActions()
    setup = CampaignSetup()
    movement = capabilities.ArmyMovement()
    combat = capabilities.ArmyCombat()
    supply = capabilities.CampaignSupply()
    overviews = capabilities.CampaignOverviews()
    reports = capabilities.CampaignReports()
    bots = capabilities.CampaignBots()
    battles = capabilities.CampaignBattles()
    rosters = ARMY_LISTS

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        return (Side("purple"), Side("orange")), ()

    def errors(self, state: State) -> Iterator[InvalidValue]:
        yield from validation.errors(state)
        yield from ARMY_LISTS.errors(state)

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        yield from validation.warnings(state)
        yield from ARMY_LISTS.warnings(state)

    def reconcile_edit(self, before: State, after: State) -> Outcome:
        return reconcile.reconcile_edit(before, ARMY_LISTS.reconciled(before, after))

    def begin(self, state: State) -> Outcome:
        context = CampaignContext(state)
        context.set_up_headquarters()
        return Outcome(context.to_state(), [])

    def phase(self, view: State) -> str:
        return decisions.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return decisions.decisions(view)

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        context = CampaignContext(state)
        if order.verb == "done":
            TurnResolver(context, dice, present).hand_in(order["who"])
        elif order.verb.startswith("gm-"):
            gm_orders.carry_out(TurnResolver(context, dice, present), order)
        else:
            orders.take_order(context, order)
        if order.verb not in ("gm-join", "gm-remove"):
            return Outcome(context.to_state(), context.events)
        # These change the map under the others' orders, as an edit does.
        reconciled = reconcile.reconcile_edit(context.to_state(), context.to_state())
        return Outcome(reconciled.state, context.events + reconciled.events)

    def resume(self, state: State, dice: Dice, present: frozenset[str]) -> Outcome:
        context = CampaignContext(state)
        TurnResolver(context, dice, present).resume()
        return Outcome(context.to_state(), context.events)

    def post_reader(self) -> "PostReader":
        from hexwright_engine.rules.campaign.posts.reader import CampaignReader

        return CampaignReader()

    def result(self, view: State) -> Result | None:
        if (winners := TurnState.of(view).winners) is None:
            return None
        line = _("{side}: hexes {hexes}, special hexes {specials}, strength {strength}.")
        tallies = (
            line.format(
                side=view.side_title(side), hexes=hexes, specials=specials, strength=strength
            )
            for side, (hexes, specials, strength) in standings.tally(CampaignContext(view)).items()
        )
        return Result(tuple(winners), (event_text.describe_result(view, winners), *tallies))

    def make_view(self, state: State, view: State) -> State:
        return secrets.make_view(state, ARMY_LISTS.make_view(state, view))

    def overlays(self, view: State) -> Display:
        return overlays.overlays(view)

    def motion(self, event: Event, view: State) -> Motion | None:
        return overlays.motion(event)

    def describe_event(self, event: Event, view: State) -> str:
        return event_text.describe_event(event, view)
