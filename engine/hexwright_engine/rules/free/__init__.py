"""No rules: any counter moves anywhere, and dice are rolled into the history."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.display import Counter, CounterStyle
from hexwright_engine.model.fields import Field
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import DESTROYED, NAME, UnitKind
from hexwright_engine.ruleset.capabilities import UnitActions
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.ruleset.free_move import move_freely
from hexwright_engine.ruleset.notation import Form
from hexwright_engine.text import N_, _

_MOST_LETTERS = 3
_MOST_WITH_DIGITS = 8
_MOST_LEGIBLE = 5


def _face_text(name: str) -> str:
    """Return what a counter's face shows of its name.

    A number is shown whole or not at all, since a part of 4-6-7 would read as other values.
    """
    if any(map(str.isdecimal, name)) and len(name) <= _MOST_WITH_DIGITS:
        return name
    words = [word for word in name.split() if not any(map(str.isdecimal, word))]
    if len(words) > 1:
        return "".join(word[0] for word in words[:_MOST_LETTERS])
    return words[0][:_MOST_LETTERS] if words else ""


class PlainCounter(UnitKind):
    """A counter with a name or a picture, and no values that any rule reads."""

    id = "counter"
    name = N_("Counter")
    needs_side = False
    fields = (
        NAME,
        Field("picture", N_("Picture"), "picture", ""),
        Field("colour", N_("Colour"), "colour", ""),
        Field("facing", N_("Facing"), "facing", 0, high=8),
        Field("note", N_("Note"), "text", ""),
        DESTROYED,
    )

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its name, else its id, which is what the counter shows."""
        return str(self.values(state, unit)["name"] or unit.id)

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        label = values["name"] or unit.id
        initials = _face_text(label)
        look = CounterStyle(
            "tile",
            values["colour"] or state.side_colour(unit.side),
            facing=values["facing"],
            text=initials,
            picture=values["picture"],
            destroyed=values["destroyed"],
        )
        is_legible = label == initials and len(label) <= _MOST_LEGIBLE and not look.picture
        shown = "" if is_legible else label
        legend = state.side_title(unit.side) or _(self.name)
        return Counter(unit.id, unit.at, look, shown, values["note"], legend)


class CounterActions(UnitActions):
    """Any side moves its own counters, where other games leave that to the GM."""

    def free_move_order(self, unit: Unit, cell: Cell, facing: int | None = None) -> Order:
        return make_order("move", unit=unit.id, to=cell, facing=facing)


class FreeRules(RuleSet):
    """Free play, which judges nothing."""

    id = "free"
    name = N_("Free play")
    kinds = (PlainCounter(),)
    forms = (Form("move", "{unit} move {to:cell}", "[facing {facing:number}]"),)
    default_roles = ("player",)
    unit_actions = CounterActions()

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        if order.verb == "move":
            return move_freely(state, order["unit"], order.cell("to"), order.get("facing"))
        return super().apply(state, order, dice, present)


RULES = FreeRules()
