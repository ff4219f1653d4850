"""Previews a move: where a formation, a stack or a reinforcement can go."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.preview import Armament, Destination, Draft, MovePlan, MoveRange
from hexwright_engine.model.state import REINFORCEMENTS, State
from hexwright_engine.rules.wargame import attack_preview, orders, overlays, supply
from hexwright_engine.rules.wargame.move_rules import Mover, Route, entry_refusal, is_locked
from hexwright_engine.rules.wargame.options import MOVE, Phase
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import Formation, number_text
from hexwright_engine.text import _


def _turn_of_next_move(position: Position, formation: Formation) -> int:
    """Return the turn of a formation's next movement phase. Raise IllegalOrder if it has none."""
    view, turn_state = position.state, TurnState.of(position.state)
    if formation.unknown:
        raise IllegalOrder(_("Nothing is known of this stack."), rule="W17")
    phases = map(Phase.parse, position.options.phases)
    own = [i for i, p in enumerate(phases) if p.kind == MOVE and p.admits(formation.unit_class)]
    if not own:
        raise IllegalOrder(
            _("No phase lets {unit} move.").format(unit=position.name(formation.id)), rule="W5"
        )
    sides = [side.id for side in view.sides]
    # Both are a side's place in the turn, and a phase's place in that side's.
    now = (
        sides.index(turn_state.side_to_play(view)),
        turn_state.phase + (formation.id in turn_state.acted),
    )
    last_chance = sides.index(formation.side), own[-1]
    return view.turn + 1 if last_chance < now else view.turn


class FormationReach(MoveRange):
    """The hexes where a move can end, in the side's next movement phase."""

    def __init__(self, view: State, draft: Draft) -> None:
        self._draft = draft
        self._position = position = Position(view, unseen_by=view.units[draft.unit].side)
        turn = _turn_of_next_move(position, position.formation(draft.unit))
        self._mover = Mover(position, draft.units, turn)
        self.routes = self._mover.routes(draft.via)
        self.areas = tuple(overlays.enemy_zones(position, self._mover.side))
        self.destinations = {
            cell: Destination(badge=number_text(route.cost)) for cell, route in self.routes.items()
        }

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def _order(self, cell: Cell) -> Order:
        draft = self._draft
        return make_order("move", unit=draft.unit, to=cell, via=draft.via, units=draft.units[1:])

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        route, position, side = self.routes[cell], self._position, self._mover.side
        costs = {"cost": number_text(route.cost), "movement": number_text(self._mover.movement)}
        messages = [Message(_("Costs {cost} of {movement}").format(**costs), "W6")]
        if position.in_enemy_zone(cell, side):
            messages.append(Message(_("In an enemy's zone of control"), "W7", "risky"))
        if position.options.supply and not supply.lines_of(position, side).path(cell):
            messages.append(Message(_("Out of supply"), "W15", "risky"))
        return MovePlan(self._order(cell), route.path, {}, messages=tuple(messages))

    def armament(self, plan: MovePlan) -> Armament:
        """Return the attacks that could follow in a combat phase, from the end of the move."""
        view = self._position.state
        moved = [replace(view.units[each.id], at=plan.path[-1]) for each in self._mover.units]
        return Armament(tuple(attack_preview.attacks(view.with_units(*moved), moved, now=False)))

    def why_not(self, cell: Cell) -> Message:
        return Message.from_error(self._mover.refusal(cell, self._draft.via))

    def illegal_choices(self, cell: Cell) -> list[Choice]:
        """Return the order that makes an illegal move all the same, if the game only advises."""
        position, mover = self._position, self._mover
        if position.options.enforce != "advise" or cell in self.routes or cell == mover.start:
            return []
        if cell not in position.grid or position.enemies_in(cell, mover.side):
            return []
        return [Choice(_("Move here all the same"), self._order(cell), self.why_not(cell))]


class EntryReach(MoveRange):
    """The hexes where a reinforcement can enter (W16)."""

    def __init__(self, view: State, name: str) -> None:
        self._position = position = Position(view, unseen_by=view.units[name].side)
        self._formation = formation = position.formation(name)
        cells = (cell for cell in formation.entry if not entry_refusal(position, formation, cell))
        self.routes = {cell: Route(0, (cell,)) for cell in cells}
        self.destinations = dict.fromkeys(self.routes, Destination())

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        order = make_order("enter", unit=self._formation.id, to=cell)
        return MovePlan(order, (cell,), {}, messages=(Message(_("Enters the map here"), "W16"),))

    def why_not(self, cell: Cell) -> Message:
        refusal = entry_refusal(self._position, self._formation, cell)
        assert refusal
        return Message.from_error(refusal)


def reach_of(view: State, draft: Draft) -> FormationReach | EntryReach:
    """Return where the draft can end when its turn comes."""
    if view.units[draft.unit].tray == REINFORCEMENTS:
        return EntryReach(view, draft.unit)
    return FormationReach(view, draft)


def check_can_move(view: State, draft: Draft) -> None:
    """Raise IllegalOrder if it is the draft's own side's phase, and it cannot move in that."""
    turn_state, position = TurnState.of(view), Position(view)
    is_own_phase = view.units[draft.unit].side == turn_state.side_to_play(view)
    if is_own_phase and position.options.enforce != "advise":
        orders.check_may_act(view, turn_state, MOVE, map(position.formation, draft.units))
        unit = view.units[draft.unit]
        if unit.tray == REINFORCEMENTS:
            orders.check_has_arrived(view, position.formation(unit.id))
        known = Position(view, unseen_by=unit.side)
        if not unit.tray and is_locked(known, known.formation(unit.id)):
            message = _("{unit} is in an enemy's zone of control, and cannot move.")
            raise IllegalOrder(message.format(unit=position.name(unit.id)), rule="W7")
