"""Handing in, eavesdropping, and carrying the actions out in sequence (C10, C12, C18, C25)."""

from itertools import zip_longest

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.dice import Dice
from hexwright_engine.game.events import event
from hexwright_engine.game.orders import Order
from hexwright_engine.game.ruleset import has_handed_in
from hexwright_engine.game.state import GM, Side
from hexwright_engine.game.views import view_of
from hexwright_engine.rules.campaign import actions, battles, bots, orders, standings
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.play import Action, Battle, Spy
from hexwright_engine.rules.campaign.refusals import Refused
from hexwright_engine.rules.campaign.world import World
from hexwright_engine.text import _


def playing(world: World) -> list[Side]:
    return [side for side in world.state.sides if side.id not in world.play.neutral]


def awaited(world: World) -> list[Side]:
    """Those who have yet to hand in. A side with no army has nothing to order."""
    armed = {army.side for army in world.armies()}
    return [
        side
        for side in playing(world)
        if side.control == "human"
        and side.id in armed
        and not has_handed_in(world.state, side.id, world.play.done)
    ]


def hexes_of(given: Order) -> set[Cell]:
    return {given.cell(key) for key in ("at", "to") if key in given.args}


def next_action(world: World) -> Action | None:
    """The first that waits neither for a battle nor behind an order of its side that does."""
    fought_over = {cell for battle in world.play.battles for cell in (battle.start, battle.at)}
    behind: set[tuple[str, Cell]] = set()
    for action in world.play.queue:
        side, hexes = action.order["side"], hexes_of(action.order)
        own = {(side, cell) for cell in hexes}
        if fought_over.isdisjoint(hexes) and behind.isdisjoint(own):
            return action
        behind |= own
    return None


class Turn:
    def __init__(self, world: World, dice: Dice, present: frozenset[str]) -> None:
        self.world, self.dice = world, dice
        self._stepping = GM in present and world.options.step_through

    def hand_in(self, who: str) -> None:
        """The GM hands in for everyone who has not, or has the rest of the actions carried out."""
        world, play = self.world, self.world.play
        if play.winners is not None:
            raise IllegalOrder(_("The campaign is over."), rule="C26")
        if who != GM:
            side = next((player.side for player in world.state.players if player.name == who), who)
            orders.check_writing(world.state, play, side)
            if play.phase == "spying":
                play.listening.remove(side)
                world.events.append(event("resolved"))
            elif who in play.done:
                raise IllegalOrder(
                    _("{side} has handed in its orders.").format(side=who), rule="C10"
                )
            else:
                play.done.append(who)
                world.events.append(event("done", world.state.everyone(), who=who))
            if play.listening or (play.phase == "orders" and awaited(world)):
                return
        world.events.append(event("resolved"))
        if play.phase == "resolving":
            if play.battles and next_action(world) is None:
                raise IllegalOrder(_("The turn ends when every battle is settled."), rule="C25")
            self.go_on(all_the_way=True)
            return
        if play.phase == "orders":
            self._eavesdrop()
        else:
            play.listening = []
        if not play.listening:
            self._line_up()
            self.go_on()

    def _ask_bot(self, side: str) -> None:
        state = self.world.frozen()
        orders.keep(self.world, Plan(state, side, bots.plan(view_of(state, side), side)))

    def _eavesdrop(self) -> None:
        world, play = self.world, self.world.play
        machines = [side.id for side in playing(world) if side.control == "bot"]
        for side in (side for side in machines if side not in play.orders):
            self._ask_bot(side)
        for _side, written in sorted(play.orders.items()):
            for given in (each for each in written if each.verb == "eavesdrop"):
                self._listen(given)
        play.phase = "spying"
        play.listening = [side for side, spies in play.spies.items() if any(s.ap for s in spies)]
        for side in (side for side in machines if side in play.listening):
            self._ask_bot(side)
            play.listening.remove(side)

    def _listen(self, given: Order) -> None:
        world, side, victim = self.world, given["side"], given["victim"]
        chance, modifier = world.options.chances["eavesdrop"], given.get("modifier", 0)
        purpose, typed = f"eavesdrop {given.cell('at')}", given.typed_roll(0)
        roll = battles.percentile(self.dice, world.turn, side, purpose, typed)
        facts = {"victim": victim, "roll": roll, "chance": chance, "modifier": modifier}
        if roll + modifier >= chance:
            world.whisper(side, "unheard", typed=typed is not None, **facts)
            return
        # Without their dice, which are no part of what a spy could hear.
        heard = [o.with_args(roll=None, modifier=None) for o in world.play.orders.get(victim, ())]
        ap = max(0, given.get("ap", 0) - world.options.costs["eavesdrop"])
        world.play.spies.setdefault(side, []).append(Spy(victim, heard, ap))
        world.whisper(side, "heard", heard=heard, ap=ap, typed=typed is not None, **facts)

    def _line_up(self) -> None:
        world, play, state = self.world, self.world.play, self.world.frozen()
        if not play.standings:
            play.record(world.turn - 1, standings.tally(world))
        undrawn = [side.id for side in playing(world) if side.id not in play.sequence]
        while undrawn:
            roll = self.dice.roll(
                world.turn, "", "player order", len(play.sequence), sides=len(undrawn)
            )
            play.sequence.append(undrawn.pop(roll.value - 1))
        lists = [self._actions(Plan(state, side)) for side in play.sequence if side in play.orders]
        play.queue = [
            action for each_round in zip_longest(*lists) for action in each_round if action
        ]
        play.phase, play.orders, play.added = "resolving", {}, {}
        world.trails = {}
        world.tell("drawn", sides=play.sequence)

    def _actions(self, plan: Plan) -> list[Action]:
        for given, refusal in plan.lost:
            self.world.whisper(plan.side, "dropped", **orders.lost_facts(given, refusal))
        self.world.play.spare[plan.side] = plan.spare
        return [Action(s.order, s.price.ap) for s in plan.steps if s.order.verb != "eavesdrop"]

    def go_on(self, *, all_the_way: bool = False) -> None:
        """Carry out what can be, unless the GM is stepping; and end the turn if it is over."""
        while (all_the_way or not self._stepping) and next_action(self.world):
            self.step()
        self.end_if_over()

    def end_if_over(self) -> None:
        if not self.world.play.queue and not self.world.play.battles:
            self._end()

    def step(self) -> None:
        world, play = self.world, self.world.play
        if play.phase != "resolving" or (action := next_action(world)) is None:
            raise IllegalOrder(_("No action is ready to be carried out."), rule="C10")
        play.queue.remove(action)
        given, side = action.order, action.order["side"]
        try:
            cost = actions.judge(world, given).ap
            if (extra := cost - action.paid) > play.spare.get(side, 0):
                raise Refused(world.state, "dearer", cost=cost)
        except Refused as refusal:
            world.whisper(side, "lost", ap=action.paid, **orders.lost_facts(given, refusal))
            return
        play.spare[side] = play.spare.get(side, 0) - max(0, extra)
        if battle := actions.perform(world, given):
            self._fight(battle, given)

    def _fight(self, battle: Battle, given: Order) -> None:
        world, typed = self.world, given.typed_roll(0)
        facts = {
            key: getattr(battle, key)
            for key in ("verb", "attacker", "defender", "start", "at", "forces")
        }
        if not battle.forces[1]:
            world.tell("unopposed", **facts)
            battles.settle(world, self.dice, battle, won=True)
            return
        world.tell("battle", **facts)
        if world.options.battles == "table" and typed is None:
            world.play.battles.append(battle)
        else:
            self.decide(battle, battles.roll_for(world, self.dice, battle, typed))

    def decide(
        self, battle: Battle, won: bool, losses: tuple[int, int] = (0, 0), *, forfeit: bool = False
    ) -> None:
        winner = battle.attacker if won else battle.defender
        self.world.tell("forfeited" if forfeit else "decided", at=battle.at, winner=winner)
        battles.settle(self.world, self.dice, battle, won, losses)

    def _end(self) -> None:
        world = self.world
        world.play = play = world.play.next_turn()
        play.record(world.turn, standings.tally(world))
        play.winners = standings.winners(world)
        if play.winners is not None:
            world.tell("over", winners=play.winners)
            return
        world.turn += 1
        world.events.append(event("turn", world.state.everyone(), turn=world.turn))
        play.bans = [ban for ban in play.bans if ban.until >= world.turn]
        for troops in [each for each in play.troops if each.arrives <= world.turn]:
            if not world.fits(troops.side, 1, troops.at):
                world.whisper(troops.side, "troops-wait", at=troops.at)
                continue
            play.troops.remove(troops)
            if army := world.army(troops.at):
                world.put(army.with_values(size=world.size(troops.at) + 1))
            else:
                world.create("army", troops.at, troops.side, size=1)
            world.tell("arrived", side=troops.side, at=troops.at, size=world.size(troops.at))
