"""What a wargame is waiting for, and the ready-made orders that answer it."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM, REINFORCEMENTS, State, Unit
from hexwright_engine.rules.wargame import attack_rules, combat, orders, result_rules
from hexwright_engine.rules.wargame.move_rules import entry_refusal, is_locked
from hexwright_engine.rules.wargame.options import MOVE, options_of
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.tables import turn_of
from hexwright_engine.rules.wargame.turn import is_bots_move
from hexwright_engine.rules.wargame.turn_state import (
    Advance,
    AnyTask,
    Exchange,
    Loss,
    Retreat,
    Ruling,
    TurnState,
)
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, Formation, number_text
from hexwright_engine.ruleset.handing_in import orders_decision
from hexwright_engine.text import _


def phase(view: State) -> str:
    """Return whose phase it is and which, after the turn's name and weather."""
    turn_state = TurnState.of(view)
    if turn_state.winners is not None:
        return _("The game is over")
    current, turn = turn_state.current_phase(view), turn_of(view, view.turn)
    text = _("{side}: movement") if current.kind == MOVE else _("{side}: combat")
    text = text.format(side=view.side_title(turn_state.side_to_play(view)))
    if current.classes:
        text += f" ({', '.join(current.classes)})"
    last = _("Last turn") if view.turn == options_of(view).turn_limit else ""
    return " · ".join(filter(None, (last, turn.name, turn.weather, text)))


def decisions(view: State) -> list[Decision]:
    """Return the question of the last combat, or else the phase of the side to play."""
    turn_state, position = TurnState.of(view), Position(view)
    if turn_state.winners is not None or not view.sides:
        return []
    if is_bots_move(view, turn_state):
        play_on = Choice(_("Play on"), HandIn(GM).to_order())
        return [Decision(GM, _("The game runs this side."), (play_on,))]
    if turn_state.queue:
        return [_question(position, turn_state.queue[0])]
    side, message = turn_state.side_to_play(view), None
    ready = _ready(position, turn_state)
    if turn_state.current_phase(view).kind == MOVE:
        prompt, label = _("Click a unit, and then a lit hex."), _("End the movement of {side}")
        if any(view.units[each.id].tray for each in ready):
            prompt = _("Click a unit, and then a lit hex. Reinforcements are ready to enter.")
    else:
        prompt, label = _("Click an enemy to attack it."), _("End the combat of {side}")
        if owed := list(attack_rules.owed_attacks(position, turn_state)):
            message = Message(attack_rules.owed_text(position, owed), "W9", "risky")
    entries = [choice for each in ready for choice in entry_choices(position, each)]
    shared = orders_decision(view, side, prompt, turn_state.done)
    end = Choice(label.format(side=view.side_title(side)), HandIn(side).to_order(), message)
    choices = (*entries, *shared.choices[:-1], end)
    return [Decision(side, prompt, choices, tuple(each.id for each in ready), shared.players)]


def _ready(position: Position, turn_state: TurnState) -> list[Formation]:
    """Return the formations that can still move or enter in this phase, or have a target."""
    view = position.state
    side, current = turn_state.side_to_play(view), turn_state.current_phase(view)
    acted, attacked = set(turn_state.acted), set(turn_state.attacked)
    units = position.formations(side)
    if current.kind == MOVE:
        waiting = (u for u in view.units.values() if u.tray == REINFORCEMENTS and u.side == side)
        arrivals = (position.formation(u.id) for u in waiting if u.kind == FORMATION.id)
        known = Position(view, unseen_by=side)
        units = [each for each in units if each.printed.movement and not is_locked(known, each)]
        units += [each for each in arrivals if each.arrive <= view.turn]
    else:
        units = [each for each in units if _has_target(position, each, attacked)]
    return [
        e for e in units if e.id not in acted and current.admits(e.unit_class) and not e.unknown
    ]


def _has_target(position: Position, formation: Formation, attacked: set[Cell]) -> bool:
    """Return whether a formation reaches an enemy's hex that has not been attacked."""
    at, reach = formation.at, formation.range
    cells = position.ground[at] if reach == 1 else position.grid.within(at, reach)
    return any(
        position.enemies_in(cell, formation.side)
        and not attack_rules.reach_refusal(position, formation, cell)
        for cell in cells
        if cell in position.stacks and cell not in attacked
    )


def entry_choices(position: Position, formation: Formation) -> list[Choice]:
    """Return an order for each hex where a waiting reinforcement could enter."""
    if position.state.units[formation.id].tray != REINFORCEMENTS:
        return []
    return [
        Choice(
            _("{unit} enters at {cell}").format(
                unit=position.name(formation.id), cell=position.grid.name(cell)
            ),
            make_order("enter", unit=formation.id, to=cell),
            menu=_("Reinforcements"),
            cells=frozenset([cell]),
        )
        for cell in formation.entry
        if not entry_refusal(position, formation, cell)
    ]


def _question(position: Position, task: AnyTask) -> Decision:
    """Return a task's question. Each choice has the hex that a click for it would be on."""
    choices = _answers(position, task)
    match task:
        case Loss():
            prompt = _("Choose who loses a step. Steps to lose: {count}. (W12)")
            prompt = prompt.format(count=task.steps)
        case Exchange():
            prompt = _("Choose who loses a step. Attack strength to lose: {strength}. (W12)")
            prompt = prompt.format(strength=number_text(task.strength))
        case Retreat():
            prompt = _("Choose where to retreat. (W13)")
        case Advance():
            prompt = _("Advance into {cell}? (W14)").format(cell=position.grid.name(task.to))
            choices.append(Choice(_("Do not advance"), make_order("stay", side=task.side)))
        case _:
            assert isinstance(task, Ruling)
            prompt = _("The result is “{text}”. Carry it out by hand. (W12)").format(text=task.text)
            choices.append(Choice(_("It is carried out"), make_order("gm-ruled")))
    if choices:
        default = combat.default_answer(position, task)  # It goes last.
        choices.sort(key=lambda choice: choice.order == default)
    return Decision(task.side, prompt, tuple(choices), question=True, on_map=True)


def _answers(position: Position, task: AnyTask) -> list[Choice]:
    """Return the answers to a task that name one of its formations."""
    choices = []
    for name in task.units:
        formation, unit = position.formation(name), position.name(name)
        here = frozenset([formation.at])
        if isinstance(task, Loss | Exchange):
            label = _("Turn {unit} over") if formation.reduced else _("Eliminate {unit}")
            choices.append(
                Choice(label.format(unit=unit), make_order("lose", unit=name), cells=here)
            )
        elif isinstance(task, Retreat):
            ways = result_rules.offered_ways(position, task, name)
            safest_way_to = {way[-1]: way for way in reversed(ways)}
            for end, way in sorted(safest_way_to.items()):
                label = _("{unit} retreats to {cell}").format(
                    unit=unit, cell=position.grid.name(end)
                )
                order = make_order("retreat", unit=name, path=way)
                choices.append(Choice(label, order, cells=frozenset([end])))
        elif isinstance(task, Advance) and name in result_rules.able_to_advance(position, task):
            label = _("{unit} advances").format(unit=unit)
            choices.append(Choice(label, make_order("advance", unit=name), cells=here | {task.to}))
    return choices


def unit_choices(view: State, unit: Unit) -> list[Choice]:
    """Return a formation's answers to the waiting question, or else its entries or its exit."""
    turn_state, position = TurnState.of(view), Position(view)
    if unit.kind != FORMATION.id or turn_state.winners is not None:
        return []
    if turn_state.queue:
        return [c for c in _answers(position, turn_state.queue[0]) if c.order["unit"] == unit.id]
    formation = position.formation(unit.id)
    try:
        if unit.tray:
            orders.check_has_arrived(view, formation)
            orders.check_may_act(view, turn_state, MOVE, [formation])
            return entry_choices(position, formation)
        orders.check_may_exit(position, turn_state, formation)
    except IllegalOrder:
        return []
    return [Choice(_("Leave the map"), make_order("exit", unit=unit.id))]
