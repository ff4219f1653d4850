"""The one way by which a seat plays: the window, the second screen and the library all use it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.overviews import Overview, SupplyOverlay
from hexwright_engine.model.play_aids import TurnBox
from hexwright_engine.model.preview import Armament, Attack, Draft, Odds, Preview
from hexwright_engine.model.reports import TurnReport
from hexwright_engine.model.results import Result
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.ruleset import (
    continuing,
    gm_orders,
    handing_in,
    order_completion,
    order_dispatch,
    registry,
    stacks,
)
from hexwright_engine.ruleset.capabilities import Overviews
from hexwright_engine.ruleset.core import RuleSet, moves_by_rule, option_values
from hexwright_engine.ruleset.names import find_unit
from hexwright_engine.ruleset.order_text import describe_order
from hexwright_engine.ruleset.view_json import view_as_json
from hexwright_engine.ruleset.views import card_of, values_of, view_of
from hexwright_engine.session import gm_undo, step_text
from hexwright_engine.session.answers import (
    Features,
    History,
    MoveOptions,
    MovePreview,
    Status,
    StepSummary,
    UnitCard,
)
from hexwright_engine.session.move_previewer import MovePreviewer, why_not_now
from hexwright_engine.session.rights import OWN_UNITS_ONLY, Rights, check_rights, is_players_own
from hexwright_engine.session.seat_history import HistoryLister, RevisionDigest
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_report
from hexwright_engine.text import _

_Answer = TypeVar("_Answer")


class SeatClient:
    """One seat's access to a game. It checks the seat's rights, and keeps every secret.

    Requests and answers are plain data that can be sent as JSON, and every answer is made from the
    seat's view alone. A unit that the seat has not found gets the same error as one that does not
    exist. A refusal raises HexwrightError, and changes nothing.
    """

    def __init__(
        self,
        session: Session,
        seat: Seat,
        rights: Rights = OWN_UNITS_ONLY,
        *,
        pending: Callable[[], State | None] | None = None,
    ) -> None:
        """`pending` returns the state of a GM's unfinished edit, to show before it is a step."""
        self.seat = seat
        self._session, self._rights, self._pending = session, rights, pending
        self._viewed: tuple[State, State] | None = None
        """The state that was last cut down, and its view."""
        self._moves: MovePreviewer | None = None
        self._answers: dict[str, tuple[State, object, Any]] = {}
        """The last answer of each kind, after the view and the arguments that it was for."""
        self._history, self._revisions = HistoryLister(session), RevisionDigest(session)

    # The game

    @property
    def view(self) -> State:
        """The game as this seat knows it, for the renderer. `data` is its JSON."""
        state = (self._pending and self._pending()) or self._session.state
        if self._viewed is None or self._viewed[0] is not state:
            self._viewed = state, view_of(state, self.seat.viewer)
        return self._viewed[1]

    @property
    def revision(self) -> int:
        """A number that changes only when what this seat may know does."""
        return self._revisions.revision(self.view)

    @property
    def _rules(self) -> RuleSet:
        return registry.rules_of(self.view)

    def _cached(self, kind: str, arguments: object, make: Callable[[], _Answer]) -> _Answer:
        """Return an answer that several parts of a window ask for after each step."""
        view, last = self.view, self._answers.get(kind)
        if last is None or last[0] is not view or last[1] != arguments:
            last = self._answers[kind] = view, arguments, make()
        answer: _Answer = last[2]
        return answer

    def data(self) -> dict[str, Any]:
        """Return a fresh copy of the view as `hexwright show --json` prints it."""
        data: dict[str, Any] = as_json_value(view_as_json(self.view))
        return data

    def features(self) -> Features:
        """Return what the rules offer, so that no caller needs to know which game this is."""
        rules, overviews = self._rules, self._rules.overviews
        titles = overviews.titles if overviews else {}
        return Features(
            has_supply=rules.supply is not None,
            move_then_attack=rules.combat is not None and rules.combat.follows_move,
            explains_attacks=rules.attack_explainer is not None,
            overviews=tuple((key, _(title)) for key, title in titles.items()),
            has_ability_design=rules.ability_design is not None,
            opens_on_overview=overviews is not None and overviews.shown_first,
            has_stacks=rules.has_stacks,
            has_odds=rules.odds is not None,
        )

    def status(self) -> Status:
        """Return the turn, the phase, the goals and, once the game is over, its result."""
        view, rules = self.view, self._rules
        goals = rules.goals.goals(view) if rules.goals else []
        return Status(view.turn, rules.phase(view), rules.result(view), tuple(goals))

    def turn_track(self) -> tuple[TurnBox, ...]:
        """Return the boxes of the turn track, if the game has one."""
        return tuple(self._rules.turn_track(self.view))

    def result(self) -> Result | None:
        """Return who won, or None while the game goes on. It is quicker than `status`."""
        return self._rules.result(self.view)

    def decisions(self) -> tuple[Decision, ...]:
        """Return all that the game waits for, from anyone."""
        return self._cached("decisions", None, lambda: tuple(self._rules.decisions(self.view)))

    def own_decisions(self) -> tuple[Decision, ...]:
        """Return what the game waits for from this seat. The GM may decide for anyone."""
        return tuple(
            self.seat.own_part(decision, self.view)
            for decision in self.decisions()
            if self.seat.viewer in (GM, decision.who) and self.seat.is_asked(decision)
        )

    def choice_for_everyone(self) -> Choice | None:
        """Return the choice that hands in for every awaited side, which only the GM has."""
        return handing_in.choice_for_everyone(self.decisions()) if self.seat.viewer == GM else None

    def overview(self, key: str) -> Overview:
        """Return one of the lists that `features` names."""
        return self._overviews(key).overview(self.view, key)

    def is_overview_urgent(self, key: str) -> bool:
        """Return whether that list holds something that the game waits for from this seat."""
        return self._overviews(key).is_urgent(self.view, key)

    def _overviews(self, key: str) -> Overviews:
        overviews = self._rules.overviews
        if overviews is None or key not in overviews.titles:
            raise InvalidValue(_("“{key}” is not a known key here.").format(key=key))
        return overviews

    def history(self, count: int) -> History:
        """Return the latest steps that this seat knows of, at most `count` of them."""
        return self._history.latest(self.view, count)

    def latest_step(self) -> StepSummary:
        """Return what this seat may know of the step just taken, whoever took it."""
        session, view = self._session, self.view
        steps = session.steps[session.head - 1 : session.head]
        known_orders = (s.order for s in steps if s.order and view.viewer in (GM, s.side))
        return StepSummary(
            tuple(step_text.describe_steps(steps, view)),
            tuple(step_text.motions(steps, view)),
            handed_in=any(
                HandIn.of(order) or order.verb in self._rules.turn_ending_verbs
                for order in known_orders
            ),
            alerts=tuple(step_text.alerts(steps, view)),
        )

    def report(self, since: int | None = None) -> TurnReport:
        """Return the report from turn `since` on, or else on the latest turn."""
        return build_report(self._session, self.seat.viewer, since, player=self.seat.player)

    # Units

    def _unit(self, name: str) -> Unit:
        return self.view.units[find_unit(self.view, name)]

    def unit_facts(self, unit: str) -> tuple[Message, ...]:
        """Return what is said of a unit at a glance. It is far quicker than `unit_card`."""
        return tuple(self._rules.unit_actions.facts(self.view, self._unit(unit)))

    def unit_card(self, unit: str) -> UnitCard:
        """Return how a unit stands, its waiting orders, and those that a click can give it."""
        return self._cached("card", unit, lambda: self._make_unit_card(unit))

    def _make_unit_card(self, unit: str) -> UnitCard:
        view, actions, own = self.view, self._rules.unit_actions, self._unit(unit)
        can_restack = self._rules.has_stacks and view.viewer in (GM, own.side)
        return UnitCard(
            facing=values_of(view, own).get("facing"),
            printed=card_of(view, own),
            facts=self.unit_facts(unit),
            alerts=tuple(actions.alerts(view, own)),
            orders=tuple(describe_order(each, view) for each in actions.pending_orders(view, own)),
            choices=(
                *actions.choices(view, own),
                *(stacks.choices(view, own) if can_restack else ()),
            ),
            blocked=why_not_now(view, own),
            moves_by_rule=self.moves_by_rule(unit),
            attacks_after_move=self.features().move_then_attack,
        )

    def moves_by_rule(self, unit: str) -> bool:
        """Return whether the rules judge the unit's moves. If not, use `free_move`."""
        return moves_by_rule(self._rules, self._unit(unit))

    def move_options(self, draft: Draft) -> MoveOptions:
        """Return every cell that the draft can end in, or why it cannot move."""
        return self._previewer(draft).options

    def preview_move(self, draft: Draft, cell: Cell, facing: int | None = None) -> MovePreview:
        """Return the best way to a cell, or why there is none. An impossible facing is ignored."""
        return self._previewer(draft).preview(cell, facing)

    def _previewer(self, draft: Draft) -> MovePreviewer:
        moves = self._moves
        if moves is None or moves.view is not self.view or moves.draft != draft:
            units = tuple(self._unit(name).id for name in draft.units or ("",))
            self._moves = moves = MovePreviewer(self.view, replace(draft, units=units))
        return moves

    def free_move(self, unit: str, cell: Cell, facing: int | None = None) -> Order:
        """Return the order that puts in a cell a unit whose moves the rules do not judge."""
        return self._rules.unit_actions.free_move_order(self._unit(unit), cell, facing)

    def stack_move(self, units: Sequence[str], cell: Cell) -> Order:
        """Return the order that puts several such units in a cell."""
        return self._rules.unit_actions.stack_move_order(list(map(self._unit, units)), cell)

    def tray_order(self, units: Sequence[str], tray: str) -> Order | None:
        """Return the order that puts units in a tray, or None if there is no such order."""
        own = list(map(self._unit, units))
        return self._rules.unit_actions.tray_order(own, tray) if own else None

    def attacks(self, units: Sequence[str], *, as_ordered: bool = True) -> tuple[Attack, ...]:
        """Return each weapon of these units against each known enemy, legal or not."""
        combat, attackers = self._rules.combat, [self._unit(name) for name in units]
        if combat is None:
            return ()
        return self._cached(
            "ordered attacks" if as_ordered else "attacks",
            attackers,
            lambda: tuple(combat.attacks(self.view, attackers, as_ordered=as_ordered)),
        )

    def odds(self, cell: Cell, units: Sequence[str] = ()) -> Odds:
        """Return these units' joint attack on a cell; or, if none is named, the best attack."""
        if self._rules.odds is None:
            raise IllegalOrder(_("These rules have no combat table."))
        return self._rules.odds.odds(self.view, cell, [self._unit(name).id for name in units])

    def best_attacks(self) -> tuple[Odds, ...]:
        """Return the best joint attack on each cell that this seat can attack just now."""
        return tuple(self._rules.odds.best_attacks(self.view)) if self._rules.odds else ()

    def armament(self, unit: str) -> Armament:
        """Return a unit's attacks and ranges after its ordered move. An enemy has only ranges."""
        view, combat, own = self.view, self._rules.combat, self._unit(unit)
        attacks = self.attacks([unit]) if view.viewer in (GM, own.side) else ()
        return Armament(attacks, tuple(combat.ranges(view, own)) if combat else ())

    def armament_after(self, draft: Draft, cell: Cell, facing: int | None = None) -> Armament:
        """Return the attacks and ranges from the end of a move that is not ordered yet."""
        return self._previewer(draft).armament(cell, facing) or self.armament(draft.unit)

    def attack_verdicts(self, unit: str) -> tuple[Attack, ...] | None:
        """Return any known unit's attacks from where it stands; None if none can be explained."""
        return self.attacks([unit], as_ordered=False) if self._rules.attack_explainer else None

    def explain_attack(self, unit: str, target: str) -> Preview:
        """Return why one unit may attack another, or may not. It is empty if rules cannot say."""
        explainer = self._rules.attack_explainer
        names = self._unit(unit).id, self._unit(target).id
        return explainer.explain(self.view, *names) if explainer else Preview()

    def firing_positions(self, unit: str, target: str) -> frozenset[Cell]:
        """Return where a unit could attack a target from this turn. Any thread may ask."""
        view = self._viewed[1] if self._viewed else self.view  # So that no cache is written.
        explainer = registry.rules_of(view).attack_explainer
        names = find_unit(view, unit), find_unit(view, target)
        return explainer.firing_positions(view, *names) if explainer else frozenset()

    # Supply

    def supply_overlay(self, side: str) -> Preview:
        """Return a side's supply over the whole map."""
        return self._supply_of(side).preview

    def supply_line(self, side: str, cell: Cell) -> Preview:
        """Return a side's supply line to one cell."""
        return self._supply_of(side).at(cell)

    def supply_choices(self, side: str, cell: Cell) -> tuple[Choice, ...]:
        """Return the orders that would build a side's supply line to a cell."""
        return tuple(self._supply_of(side).choices(cell))

    def _supply_of(self, side: str) -> SupplyOverlay:
        view, supply = self.view, self._rules.supply
        if supply is None:
            raise IllegalOrder(_("These rules have no supply lines."))
        if view.side(side) is None:
            raise InvalidValue(_("There is no side “{word}”.").format(word=side))
        return self._cached("supply", side, lambda: supply.overlay(view, side))

    # The GM's own

    def gm_choices(self, unit: str | None, cell: Cell | None) -> tuple[Choice, ...]:
        """Return what the GM can do to a unit, in a cell and to the game. Others get nothing."""
        if self.seat.viewer != GM:
            return ()
        return tuple(gm_orders.choices(self.view, self._unit(unit) if unit else None, cell))

    def choices_after_result(self) -> tuple[Choice, ...]:
        """Return how this seat can make a game go on that is over. Only the GM can."""
        return tuple(continuing.choices(self.view)) if self.seat.viewer == GM else ()

    def gm_preview(self, order: Order) -> tuple[Message, ...]:
        """Return what an order of the GM's would change, or why it would be refused."""
        if self.seat.viewer != GM:
            return ()
        try:
            return tuple(self._rules.gm_actions.preview(self.view, order))
        except IllegalOrder as error:
            return (Message(error.message, error.rule or "", "fatal"),)

    def gm_drag_choice(self, unit: str, cell: Cell) -> Choice | None:
        """Return the ruling that the GM makes by dragging a unit to a cell, if one is awaited."""
        if self.seat.viewer != GM:
            return None
        return self._rules.gm_actions.drag_choice(self.view, self._unit(unit), cell)

    def gm_settings(self) -> tuple[tuple[Field, Any], ...]:
        """Return the options about how the game is run, each with its value."""
        rules, values = self._rules, option_values(self._rules, self.view)
        fields = (field for field in rules.options if field.key in rules.gm_actions.settings)
        return tuple((field, values[field.key]) for field in fields)

    # Orders

    def format_order(self, order: Order, *, side_names: bool = False) -> str:
        """Return an order's one-line form."""
        return order_dispatch.format_order(order, self.view, side_names=side_names)

    def completions(self, line: str) -> tuple[tuple[str, str], ...]:
        """Return each word that could finish a half-typed order, and the line with it."""
        return tuple(order_completion.completions(line, self.view))

    def refusal(self, order: Order) -> str:
        """Return why the order is not this seat's to give; or nothing, if it is."""
        try:
            check_rights(order, self.view, self.seat, self._rights)
        except IllegalOrder as error:
            return error.message
        return ""

    def order(self, order: Order | str) -> StepSummary:
        """Give one order, and return what this seat learns by it."""
        line = order if isinstance(order, str) else self.format_order(order)
        parsed = order_dispatch.parse_order(line, self.view)
        check_rights(parsed, self.view, self.seat, self._rights)
        self._session.order(parsed, by=self.seat.viewer)
        return self.latest_step()

    def can_undo(self) -> bool:
        """Return whether to offer undo. A player always is, or a hidden step would show."""
        return self.seat.viewer != GM or self._session.can_undo()

    def can_redo(self) -> bool:
        """Return whether to offer redo. A player always is, or a hidden step would show."""
        return self.seat.viewer != GM or self._session.can_redo()

    def undo(self) -> None:
        """Undo the last step. A player undoes only their own orders, never a roll or a reveal."""
        session = self._session
        if self.seat.viewer == GM:
            gm_undo.undo(session)
        elif session.can_undo(self.seat.viewer) and self._is_own(session.head - 1):
            session.undo()
        else:
            message = _("A player undoes only their own orders, and never a roll or a reveal.")
            raise IllegalOrder(message)

    def redo(self) -> None:
        """Redo the step that was last undone. A player redoes only their own orders."""
        session, viewer = self._session, self.seat.viewer
        if viewer != GM and not (session.can_redo(viewer) and self._is_own(session.head)):
            raise IllegalOrder(_("There is no order of yours to redo."))
        session.redo()

    def _is_own(self, index: int) -> bool:
        """Return whether one of this side's steps was this seat's to order."""
        if self._rights.order_teammates or not self.seat.player:
            return True
        order, before = self._session.steps[index].order, self._session.state_at(index)
        return order is not None and is_players_own(order, before, self.seat)
