"""Resolves a turn: handing in, eavesdropping, and the actions in sequence (C10, C12, C18, C25)."""

from collections.abc import Iterator
from itertools import zip_longest

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import HandedIn, OrdersResolved, TurnBegan
from hexwright_engine.model.state import GM, Side
from hexwright_engine.rules.campaign import actions, battle_resolution, bots, orders, standings
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.rules.campaign.turn_state import Battle, EavesdropResult, QueuedAction
from hexwright_engine.ruleset.handing_in import has_handed_in, side_of
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _


def active_sides(context: CampaignContext) -> list[Side]:
    """Return the sides that are not neutral."""
    return [side for side in context.state.sides if side.id not in context.turn_state.neutral]


def awaited_sides(context: CampaignContext) -> list[Side]:
    """Return the sides that have yet to hand in. A side with no army has nothing to order."""
    armed = {army.side for army in context.armies()}
    return [
        side
        for side in active_sides(context)
        if side.control == "human"
        and side.id in armed
        and not has_handed_in(context.state, side.id, context.turn_state.done)
    ]


def hexes_of(order: Order) -> set[Cell]:
    """Return the hexes that an order names."""
    return {order.cell(key) for key in ("at", "to") if key in order.args}


def hexes_fought_over(context: CampaignContext) -> set[Cell]:
    """Return the hexes of both armies in every waiting battle."""
    return {cell for battle in context.turn_state.battles for cell in (battle.start, battle.at)}


def _queue_with_waits(context: CampaignContext) -> Iterator[tuple[QueuedAction, bool]]:
    """Yield each queued action, and whether it waits.

    An action waits for a battle in its hexes, and behind its side's waiting actions in them.
    """
    fought_over = hexes_fought_over(context)
    behind: set[tuple[str, Cell]] = set()
    for action in context.turn_state.queue:
        side, hexes = action.order["side"], hexes_of(action.order)
        own = {(side, cell) for cell in hexes}
        waits = not (fought_over.isdisjoint(hexes) and behind.isdisjoint(own))
        if waits:
            behind |= own
        yield action, waits


def next_action(context: CampaignContext) -> QueuedAction | None:
    """Return the first action that can be carried out now, or None."""
    return next((action for action, waits in _queue_with_waits(context) if not waits), None)


def announced_attacks(context: CampaignContext) -> list[QueuedAction]:
    """Return the attacks on an army that wait for a battle. Everyone is told of them (C25)."""
    viewer, announced = context.state.viewer, []
    for action, waits in _queue_with_waits(context):
        order, side = action.order, action.order["side"]
        # A view holds another side's action only if it is announced, and not what it waits behind.
        if order.verb in actions.ACTIVE and (waits or viewer not in (GM, side)):
            army = context.army(order.cell("at"))
            if army and army.side == side and context.army(order.cell("to")):
                announced.append(action)
    return announced


class TurnResolver:
    """Moves a turn through its phases, from handing in to the start of the next."""

    def __init__(self, context: CampaignContext, dice: Dice, present: frozenset[str]) -> None:
        self.context, self.dice = context, dice
        self._stepping = GM in present and context.options.step_through

    def hand_in(self, who: str) -> None:
        """Hand in a player's or a side's orders, and resolve the turn if they were the last.

        The GM hands in for everyone who has not, or has the rest of the actions carried out.
        """
        context, turn_state = self.context, self.context.turn_state
        if turn_state.winners is not None:
            raise IllegalOrder(_("The campaign is over."), rule="C26")
        if who != GM:
            self._record_hand_in(who)
            if turn_state.listening or (turn_state.phase == "orders" and awaited_sides(context)):
                return
        context.events.append(OrdersResolved().to_event())
        if turn_state.phase == "resolving":
            if turn_state.battles and next_action(context) is None:
                raise IllegalOrder(_("The turn ends when every battle is settled."), rule="C25")
            self.advance(run_all=True)
            return
        if turn_state.phase == "orders":
            self._eavesdrop()
        else:
            turn_state.listening = []
        if not turn_state.listening:
            self._build_queue()
            self.advance()

    def _record_hand_in(self, who: str) -> None:
        context, turn_state = self.context, self.context.turn_state
        side = side_of(context.state, who)
        orders.check_can_order(context.state, turn_state, side)
        if turn_state.phase == "spying":
            turn_state.listening.remove(side)
            context.events.append(OrdersResolved().to_event())
        elif who in turn_state.done:
            raise IllegalOrder(_("{side} has handed in its orders.").format(side=who), rule="C10")
        else:
            turn_state.done.append(who)
            context.events.append(HandedIn(who).to_event(context.state.everyone()))

    def _plan_for_bot(self, side: str) -> None:
        state = self.context.to_state()
        orders.store_plan(
            self.context, TurnPlan(state, side, bots.plan_turn(view_of(state, side), side))
        )

    def _eavesdrop(self) -> None:
        """Roll every eavesdropping order, and wait for the spies who can add orders (C18)."""
        context, turn_state = self.context, self.context.turn_state
        bot_sides = [side.id for side in active_sides(context) if side.control == "bot"]
        for side in (side for side in bot_sides if side not in turn_state.orders):
            self._plan_for_bot(side)
        for _side, written in sorted(turn_state.orders.items()):
            for order in (each for each in written if each.verb == "eavesdrop"):
                self._roll_eavesdrop(order)
        turn_state.phase = "spying"
        turn_state.listening = [
            side for side, spies in turn_state.spies.items() if any(s.ap for s in spies)
        ]
        for side in (side for side in bot_sides if side in turn_state.listening):
            self._plan_for_bot(side)
            turn_state.listening.remove(side)

    def _roll_eavesdrop(self, order: Order) -> None:
        context, side, victim = self.context, order["side"], order["victim"]
        chance, modifier = context.options.chances["eavesdrop"], order.get("modifier", 0)
        purpose, typed = f"eavesdrop {order.cell('at')}", order.typed_roll(0)
        roll = battle_resolution.roll_percentile(self.dice, context.turn, side, purpose, typed)
        facts = {"victim": victim, "roll": roll, "chance": chance, "modifier": modifier}
        if roll + modifier >= chance:
            context.emit_private(side, "unheard", typed=typed is not None, **facts)
            return
        # Strip the dice, which a spy could not overhear.
        heard = [
            o.with_args(roll=None, modifier=None) for o in context.turn_state.orders.get(victim, ())
        ]
        ap = max(0, order.get("ap", 0) - context.options.costs["eavesdrop"])
        context.turn_state.spies.setdefault(side, []).append(EavesdropResult(victim, heard, ap))
        context.emit_private(side, "heard", heard=heard, ap=ap, typed=typed is not None, **facts)

    def _build_queue(self) -> None:
        """Draw the player order, and queue one action from each side in turn (C10)."""
        context, turn_state, state = self.context, self.context.turn_state, self.context.to_state()
        if not turn_state.standings:
            turn_state.record_standings(context.turn - 1, standings.tally(context))
        undrawn = [side.id for side in active_sides(context) if side.id not in turn_state.sequence]
        while undrawn:
            roll = self.dice.roll(
                context.turn, "", "player order", len(turn_state.sequence), sides=len(undrawn)
            )
            turn_state.sequence.append(undrawn.pop(roll.value - 1))
        lists = [
            self._queued_actions(TurnPlan(state, side))
            for side in turn_state.sequence
            if side in turn_state.orders
        ]
        turn_state.queue = [
            action for each_round in zip_longest(*lists) for action in each_round if action
        ]
        context.emit("drawn", sides=turn_state.sequence)
        armed = {army.side for army in context.armies()}
        for side in active_sides(context):
            if side.control == "human" and side.id in armed and not turn_state.orders.get(side.id):
                # If all were told, a side that only eavesdropped would stand out.
                context.emit_private(side.id, "no-orders")
        turn_state.phase, turn_state.orders, turn_state.added = "resolving", {}, {}
        context.trails = {}

    def _queued_actions(self, plan: TurnPlan) -> list[QueuedAction]:
        for order, refusal in plan.lost:
            self.context.emit_private(plan.side, "dropped", **orders.refusal_facts(order, refusal))
        self.context.turn_state.spare[plan.side] = plan.spare_ap
        return [
            QueuedAction(s.order, s.price.ap) for s in plan.steps if s.order.verb != "eavesdrop"
        ]

    def advance(self, *, run_all: bool = False) -> None:
        """Carry out the ready actions, unless the GM is stepping; end the turn if it is over."""
        while (run_all or not self._stepping) and next_action(self.context):
            self.run_next_action()
        self.end_if_over()

    def end_if_over(self) -> None:
        """End the turn if no action and no battle is left."""
        if not self.context.turn_state.queue and not self.context.turn_state.battles:
            self._end_turn()

    def run_next_action(self) -> None:
        """Carry out the next action. One that is no longer legal is lost with its AP (C12)."""
        context, turn_state = self.context, self.context.turn_state
        if turn_state.phase != "resolving" or (action := next_action(context)) is None:
            raise IllegalOrder(_("No action is ready to be carried out."), rule="C10")
        turn_state.queue.remove(action)
        order, side = action.order, action.order["side"]
        try:
            cost = actions.check_action(context, order).ap
            if (extra := cost - action.paid) > turn_state.spare.get(side, 0):
                raise ActionRefused(context.state, "dearer", cost=cost)
        except ActionRefused as refusal:
            context.emit_private(
                side, "lost", ap=action.paid, **orders.refusal_facts(order, refusal)
            )
            return
        turn_state.spare[side] = turn_state.spare.get(side, 0) - max(0, extra)
        if battle := actions.perform(context, order):
            self._fight(battle, order)

    def _fight(self, battle: Battle, order: Order) -> None:
        context, typed = self.context, order.typed_roll(0)
        facts = {
            key: getattr(battle, key)
            for key in ("verb", "attacker", "defender", "start", "at", "forces")
        }
        if not battle.forces[1]:
            context.emit("unopposed", **facts)
            battle_resolution.apply_result(context, self.dice, battle, won=True)
            return
        context.emit("battle", **facts)
        if context.options.battles == "table" and typed is None:
            context.turn_state.battles.append(battle)
        else:
            self.resolve_battle(
                battle, battle_resolution.roll_battle(context, self.dice, battle, typed)
            )

    def resolve_battle(
        self,
        battle: Battle,
        won: bool | None,
        losses: tuple[int, int] = (0, 0),
        *,
        forfeit: bool = False,
    ) -> None:
        """Announce a battle's winner, and apply the result. `won` is None for a draw."""
        if won is None:
            self.context.emit("tied", at=battle.at, defender=battle.defender)
        else:
            winner = battle.attacker if won else battle.defender
            self.context.emit("forfeited" if forfeit else "decided", at=battle.at, winner=winner)
        battle_resolution.apply_result(self.context, self.dice, battle, won, losses)

    def _end_turn(self) -> None:
        context = self.context
        context.turn_state = turn_state = context.turn_state.next_turn()
        turn_state.record_standings(context.turn, standings.tally(context))
        winners = standings.winners(context)
        is_last = 0 < context.options.turn_limit <= context.turn
        turn_state.winners = winners if is_last else turn_state.unless_set_aside(winners)
        if turn_state.winners is not None:
            context.emit("over", winners=turn_state.winners)
        else:
            self._begin_next_turn()

    def resume(self) -> None:
        """Set the result aside, and begin the next turn."""
        turn_state = self.context.turn_state
        turn_state.set_aside, turn_state.winners = turn_state.winners, None
        self._begin_next_turn()

    def _begin_next_turn(self) -> None:
        """Start a turn: old bans end, and troops arrive (C16)."""
        context, turn_state = self.context, self.context.turn_state
        context.turn += 1
        context.events.append(TurnBegan(context.turn).to_event(context.state.everyone()))
        turn_state.bans = [ban for ban in turn_state.bans if ban.until >= context.turn]
        for troops in [each for each in turn_state.troops if each.arrives <= context.turn]:
            if not context.has_room(troops.side, 1, troops.at):
                context.emit_private(troops.side, "troops-wait", at=troops.at)
                continue
            turn_state.troops.remove(troops)
            if army := context.army(troops.at):
                context.put(army.with_values(size=context.size(troops.at) + 1))
            else:
                context.create("army", troops.at, troops.side, size=1)
            context.emit("arrived", side=troops.side, at=troops.at, size=context.size(troops.at))
