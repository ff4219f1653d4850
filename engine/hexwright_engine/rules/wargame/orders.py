"""The players' orders: their written forms, when they may be given, and what they do."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import OrdersResolved
from hexwright_engine.model.shared_orders import CommonArguments
from hexwright_engine.model.state import EXITED, REINFORCEMENTS, State
from hexwright_engine.rules.wargame import attack_rules, combat, secrets, victory
from hexwright_engine.rules.wargame.context import WargameContext
from hexwright_engine.rules.wargame.move_rules import Mover, Route, entry_refusal
from hexwright_engine.rules.wargame.options import FIGHT, MOVE
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import Formation
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import BECAUSE, ROLL, Form
from hexwright_engine.text import _

_ALLOWED = "[allowed]"
FORMS = (
    Form("move", "{unit} move {to:cell}", "[via {via:cells}]", "[with {units}]", _ALLOWED, BECAUSE),
    Form("enter", "{unit} enter {to:cell}", _ALLOWED, BECAUSE),
    Form("exit", "{unit} exit", _ALLOWED, BECAUSE),
    Form(
        "attack",
        "{side} attack {at:cell}",
        "with {units}",
        ROLL,
        "[shift {shift:number}]",
        "[modifier {modifier:number}]",
        "[result {overruled:word}]",
        _ALLOWED,
        BECAUSE,
    ),
    Form("retreat", "{unit} retreat {path:cells}", _ALLOWED, BECAUSE),
    Form("lose", "{unit} lose"),
    Form("advance", "{unit} advance", _ALLOWED, BECAUSE),
    Form("stay", "{side} stay"),
    Form("gm-ruled", "gm ruled", BECAUSE),
    Form("gm-eliminate", "gm eliminate {unit}", BECAUSE),
)


def check_side_to_play(state: State, turn_state: TurnState, side: str) -> None:
    """Raise IllegalOrder unless it is this side's phase."""
    if side != (playing := turn_state.side_to_play(state)):
        message = _("It is the turn of {side}.").format(side=state.side_title(playing))
        raise IllegalOrder(message, rule="W5")


def check_may_act(
    state: State, turn_state: TurnState, kind: str, units: Iterable[Formation]
) -> None:
    """Raise IllegalOrder unless these formations may move, or fight, in the present phase."""
    phase = turn_state.current_phase(state)
    for each in units:
        check_side_to_play(state, turn_state, each.side)
        if phase.kind != kind:
            message = (
                _("This is not a movement phase.")
                if kind == MOVE
                else _("This is not a combat phase.")
            )
            raise IllegalOrder(message, rule="W5")
        if not phase.admits(each.unit_class):
            message = _("This phase is only for these classes: {classes}.")
            raise IllegalOrder(message.format(classes=", ".join(phase.classes)), rule="W5")
        if each.id in turn_state.acted:
            message = (
                _("{unit} has already moved in this phase.")
                if kind == MOVE
                else _("{unit} has already attacked in this phase.")
            )
            raise IllegalOrder(
                message.format(unit=unit_name(state, each.id)), rule="W6" if kind == MOVE else "W9"
            )


def check_may_attack(
    position: Position, turn_state: TurnState, sums: attack_rules.Assessment
) -> None:
    """Raise IllegalOrder unless the attack can be made now."""
    check_may_act(position.state, turn_state, FIGHT, sums.attackers)
    if sums.cell in turn_state.attacked:
        message = _("{cell} has already been attacked in this phase.")
        raise IllegalOrder(message.format(cell=position.grid.name(sums.cell)), rule="W9")
    attack_rules.check_attack(position, sums)


def check_has_arrived(state: State, formation: Formation) -> None:
    """Raise IllegalOrder if a reinforcement's turn has not come (W16)."""
    if formation.arrive > state.turn:
        message = _("{unit} arrives in turn {turn}.")
        raise IllegalOrder(
            message.format(unit=unit_name(state, formation.id), turn=formation.arrive), rule="W16"
        )


def check_may_exit(position: Position, turn_state: TurnState, formation: Formation) -> None:
    """Raise IllegalOrder unless a formation can leave the map now. It may have moved first."""
    state, name = position.state, position.name(formation.id)
    check_may_act(state, replace(turn_state, acted=[]), MOVE, [formation])
    if victory.exit_at(state, formation.side, formation.at) is None:
        raise IllegalOrder(
            _("{unit} is not in one of its side's exits.").format(unit=name), rule="W18"
        )
    zones = position.options.zones
    is_held = zones == "locked" or (zones != "cost" and formation.id in turn_state.acted)
    if is_held and position.in_enemy_zone(formation.at, formation.side):
        message = _("{unit} is in an enemy's zone of control, and cannot move.")
        raise IllegalOrder(message.format(unit=name), rule="W7")


def move(context: WargameContext, order: Order) -> None:
    """Move a formation or a stack. It is judged by what its side knows (W6, W17)."""
    names = list(dict.fromkeys(CommonArguments.of(order).ordered_units))
    to, via = order.cell("to"), order.cells("via")
    known = Position(context.state, unseen_by=context.state.units[names[0]].side)
    mover = Mover(known, names)
    route = mover.routes(via).get(to)
    if to == mover.start or known.enemies_in(to, mover.side):
        raise mover.refusal(to, via)
    with context.waivable(order, names):
        check_may_act(context.state, context.turn_state, MOVE, mover.units)
        if route is None:
            raise mover.refusal(to, via)
    follow(context, mover, route or Route(0, (mover.start, *via, to)))


def follow(context: WargameContext, mover: Mover, route: Route) -> bool:
    """Carry out a move that has been judged. Return whether it met a hidden formation."""
    names = [each.id for each in mover.units]
    context.turn_state.acted += [name for name in names if name not in context.turn_state.acted]
    path, met = _until_meeting(context.position, mover, route.path)
    if len(path) > 1:
        context.move("move", names, path, cost=route.cost if path == route.path else 0)
    if met:
        context.emit("meets", (mover.side,), units=names, at=path[-1])
        context.reveal(met)
    return bool(met)


def _until_meeting(
    position: Position, mover: Mover, path: tuple[Cell, ...]
) -> tuple[tuple[Cell, ...], list[str]]:
    """Return a path as far as the first hex next to hidden enemies, and those enemies (W17).

    If the stack would be too large there, it ends in the last hex with room.
    """
    for index, cell in enumerate(path[1:], 1):
        around = (
            e
            for at in (cell, *position.ground[cell])
            if at in position.stacks
            for e in position.enemies_in(at, mover.side)
        )
        if met := [enemy.id for enemy in around if position.is_hidden_from(enemy, mover.side)]:
            while index and (
                position.enemies_in(path[index], mover.side)
                or not position.has_room(path[index], mover.units)
            ):
                index -= 1
            return path[: index + 1], met
    return path, []


def enter(context: WargameContext, order: Order) -> None:
    """Bring a reinforcement onto the map. It can then move, unless a zone stops it (W16)."""
    name, to, state = order["unit"], order.cell("to"), context.state
    known = Position(state, unseen_by=state.units[name].side)
    formation = known.formation(name)
    if state.units[name].tray != REINFORCEMENTS:
        raise IllegalOrder(
            _("{unit} is not waiting to enter.").format(unit=known.name(name)), rule="W16"
        )
    refusal = entry_refusal(known, formation, to)
    if refusal and known.enemies_in(to, formation.side):
        raise refusal
    with context.waivable(order, [name]):
        check_has_arrived(state, formation)
        check_may_act(state, context.turn_state, MOVE, [formation])
        if refusal:
            raise refusal
    if hidden := context.position.enemies_in(to, formation.side):
        context.reveal(enemy.id for enemy in hidden)
        return
    context.state = state.with_units(state.units[name].with_values(arrive=0))
    context.move("enter", [name], (to,))
    if known.options.zones != "cost" and context.position.in_enemy_zone(to, formation.side):
        context.turn_state.acted.append(name)


def leave_map(context: WargameContext, order: Order) -> None:
    """Take a formation off the map by an exit (W18)."""
    formation = context.position.on_map(order["unit"])
    with context.waivable(order, [formation.id]):
        check_may_exit(context.position, context.turn_state, formation)
    was_secret = secrets.witnesses(context.position, [formation.id]) != context.state.everyone()
    context.put_in_tray(formation.id, EXITED)
    context.emit("exit", unit=formation.id, at=formation.at)
    if was_secret:
        context.events.append(OrdersResolved().to_event())


def attack(context: WargameContext, order: Order) -> None:
    """Attack all that is in a hex (W9)."""
    cell, side, state = order.cell("at"), order["side"], context.state
    for name in order["units"]:
        if state.units[name].side != side:
            message = _("{unit} is not on the side of {side}.")
            raise IllegalOrder(
                message.format(unit=unit_name(state, name), side=state.side_title(side)), rule="W9"
            )
    known = Position(state, unseen_by=side)
    sums = attack_rules.assess(known, cell, order["units"], order.get("shift", 0))
    with context.waivable(order):
        if not all(secrets.is_known(known, state.units[e.id], side) for e in sums.defenders):
            # A refusal for poor odds would tell the strength of a stack in the fog.
            blind = [each._replace(unknown=True) for each in sums.defenders]
            check_may_attack(known, context.turn_state, sums._replace(defenders=blind))
        else:
            check_may_attack(known, context.turn_state, sums)
    combat.resolve(context, sums, order)
