"""Handing in, eavesdropping, and carrying the actions out in sequence (C10, C12, C18, C25)."""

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
from hexwright_engine.ruleset.handing_in import has_handed_in
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _


def active_sides(world: CampaignContext) -> list[Side]:
    return [side for side in world.state.sides if side.id not in world.turn_state.neutral]


def awaited_sides(world: CampaignContext) -> list[Side]:
    """Those who have yet to hand in. A side with no army has nothing to order."""
    armed = {army.side for army in world.armies()}
    return [
        side
        for side in active_sides(world)
        if side.control == "human"
        and side.id in armed
        and not has_handed_in(world.state, side.id, world.turn_state.done)
    ]


def hexes_of(order: Order) -> set[Cell]:
    return {order.cell(key) for key in ("at", "to") if key in order.args}


def next_action(world: CampaignContext) -> QueuedAction | None:
    """The first that waits neither for a battle nor behind an order of its side that does."""
    fought_over = {
        cell for battle in world.turn_state.battles for cell in (battle.start, battle.at)
    }
    behind: set[tuple[str, Cell]] = set()
    for action in world.turn_state.queue:
        side, hexes = action.order["side"], hexes_of(action.order)
        own = {(side, cell) for cell in hexes}
        if fought_over.isdisjoint(hexes) and behind.isdisjoint(own):
            return action
        behind |= own
    return None


class TurnResolver:
    def __init__(self, world: CampaignContext, dice: Dice, present: frozenset[str]) -> None:
        self.context, self.dice = world, dice
        self._stepping = GM in present and world.options.step_through

    def hand_in(self, who: str) -> None:
        """The GM hands in for everyone who has not, or has the rest of the actions carried out."""
        world, play = self.context, self.context.turn_state
        if play.winners is not None:
            raise IllegalOrder(_("The campaign is over."), rule="C26")
        if who != GM:
            side = next((player.side for player in world.state.players if player.name == who), who)
            orders.check_can_order(world.state, play, side)
            if play.phase == "spying":
                play.listening.remove(side)
                world.events.append(OrdersResolved().to_event())
            elif who in play.done:
                raise IllegalOrder(
                    _("{side} has handed in its orders.").format(side=who), rule="C10"
                )
            else:
                play.done.append(who)
                world.events.append(HandedIn(who).to_event(world.state.everyone()))
            if play.listening or (play.phase == "orders" and awaited_sides(world)):
                return
        world.events.append(OrdersResolved().to_event())
        if play.phase == "resolving":
            if play.battles and next_action(world) is None:
                raise IllegalOrder(_("The turn ends when every battle is settled."), rule="C25")
            self.advance(all_the_way=True)
            return
        if play.phase == "orders":
            self._eavesdrop()
        else:
            play.listening = []
        if not play.listening:
            self._line_up()
            self.advance()

    def _ask_bot(self, side: str) -> None:
        state = self.context.to_state()
        orders.store_plan(
            self.context, TurnPlan(state, side, bots.plan_turn(view_of(state, side), side))
        )

    def _eavesdrop(self) -> None:
        world, play = self.context, self.context.turn_state
        machines = [side.id for side in active_sides(world) if side.control == "bot"]
        for side in (side for side in machines if side not in play.orders):
            self._ask_bot(side)
        for _side, written in sorted(play.orders.items()):
            for order in (each for each in written if each.verb == "eavesdrop"):
                self._listen(order)
        play.phase = "spying"
        play.listening = [side for side, spies in play.spies.items() if any(s.ap for s in spies)]
        for side in (side for side in machines if side in play.listening):
            self._ask_bot(side)
            play.listening.remove(side)

    def _listen(self, order: Order) -> None:
        world, side, victim = self.context, order["side"], order["victim"]
        chance, modifier = world.options.chances["eavesdrop"], order.get("modifier", 0)
        purpose, typed = f"eavesdrop {order.cell('at')}", order.typed_roll(0)
        roll = battle_resolution.roll_percentile(self.dice, world.turn, side, purpose, typed)
        facts = {"victim": victim, "roll": roll, "chance": chance, "modifier": modifier}
        if roll + modifier >= chance:
            world.emit_private(side, "unheard", typed=typed is not None, **facts)
            return
        # Without their dice, which are no part of what a spy could hear.
        heard = [
            o.with_args(roll=None, modifier=None) for o in world.turn_state.orders.get(victim, ())
        ]
        ap = max(0, order.get("ap", 0) - world.options.costs["eavesdrop"])
        world.turn_state.spies.setdefault(side, []).append(EavesdropResult(victim, heard, ap))
        world.emit_private(side, "heard", heard=heard, ap=ap, typed=typed is not None, **facts)

    def _line_up(self) -> None:
        world, play, state = self.context, self.context.turn_state, self.context.to_state()
        if not play.standings:
            play.record_standings(world.turn - 1, standings.tally(world))
        undrawn = [side.id for side in active_sides(world) if side.id not in play.sequence]
        while undrawn:
            roll = self.dice.roll(
                world.turn, "", "player order", len(play.sequence), sides=len(undrawn)
            )
            play.sequence.append(undrawn.pop(roll.value - 1))
        lists = [
            self._actions(TurnPlan(state, side)) for side in play.sequence if side in play.orders
        ]
        play.queue = [
            action for each_round in zip_longest(*lists) for action in each_round if action
        ]
        play.phase, play.orders, play.added = "resolving", {}, {}
        world.trails = {}
        world.emit("drawn", sides=play.sequence)

    def _actions(self, plan: TurnPlan) -> list[QueuedAction]:
        for order, refusal in plan.lost:
            self.context.emit_private(plan.side, "dropped", **orders.refusal_facts(order, refusal))
        self.context.turn_state.spare[plan.side] = plan.spare_ap
        return [
            QueuedAction(s.order, s.price.ap) for s in plan.steps if s.order.verb != "eavesdrop"
        ]

    def advance(self, *, all_the_way: bool = False) -> None:
        """Carry out what can be, unless the GM is stepping; and end the turn if it is over."""
        while (all_the_way or not self._stepping) and next_action(self.context):
            self.run_next_action()
        self.end_if_over()

    def end_if_over(self) -> None:
        if not self.context.turn_state.queue and not self.context.turn_state.battles:
            self._end()

    def run_next_action(self) -> None:
        world, play = self.context, self.context.turn_state
        if play.phase != "resolving" or (action := next_action(world)) is None:
            raise IllegalOrder(_("No action is ready to be carried out."), rule="C10")
        play.queue.remove(action)
        order, side = action.order, action.order["side"]
        try:
            cost = actions.check_action(world, order).ap
            if (extra := cost - action.paid) > play.spare.get(side, 0):
                raise ActionRefused(world.state, "dearer", cost=cost)
        except ActionRefused as refusal:
            world.emit_private(side, "lost", ap=action.paid, **orders.refusal_facts(order, refusal))
            return
        play.spare[side] = play.spare.get(side, 0) - max(0, extra)
        if battle := actions.perform(world, order):
            self._fight(battle, order)

    def _fight(self, battle: Battle, order: Order) -> None:
        world, typed = self.context, order.typed_roll(0)
        facts = {
            key: getattr(battle, key)
            for key in ("verb", "attacker", "defender", "start", "at", "forces")
        }
        if not battle.forces[1]:
            world.emit("unopposed", **facts)
            battle_resolution.apply_result(world, self.dice, battle, won=True)
            return
        world.emit("battle", **facts)
        if world.options.battles == "table" and typed is None:
            world.turn_state.battles.append(battle)
        else:
            self.resolve_battle(
                battle, battle_resolution.roll_battle(world, self.dice, battle, typed)
            )

    def resolve_battle(
        self, battle: Battle, won: bool, losses: tuple[int, int] = (0, 0), *, forfeit: bool = False
    ) -> None:
        winner = battle.attacker if won else battle.defender
        self.context.emit("forfeited" if forfeit else "decided", at=battle.at, winner=winner)
        battle_resolution.apply_result(self.context, self.dice, battle, won, losses)

    def _end(self) -> None:
        world = self.context
        world.turn_state = play = world.turn_state.next_turn()
        play.record_standings(world.turn, standings.tally(world))
        play.winners = standings.winners(world)
        if play.winners is not None:
            world.emit("over", winners=play.winners)
            return
        world.turn += 1
        world.events.append(TurnBegan(world.turn).to_event(world.state.everyone()))
        play.bans = [ban for ban in play.bans if ban.until >= world.turn]
        for troops in [each for each in play.troops if each.arrives <= world.turn]:
            if not world.has_room(troops.side, 1, troops.at):
                world.emit_private(troops.side, "troops-wait", at=troops.at)
                continue
            play.troops.remove(troops)
            if army := world.army(troops.at):
                world.put(army.with_values(size=world.size(troops.at) + 1))
            else:
                world.create("army", troops.at, troops.side, size=1)
            world.emit("arrived", side=troops.side, at=troops.at, size=world.size(troops.at))
