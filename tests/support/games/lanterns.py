"""Lanterns: a fourth game, which the app has never heard of.

L1  All sides play at once. In a turn each scout may walk once, and tag once.
L2  A scout walks up to its stride.
L3  A side knows only the enemies within reach of its scouts' lanterns.
L4  A scout tags an enemy next to it on a d6 of at least the option. A tagged scout leaves the map.
L5  The last side with a scout wins.

It is unlike the others on purpose: its units have a list of their own in a scenario and no name,
facing or health, its moves have no dial, and its orders are carried out at once, unexplained.
"""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.display import Counter, CounterStyle, Motion
from hexwright_engine.model.events import make_event
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Attack, Destination, Draft, MovePlan, MoveRange
from hexwright_engine.model.results import Result
from hexwright_engine.model.state import PUBLIC
from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset.capabilities import Combat, Detection, Movement, UnitActions
from hexwright_engine.ruleset.core import Outcome, RuleSet, option_values
from hexwright_engine.ruleset.notation import ROLL, Form

LAMPS = Table("lamps", "Lamps", (Field("reach", "Reach", default=1, low=1),), {"oil": {"reach": 2}})


class Scout(UnitKind):
    id, name, section = "scout", "Scout", "scouts"
    fields = (
        Field("stride", "Stride", default=2, high=9, rule="L2"),
        Field("walked", "Last walked in turn", default=0),
        Field("tagged", "Last tagged in turn", default=0),
    )

    def counter(self, state, unit):
        look = CounterStyle("disc", state.side_colour(unit.side))
        return Counter(unit.id, unit.at, look, unit.id, legend="Scout")


SCOUT = Scout()


class Walks(MoveRange):
    def __init__(self, view, unit):
        self._view, self._unit = view, unit
        self._stride = SCOUT.values(view, unit)["stride"]
        # Only friends are in the way, so that no refusal gives away an enemy in the dark.
        taken = {each.at for each in view.units.values() if each.side == unit.side}
        near = view.board.grid.within(unit.at, self._stride)
        self.destinations = {cell: Destination() for cell in near if cell not in taken}

    def facings(self, cell):
        return {}

    def plan(self, cell, facing=None):
        message = Message(f"A walk to {self._view.board.grid.name(cell)}", "L2")
        order = make_order("walk", unit=self._unit.id, to=cell)
        return MovePlan(order, (self._unit.at, cell), {}, messages=(message,))

    def why_not(self, cell):
        return Message(f"It walks up to {self._stride} cells, and not onto a friend.", "L2")


def sees(state, side, unit):
    reach, distance = LAMPS.entry(state, "oil")["reach"], state.board.grid.distance
    lamps = (scout.at for scout in state.units.values() if scout.side == side)
    return any(distance(lamp, unit.at) <= reach for lamp in lamps)


def witnesses(state, *units):
    sides = (side.id for side in state.sides)
    return tuple(side for side in sides if all(sees(state, side, unit) for unit in units))


class LanternLight(Detection):
    def visible_units(self, state, viewer):
        sides = state.player_sides() if viewer == PUBLIC else [viewer]
        units = state.units.items()
        return {name: unit for name, unit in units if all(sees(state, s, unit) for s in sides)}


class ScoutActions(UnitActions):
    def check_can_order(self, view, unit):
        if unit.side in view.play.get("done", []):
            raise IllegalOrder("Its side has handed in.", rule="L1")


class Walking(Movement):
    def applies_to(self, unit):
        return unit.kind == SCOUT.id

    def move_range(self, view, draft):
        unit = view.units[draft.unit]
        if SCOUT.values(view, unit)["walked"] == view.turn:
            raise IllegalOrder("It has walked in this turn.", rule="L1")
        return Walks(view, unit)

    def list_moves(self, view, unit):
        cells = sorted(self.move_range(view, Draft.of(unit)).destinations)
        return [{"to": view.board.grid.name(cell)} for cell in cells]


class Tagging(Combat):
    def attacks(self, view, attackers, *, as_ordered=True):
        [unit] = attackers
        return [self.judge(view, unit, u) for u in view.sorted_units() if u.side != unit.side]

    def judge(self, view, unit, target):
        needs = option_values(RULES, view)["tag_on"]
        if SCOUT.values(view, unit)["tagged"] == view.turn:
            return Attack(target.id, "tag", "", Message("It has tagged in this turn.", "L1"))
        if target.side == unit.side or view.board.grid.distance(unit.at, target.at) > 1:
            return Attack(target.id, "tag", "", Message("That is no enemy next to it.", "L4"))
        order = make_order("tag", unit=unit.id, target=target.id)
        message = Message(f"A tag needs {needs} on a d6", "L4")
        return Attack(target.id, "tag", "", message, order, chance=(7 - needs) / 6)


class Lanterns(RuleSet):
    id, name = "lanterns", "Lanterns"
    kinds, tables = (SCOUT,), (LAMPS,)
    options = (Field("tag_on", "A tag needs", default=3, low=1, high=6, rule="L4"),)
    forms = (Form("walk", "{unit} walk {to:cell}"), Form("tag", "{unit} tag {target:unit}", ROLL))

    unit_actions = ScoutActions()
    movement = Walking()
    combat = Tagging()
    detection = LanternLight()

    def make_view(self, state, view):
        """Show the lamps, who has handed in and who has won: none of it is a secret."""
        return replace(view, play=state.play, tables=state.tables)

    def apply(self, state, order, dice, present):
        if self.result(state):
            raise IllegalOrder("The game is over.", rule="L5")
        if order.verb == "done":
            return super().apply(state, order, dice, present)
        unit = state.units[order["unit"]]
        self.unit_actions.check_can_order(state, unit)
        if order.verb == "walk":
            return self._walk(state, unit, order.cell("to"))
        return self._tag(state, unit, order, dice)

    def _walk(self, state, unit, to):
        reach = self.movement.move_range(state, Draft.of(unit.id))
        if to not in reach.destinations:
            raise IllegalOrder(reach.why_not(to).text, rule="L2")
        moved = replace(unit, at=to).with_values(walked=state.turn)
        after = state.with_units(moved)
        saw = set(witnesses(state, unit))
        audience = tuple(side for side in witnesses(after, moved) if side in saw)
        return Outcome(
            after, [make_event("lanterns.walk", audience, unit=unit.id, way=(unit.at, to))]
        )

    def _tag(self, state, unit, order, dice):
        target = state.units[order["target"]]
        attack = self.combat.judge(state, unit, target)
        if not attack.order:
            raise IllegalOrder(attack.message.text, rule=attack.message.rule)
        order.check_rolls(1, 6)
        roll = dice.roll(state.turn, unit.id, "tag", sides=6, typed=order.typed_roll(0)).value
        hit = roll >= option_values(self, state)["tag_on"]
        audience = witnesses(state, unit, target)
        event = make_event("lanterns.tag", audience, unit=unit.id, target=target.id, hit=hit)
        state = state.with_units(unit.with_values(tagged=state.turn))
        left = {name: each for name, each in state.units.items() if not (hit and each is target)}
        sides = {each.side for each in left.values()}
        play = {**state.play, "winner": unit.side} if len(sides) == 1 else state.play
        return Outcome(replace(state, units=left, play=play), [event])

    def result(self, view):
        # A side cannot count what it does not see, so the last tag's step says who has won.
        winner = view.play.get("winner")
        return Result((winner,), (f"{winner} wins.",)) if winner else None

    def errors(self, state):
        play = {key: value for key, value in state.play.items() if key != "winner"}
        return super().errors(replace(state, play=play))

    def motion(self, event, view):
        if event.code != "lanterns.walk":
            return None
        return Motion(tuple(map(tuple, event["way"])), event["unit"])

    def describe_event(self, event, view):
        if event.code == "lanterns.walk":
            return f"{event['unit']} walks to {view.board.grid.name(tuple(event['way'][1]))}."
        return f"{event['unit']} {'tags' if event['hit'] else 'misses'} {event['target']}."


RULES = Lanterns()
