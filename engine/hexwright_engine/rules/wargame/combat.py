"""Rolling an attack, and carrying its result out as a queue of tasks (W12 to W14)."""

from collections.abc import Iterator

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import GM
from hexwright_engine.rules.wargame import result_rules, secrets
from hexwright_engine.rules.wargame.attack_rules import Assessment
from hexwright_engine.rules.wargame.combat_table import TOLERANCE
from hexwright_engine.rules.wargame.context import WargameContext
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import (
    Advance,
    AnyTask,
    Elimination,
    Exchange,
    Loss,
    Retreat,
    Ruling,
)
from hexwright_engine.rules.wargame.unit_kinds import Formation
from hexwright_engine.text import _

ANSWERS = {
    "lose": (Loss, Exchange),
    "retreat": (Retreat,),
    "advance": (Advance,),
    "stay": (Advance,),
    "gm-ruled": (Ruling,),
}
"""The tasks that each verb answers."""


def resolve(context: WargameContext, sums: Assessment, order: Order) -> None:
    """Roll an attack, and carry out its result as far as nobody has a choice."""
    position, turn_state = context.position, context.turn_state
    table, names = position.table, [each.id for each in sums.attackers]
    rolls, typed = _roll(context, sums, order)
    modifier, overruled = order.get("modifier", 0), order.get("overruled", "")
    rolled = table.result(sums.column, sum(rolls) + modifier)
    context.emit(
        "attack",
        side=sums.attackers[0].side,
        enemy=sums.defenders[0].side,
        at=sums.cell,
        units=names,
        defenders=[each.id for each in sums.defenders],
        attack=sums.attack,
        defence=sums.defence,
        reached=table.columns[sums.reached or 0],
        shifts=sums.shifts,
        column=table.columns[sums.column],
        roll=sum(rolls),
        typed=typed,
        modifier=modifier,
        result=overruled or rolled,
        overruled=rolled if overruled else "",
    )
    turn_state.acted += names
    turn_state.attacked.append(sums.cell)
    context.reveal(names)
    turn_state.queue = list(_tasks(position, sums, overruled or rolled))
    run_queue(context)


def _roll(context: WargameContext, sums: Assessment, order: Order) -> tuple[list[int], bool]:
    """Return the dice, and whether any was typed in. One number for several dice is their total."""
    count, sides = context.position.table.parsed_dice()
    typed = list(order.get("roll", ()))
    if len(typed) == 1 and count > 1:
        if not count <= typed[0] <= count * sides:
            message = _("{dice} cannot total {roll}.")
            raise IllegalOrder(message.format(dice=f"{count}d{sides}", roll=typed[0]), rule="W12")
        # As evenly as can be, so that each die is one that could have been rolled.
        typed = [(typed[0] + index) // count for index in range(count)]
    order = order.with_args(roll=typed)
    order.check_rolls(count, sides)
    # By the hex, so that choosing other attackers after an undo does not give another roll.
    turn_state, (column, row) = context.turn_state, sums.cell
    again = turn_state.attacked.count(sums.cell)
    purpose = f"attack {sums.attackers[0].side} {turn_state.phase} {column},{row} {again}"
    rolls = [
        context.dice.roll(
            context.state.turn, "", purpose, index, sides=sides, typed=order.typed_roll(index)
        )
        for index in range(count)
    ]
    return [roll.value for roll in rolls], bool(typed)


def _tasks(position: Position, sums: Assessment, result: str) -> Iterator[AnyTask]:
    """Yield a task for each effect of a result, and then the advance if there can be one."""
    attacker, defender = sums.attackers[0].side, sums.defenders[0].side
    # Those that attack from afar suffer no result (W1).
    near = [
        each.id
        for each in sums.attackers
        if each.range == 1 or sums.cell in position.ground[each.at]
    ]
    defenders = [each.id for each in sums.defenders]
    effects = position.table.effects(result)
    for effect in effects:
        owner, victor = (attacker, defender) if effect.on_attackers else (defender, attacker)
        units = list(near if effect.on_attackers else defenders)
        match effect.kind:
            case "E":
                yield Elimination(owner, units)
            case "L":
                yield Loss(owner, units, effect.amount)
            case "R":
                # Nobody can choose for a stack that they have only shelled in the fog.
                by_victor = position.options.retreat_chosen_by == "victor" and all(
                    secrets.is_known(position, position.state.units[name], victor) for name in units
                )
                yield Retreat(victor if by_victor else owner, units, effect.amount)
            case "EX":
                yield Elimination(defender, units)
                yield Exchange(attacker, list(near), sum(e.printed.defence for e in sums.defenders))
            case _:
                yield Ruling(GM, [], effect.text)
    if not any(effect.kind == "R" and effect.on_attackers for effect in effects):
        yield Advance(attacker, list(near), sums.cell, position.options.advance)


def run_queue(context: WargameContext) -> None:
    """Carry out the tasks until one leaves somebody a choice."""
    queue = context.turn_state.queue
    while queue:
        task, units = queue[0], context.state.units
        task.units = [name for name in task.units if name in units and not units[name].tray]
        if _is_finished(context, task):
            queue.pop(0)
        elif not _take_forced_step(context, task):
            return


def _is_finished(context: WargameContext, task: AnyTask) -> bool:
    """Return whether a task is done. With no GM to ask, a ruling is only announced."""
    match task:
        case Ruling() if GM not in context.present:
            context.emit("ruling", text=task.text)
            return True
        case Ruling():
            return False
        case Loss(steps=0):
            return True
        case Exchange() if task.strength <= TOLERANCE:
            return True
        case Advance():
            return not result_rules.able_to_advance(context.position, task)
    return not task.units


def _take_forced_step(context: WargameContext, task: AnyTask) -> bool:
    """Carry out a part of the task about which there is no choice. Return whether there was one."""
    position = context.position
    units = [position.formation(name) for name in task.units]
    match task:
        case Elimination():
            context.eliminate(task.units[0])
        case Loss() if len(units) == 1 or task.steps >= sum(each.steps for each in units):
            _lose(context, task, task.units[0])
        case Exchange() if len(units) == 1 or task.strength >= sum(e.printed.attack for e in units):
            _lose(context, task, result_rules.cheapest_loss(position, task))
        case Retreat():
            # Whoever chooses must see all that could be in the way, so hidden formations come out.
            context.reveal(_enemies_near_retreat(position, units, task.hexes))
            ways = {n: result_rules.retreat_ways(position, n, task.hexes) for n in task.units}
            if forced := next((name for name in ways if len(ways[name]) == 1), None):
                _retreat(context, task, forced, ways[forced][0])
            elif any(ways.values()):
                return False
            else:
                context.eliminate(task.units[0], "trapped")
        case _:
            return False
    return True


def _enemies_near_retreat(position: Position, units: list[Formation], hexes: int) -> Iterator[str]:
    """Yield the enemies that stand in or next to a hex which these formations could retreat to."""
    grid, reach = position.grid, hexes + 1
    # They stand in or around one hex, so none is more than 2 from the first.
    for cell in grid.within(units[0].at, reach + 2):
        if any(grid.distance(cell, each.at) <= reach for each in units):
            yield from (enemy.id for enemy in position.enemies_in(cell, units[0].side))


def _lose(context: WargameContext, task: Loss | Exchange, name: str) -> None:
    if isinstance(task, Loss):
        task.steps -= 1
    else:
        task.strength -= result_rules.attack_lost(context.position.formation(name))
    context.lose_step(name)


def _retreat(context: WargameContext, task: Retreat, name: str, way: result_rules.Way) -> None:
    task.units.remove(name)
    context.move("retreat", [name], (context.state.units[name].at, *way))


def default_answer(position: Position, task: AnyTask) -> Order:
    """Return the answer of somebody who is not asked: safest, cheapest, and no advance."""
    match task:
        case Loss() | Exchange():
            return make_order("lose", unit=result_rules.cheapest_loss(position, task))
        case Retreat():
            ways = ((n, result_rules.offered_ways(position, task, n)) for n in task.units)
            return next(make_order("retreat", unit=name, path=way[0]) for name, way in ways if way)
        case Ruling():
            return make_order("gm-ruled")
    return make_order("stay", side=task.side)


def answers(order: Order, task: AnyTask) -> bool:
    """Return whether an order is an answer to this task, right or wrong."""
    if not isinstance(task, ANSWERS.get(order.verb, ())):
        return False
    return order["unit"] in task.units if order.get("unit") else order.get("side", GM) == task.side


def answer(context: WargameContext, order: Order) -> None:
    """Carry out an order that `answers` the first task, and what follows from it."""
    task, position, name = context.turn_state.queue[0], context.position, order.get("unit")
    match task:
        case Loss() | Exchange():
            _lose(context, task, name)
        case Retreat():
            path, ways = order.cells("path"), result_rules.retreat_ways(position, name, task.hexes)
            # The last hex alone is enough.
            way = next((way for way in ways if path in (way, way[-1:])), None)
            if way is None:
                refusal = result_rules.retreat_refusal(position, name, task.hexes, path)
                if position.enemies_in(path[-1], position.formation(name).side):
                    raise refusal
                with context.waivable(order):
                    raise refusal
            _retreat(context, task, name, way or path)
        case Advance() if name:
            with context.waivable(order):
                if obstacle := result_rules.advance_refusal(position, name, task.to):
                    raise obstacle
            task.units.remove(name)
            task.left -= 1
            context.move("advance", [name], (position.formation(name).at, task.to))
        case Ruling():
            context.emit("ruling", text=task.text)
            context.turn_state.queue.pop(0)
        case _:
            has_advanced = bool(isinstance(task, Advance) and position.stacks.get(task.to))
            context.emit("stays", side=task.side, after_others=has_advanced)
            context.turn_state.queue.pop(0)
    run_queue(context)
