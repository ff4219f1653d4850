"""The map campaign behind the rule set interface."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Link, Motion, Path
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.overviews import Overview, SupplyOverlay
from hexwright_engine.model.preview import (
    Attack,
    Choice,
    Decision,
    Draft,
    Message,
    MoveRange,
    Result,
)
from hexwright_engine.model.state import Player, Side, State, Unit
from hexwright_engine.rules.campaign import (
    casualties,
    choices,
    decisions,
    engagements,
    event_text,
    gm_orders,
    move_preview,
    orders,
    overlays,
    reconcile,
    secrets,
    standings,
    validation,
)
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.rules.campaign.battle_sheets import result_choice
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import GM_SETTINGS, OPTIONS
from hexwright_engine.rules.campaign.overviews import TITLES, build_overview
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.supply import SupplyNetwork
from hexwright_engine.rules.campaign.supply_overlay import CampaignSupplyOverlay
from hexwright_engine.rules.campaign.turn_resolution import TurnResolver
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.rules.campaign.unit_kinds import KINDS
from hexwright_engine.ruleset.core import Casualty, Outcome, RuleSet
from hexwright_engine.ruleset.engagements import BattleResult, Engagement
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import N_, _

if TYPE_CHECKING:
    from hexwright_engine.posts.reader import PostReader


class CampaignRules(RuleSet):
    id = "campaign"
    name = N_("Map campaign")
    kinds = tuple(KINDS.values())
    tables = (ARMY_LISTS.table,)
    options = OPTIONS
    gm_settings = GM_SETTINGS
    grids = ("hex-flat", "hex-pointy")
    forms = (*orders.FORMS, *gm_orders.FORMS)
    answers = ("gm-next",)
    pages = TITLES
    rosters = ARMY_LISTS
    has_roles = False
    has_supply = True
    has_bots = True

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
        world = CampaignContext(state)
        world.set_up_headquarters()
        return Outcome(world.to_state(), [])

    def phase(self, view: State) -> str:
        return decisions.phase(view)

    def decisions(self, view: State) -> list[Decision]:
        return decisions.decisions(view)

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        world = CampaignContext(state)
        if order.verb == "done":
            TurnResolver(world, dice, present).hand_in(order["who"])
        elif order.verb.startswith("gm-"):
            gm_orders.carry_out(TurnResolver(world, dice, present), order)
        else:
            orders.take_order(world, order)
        if order.verb not in ("gm-join", "gm-remove"):
            return Outcome(world.to_state(), world.events)
        # These change the map under the others' orders, as an edit does.
        mended = reconcile.reconcile_edit(world.to_state(), world.to_state())
        return Outcome(mended.state, world.events + mended.events)

    def play_on(self, state: State) -> Order:
        if TurnState.of(state).battles:
            return make_order("gm-battles", winner="roll")
        return super().play_on(state)

    def reader(self) -> "PostReader":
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

    def engagements(self, view: State) -> list[Engagement]:
        return engagements.pending_engagements(CampaignContext(view))

    def settlement(self, view: State, key: str, ending: BattleResult | None) -> Choice:
        return result_choice(view, key, ending)

    def casualties(self, start: State, events: list[Event], end: State) -> list[Casualty]:
        return casualties.destroyed_armies(start, events)

    def moves_by_rule(self, unit: Unit) -> bool:
        return unit.kind == "army"

    def reach(self, view: State, draft: Draft) -> MoveRange:
        return move_preview.ArmyReach(view, draft)

    def check_turn(self, view: State, unit: Unit) -> None:
        orders.check_can_order(view, TurnState.of(view), unit.side)

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        return choices.army_choices(view, unit)

    def gm_choices(self, view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
        return choices.gm_choices(view, cell)

    def unit_facts(self, view: State, unit: Unit) -> list[Message]:
        return overlays.unit_facts(view, unit)

    def orders(self, view: State, unit: Unit) -> list[Order]:
        steps = TurnPlan(view, unit.side).steps if unit.kind == "army" else []
        return [step.order for step in steps if step.army == unit.id]

    def unit_named(self, view: State, word: str) -> str:
        """An army goes by its hex."""
        world, cell = CampaignContext(view), view.board.grid.labels.parse(word)
        if army := cell and world.army(cell):
            return army.id
        name = find_name(word, (army.id for army in world.armies()))
        if name is None:
            raise IllegalOrder(_("There is no army in “{word}”.").format(word=word), rule="C11")
        return name

    def moves(self, view: State, name: str) -> list[dict[str, Any]]:
        grid, plan = view.board.grid, TurnPlan(view, view.units[name].side)
        at = move_preview.planned_cell(plan, view.units[name])
        return [
            {"to": grid.name(to), "size": size, "ap": price.ap}
            for to in sorted(grid.neighbours(at))
            for size in range(1, plan.context.size(at) + 1)
            if (
                price := move_preview.preview_action(
                    plan, make_order("move", side=plan.side, at=at, to=to, size=size)
                ).price
            )
        ]

    def targets(self, view: State, name: str) -> list[Attack]:
        grid, plan = view.board.grid, TurnPlan(view, view.units[name].side)
        at = move_preview.planned_cell(plan, view.units[name])
        return [
            Attack(
                grid.name(to),
                each.order.verb,
                each.label,
                each.message,
                each.order if each.price else None,
                each.odds.chance / 100 if each.odds else 0.0,
            )
            for to in sorted(grid.neighbours(at))
            if plan.context.is_enemy_hex(to, plan.side)
            for each in move_preview.preview_actions_towards(plan, at, to)
        ]

    def supply(self, view: State, side: str) -> dict[str, Any]:
        network = SupplyNetwork(CampaignContext(view), side)
        return {
            view.board.grid.name(cell): {"distance": distance, "turns": network.travel_turns(cell)}
            for cell, distance in sorted(network.distance.items())
        }

    def is_urgent(self, view: State, key: str) -> bool:
        play = TurnState.of(view)
        return bool(play.listening or play.queue or play.battles) and super().is_urgent(view, key)

    def page(self, view: State, key: str) -> Overview:
        return build_overview(view, key)

    def lens(self, view: State, side: str) -> SupplyOverlay:
        return CampaignSupplyOverlay(view, side)

    def conceal(self, state: State, view: State) -> State:
        return secrets.conceal(state, ARMY_LISTS.concealed(view))

    def paths(self, view: State) -> list[Path]:
        return overlays.paths(view)

    def links(self, view: State) -> list[Link]:
        return overlays.links(view)

    def motion(self, event: Event, view: State) -> Motion | None:
        return overlays.motion(event)

    def describe_event(self, event: Event, view: State) -> str:
        return event_text.describe_event(event, view)
