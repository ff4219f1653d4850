"""Free play's rule set, and what a click can do with its counters."""

from collections.abc import Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.cards import Card, Stat
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.events import Event
from hexwright_engine.model.fields import Field
from hexwright_engine.model.listings import Section
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.play_aids import TRAYS, TurnBox
from hexwright_engine.model.state import ELIMINATED, GM, State, Unit, tray_name
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.rules.free import orders, secrets, unit_kinds
from hexwright_engine.rules.free.unit_kinds import NUMBERS, Marker, PlainCounter
from hexwright_engine.ruleset.capabilities import UnitActions
from hexwright_engine.ruleset.core import Outcome, RuleSet, option_values
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.unit_editing import UnitEditing
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.text import N_, _


class CounterActions(UnitActions):
    """Any side handles its own counters, where other games leave that to the GM."""

    def free_move_order(self, unit: Unit, cell: Cell, facing: int | None = None) -> Order:
        return make_order("move", unit=unit.id, to=cell, facing=facing)

    def stack_move_order(self, units: Sequence[Unit], cell: Cell) -> Order:
        return self.free_move_order(units[0], cell).with_args(units=[u.id for u in units[1:]])

    def tray_order(self, units: Sequence[Unit], tray: str) -> Order:
        return make_order("tray", unit=units[0].id, tray=tray, units=[u.id for u in units[1:]])

    def card(self, view: State, unit: Unit) -> Card | None:
        if not secrets.is_counter(unit):
            return None
        upper = unit_kinds.upper_side(values_of(view, unit))
        stats = tuple(Stat(_(label), str(upper[key])) for key, label in NUMBERS.items())
        return Card(unit_name(view, unit), stats=stats) if any(map(upper.get, NUMBERS)) else None

    def choices(self, view: State, unit: Unit) -> list[Choice]:
        if view.viewer not in (GM, unit.side) or not secrets.is_counter(unit):
            return []
        values = values_of(view, unit)
        verbs = (
            ("flip", _("Turn over"), unit_kinds.has_back(values) or values["flipped"]),
            ("mask", _("Turn face down"), not values["face_down"]),
            ("hide", _("Hide"), not values["hidden"]),
            ("reveal", _("Reveal"), values["face_down"] or values["hidden"]),
        )
        offered = [Choice(text, make_order(verb, unit=unit.id)) for verb, text, on in verbs if on]
        return offered + [
            Choice(tray_name(tray), self.tray_order([unit], tray), menu=_("Put in a tray"))
            for tray in dict.fromkeys([*TRAYS.names(view), ELIMINATED])
            if tray != unit.tray
        ]


class CounterEditing(UnitEditing):
    """Lays a counter's card out as its front, its back and its secrets."""

    own_keys = UnitEditing.own_keys | {"flipped", "face_down", "hidden"}

    def sections(self, state: State, kind: UnitKind) -> tuple[Section, ...]:
        front = ("name",) if kind.id == Marker.id else ("name", "symbol", "echelon", *NUMBERS)
        back = ("name",) if kind.id == Marker.id else tuple(NUMBERS)
        return (
            Section("", (*front, "picture", "colour", "facing", "note", "destroyed")),
            Section(N_("The back"), (*(f"back_{key}" for key in (*back, "picture")), "flipped")),
            Section(N_("Secrets"), ("face_down", "hidden")),
        )


class FreeRules(RuleSet):
    """Free play, which judges nothing."""

    id = unit_kinds.RULES_ID
    name = N_("Free play")
    kinds = (PlainCounter(), Marker())
    options = (
        Field("turn_track", N_("Turns on the turn track"), default=0, empty=N_("None"), since=2),
        Field("turn_names", N_("Names of the turns"), "words", [], since=2),
    )
    forms = orders.FORMS
    default_roles = ("player",)
    has_stacks = open_moves = True
    unit_actions = CounterActions()
    unit_editing = CounterEditing()
    detection = secrets.HiddenCounters()

    def apply(self, state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
        if any(order.verb == form.verb for form in self.forms):
            return orders.apply(state, order)
        return super().apply(state, order, dice, present)

    def make_view(self, state: State, view: State) -> State:
        return secrets.mask(state, super().make_view(state, view))

    def describe_event(self, event: Event, view: State) -> str:
        return orders.describe_event(event, view)

    def turn_track(self, view: State) -> list[TurnBox]:
        options = option_values(self, view)
        names = dict(enumerate(options["turn_names"], 1))
        last = max(options["turn_track"], len(names))
        return [TurnBox(turn, names.get(turn, "")) for turn in range(1, last + 1)]
