"""The choices that a result leaves: losses (W12), retreats (W13) and advances (W14)."""

from collections.abc import Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.rules.wargame.combat_table import TOLERANCE
from hexwright_engine.rules.wargame.move_rules import stacking_text
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import Advance, Exchange, Loss, Retreat
from hexwright_engine.rules.wargame.unit_kinds import Formation, number_text
from hexwright_engine.text import N_, _, natural_sort_key

Way = tuple[Cell, ...]
"""The hexes of a retreat, without the one where it starts."""


def attack_lost(formation: Formation) -> float:
    """Return the printed attack strength that a formation loses with its next step."""
    return formation.printed.attack - (formation.reduced.attack if formation.reduced else 0)


def cheapest_loss(position: Position, task: Loss | Exchange) -> str:
    """Return the formation whose step costs its side the least strength."""
    units = [position.formation(name) for name in sorted(task.units, key=natural_sort_key)]
    if isinstance(task, Exchange):
        # For each total of lost attack, the fewest eliminations and who loses something for it.
        plans: dict[float, tuple[int, tuple[str, ...]]] = {0: (0, ())}
        for each in units:
            losses = [(attack_lost(each), int(not each.reduced)), (each.printed.attack, 1)]
            for total, (dead, names) in list(plans.items()):
                for lost, dies in losses if total < task.strength else ():
                    plan, after = (dead + dies, (*names, each.id)), round(total + lost, 9)
                    plans[after] = min(plans.get(after, plan), plan)
        if enough := [total for total in plans if total >= task.strength - TOLERANCE]:
            return plans[min(enough)][1][0]

    def price(each: Formation) -> tuple[float, bool]:
        left = each.reduced.attack + each.reduced.defence if each.reduced else 0
        return each.printed.attack + each.printed.defence - left, not each.reduced

    return min(units, key=price).id


def _step_refusal(position: Position, formation: Formation, start: Cell, end: Cell) -> str:
    """Return the message, not yet translated, that forbids one step of a retreat; or ""."""
    distance, side = position.grid.distance, formation.side
    if (step := position.ground[start].get(end)) is None:
        return N_("A retreat goes hex by hex, and {cell} is not next to the hex before it.")
    if distance(formation.at, end) <= distance(formation.at, start):
        return N_("{cell} is no farther from where {unit} stood.")
    if position.enemies_in(end, side):
        return N_("An enemy is in {cell}.")
    if not step.passable:
        return N_("The way into {cell} is impassable.")
    is_opened = position.options.friends_open_zones and position.has_friend(end, side)
    if position.in_enemy_zone(end, side) and not is_opened:
        return N_("{cell} is in an enemy's zone of control.")
    return ""


def retreat_ways(position: Position, name: str, hexes: int) -> list[Way]:
    """Return every way that a formation can retreat, the safest first."""
    formation = position.formation(name)
    paths: list[Way] = [(formation.at,)]
    for _step in range(hexes):
        paths = [
            (*path, near)
            for path in paths
            for near in position.ground[path[-1]]
            if not _step_refusal(position, formation, path[-1], near)
        ]
    ends = {path[-1] for path in paths}
    danger = {end: _danger(position, formation, end) for end in ends}
    ways = (path[1:] for path in paths if position.has_room(path[-1], [formation]))
    return sorted(ways, key=lambda way: (danger[way[-1]], way))


def offered_ways(position: Position, task: Retreat, name: str) -> list[Way]:
    """Return the ways to choose from, even in a view that lacks what stands in them."""
    return task.ways[name] if task.ways else retreat_ways(position, name, task.hexes)


def _danger(position: Position, formation: Formation, cell: Cell) -> tuple[float, ...]:
    """Return how unsafe a hex is: the enemy's strength near it, and then its lack of cover."""
    grid, terrain = position.grid, position.state.board.terrain_at(cell)
    threat = sum(
        # By their number, since their strengths may be a secret.
        1 / grid.distance(cell, near) ** 2
        for near in grid.within(cell, 3)
        if near in position.stacks and position.enemies_in(near, formation.side)
    )
    return (
        round(threat, 9),
        terrain.shift if terrain else 0,
        -terrain.defence_factor if terrain else -1,
    )


def retreat_refusal(position: Position, name: str, hexes: int, way: Sequence[Cell]) -> IllegalOrder:
    """Return why a formation cannot retreat by a way that `retreat_ways` does not have."""
    formation, label = position.formation(name), position.grid.name
    if len(way) != hexes:
        message = _("The retreat of {unit} must be this many hexes long: {count}.")
        return IllegalOrder(message.format(unit=position.name(name), count=hexes), rule="W13")
    for start, end in zip((formation.at, *way), way, strict=False):
        if message := _step_refusal(position, formation, start, end):
            return IllegalOrder(
                _(message).format(unit=position.name(name), cell=label(end)), rule="W13"
            )
    limit = number_text(position.options.stacking)
    return IllegalOrder(stacking_text().format(cell=label(way[-1]), limit=limit), rule="W8")


def advance_refusal(position: Position, name: str, cell: Cell) -> IllegalOrder | None:
    """Return why an attacker cannot enter the hex that it attacked, if it cannot."""
    formation, label = position.formation(name), position.grid.name(cell)
    step = position.ground[formation.at].get(cell)
    if position.enemies_in(cell, formation.side):
        return IllegalOrder(_("An enemy is in {cell}.").format(cell=label), rule="W14")
    if step is None or not step.passable:
        return IllegalOrder(_("The way into {cell} is impassable.").format(cell=label), rule="W14")
    if formation.printed.movement == 0:
        return IllegalOrder(_("{unit} cannot move.").format(unit=position.name(name)), rule="W14")
    if not position.has_room(cell, [formation]):
        limit = number_text(position.options.stacking)
        return IllegalOrder(stacking_text().format(cell=label, limit=limit), rule="W8")
    return None


def able_to_advance(position: Position, task: Advance) -> list[str]:
    """Return the attackers that can still enter the emptied hex."""
    return [n for n in task.units if task.left and not advance_refusal(position, n, task.to)]
