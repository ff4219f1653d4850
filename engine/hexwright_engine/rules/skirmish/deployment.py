"""Deployment before the first round: placing defences, and then picking a corner (S29)."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.skirmish import defences
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import N_, _

CORNERS = {
    "north-west": N_("North-west"),
    "north-east": N_("North-east"),
    "south-east": N_("South-east"),
    "south-west": N_("South-west"),
}
_ENEMY_CLEARANCE = 6
"""The distance within which an enemy holds a corner."""
_ALTERNATE_DETOUR = 3
"""How much farther off a character is placed, to be on an alternate square."""


class DeploymentStep(NamedTuple):
    """A task that a side must do before the first round."""

    side: str
    task: Literal["defences", "corner"]


def corners_of(grid: Grid) -> dict[str, Cell]:
    """Return each starting corner's square, which is one in from the edges."""
    (left, top), (right, bottom) = grid.corner, grid.far_corner
    cells = (
        (left + 1, top + 1),
        (right - 1, top + 1),
        (right - 1, bottom - 1),
        (left + 1, bottom - 1),
    )
    return dict(zip(CORNERS, map(grid.nearest, cells), strict=True))


def free_squares(state: State, around: Cell, excluded: Iterable[Cell] = ()) -> Iterator[Cell]:
    """Yield the free squares that can be walked to from `around`, the nearest first.

    Alternate squares are preferred, so that a squad placed on them has room to move.
    """
    position = Position(state)
    taken = {*position.occupied, *excluded}
    if (terrain := state.board.terrain_at(around)) and not terrain.passable:
        return
    waiting: list[tuple[int, Cell]] = []
    for cell, distance in position.geometry.nearest_squares(around):
        while waiting and waiting[0][0] < distance:
            yield heappop(waiting)[1]
        if cell not in taken:
            heappush(waiting, (distance + _ALTERNATE_DETOUR * (sum(cell) % 2), cell))
    yield from (cell for _rank, cell in sorted(waiting))


def pending_step(state: State, turn_state: TurnState) -> DeploymentStep | None:
    """Return the step that a human side has yet to do, if any. Bots keep the scenario's setup."""
    if turn_state.sequence:
        return None
    human_sides = [side.id for side in state.sides if side.control == "human"]
    if unbuilt := [
        defence for defence in defences.unbuilt_defences(state) if defence.side in human_sides
    ]:
        return DeploymentStep(unbuilt[0].side, "defences")
    side = options_of(state).picks_corner
    return (
        DeploymentStep(side, "corner") if side in human_sides and not turn_state.cornered else None
    )


def check_deployed(state: State, turn_state: TurnState) -> None:
    """Raise IllegalOrder if a side has yet to finish deploying."""
    if step := pending_step(state, turn_state):
        message = (
            _("{side} has yet to place its defences.")
            if step.task == "defences"
            else _("{side} has yet to pick its corner.")
        )
        raise IllegalOrder(message.format(side=state.side_title(step.side)), rule="S29")


def build_defences(context: SkirmishContext, side: str | None = None) -> None:
    """Build one side's unbuilt defences, or every side's."""
    for defence in defences.unbuilt_defences(context.state):
        if side in (None, defence.side):
            context.state = defences.with_defence_built(context.state, defence)
            context.turn_state.posts.setdefault(defence.side, []).append(defence.at)
            context.emit("built", unit=defence.id, to=defence.at)


def finish_step(context: SkirmishContext, step: DeploymentStep, who: str) -> None:
    """Finish a deployment step with the units where they are. The GM may do so for a side."""
    if who not in (GM, step.side):
        check_deployed(context.state, context.turn_state)
    if step.task == "defences":
        build_defences(context, step.side)
    else:
        context.turn_state.cornered = True


def place_defence(context: SkirmishContext, order: Order) -> None:
    """Carry out a `place` order, which moves and turns an unbuilt defence."""
    defence = context.state.units[order["unit"]]
    if defence.kind != defences.DEFENCE.id:
        message = _("{unit} is not a defence that waits to be placed.")
        raise IllegalOrder(message.format(unit=unit_name(context.state, defence.id)), rule="S29")
    defence = replace(defence, at=order.cell("to"))
    if (facing := order.get("facing")) is not None:
        if not 1 <= facing <= (most := len(context.state.board.grid.directions)):
            raise IllegalOrder(_("A facing is 1 to {most}.").format(most=most))
        defence = defence.with_values(facing=facing)
    if error := defences.placement_error(context.state, defence):
        raise IllegalOrder(error, rule="S29")
    context.state = context.state.with_units(defence)
    context.emit("placed", unit=defence.id, to=defence.at)


def with_side_in_corner(state: State, side: str, corner: str) -> State:
    """Return the state with a side's characters moved to a corner.

    Raise IllegalOrder if the enemy is near it or there is no room.
    """
    grid, characters = state.board.grid, Position(state).characters.values()
    at = corners_of(grid)[corner]
    own = [character.id for character in characters if character.side == side]
    if any(
        character.side != side and grid.distance(character.at, at) <= _ENEMY_CLEARANCE
        for character in characters
    ):
        raise IllegalOrder(_("The enemy holds that corner."), rule="S29")
    squares = free_squares(
        replace(state, units={k: u for k, u in state.units.items() if k not in own}), at
    )
    free = list(islice(squares, len(own)))
    if len(free) < len(own):
        raise IllegalOrder(_("There is no room in that corner."), rule="S29")
    return state.with_units(
        *(replace(state.units[name], at=cell) for name, cell in zip(own, free, strict=False))
    )


def pick_corner(context: SkirmishContext, order: Order) -> None:
    """Carry out a `corner` order."""
    if pending_step(context.state, context.turn_state) != DeploymentStep(order["side"], "corner"):
        check_deployed(context.state, context.turn_state)
        raise IllegalOrder(_("The game has not asked for that."), rule="S29")
    if (corner := find_name(order["corner"], list(CORNERS))) is None:
        message = _("“{word}” is not a corner. Choose one of: {names}.")
        raise IllegalOrder(message.format(word=order["corner"], names=", ".join(CORNERS)))
    context.state = with_side_in_corner(context.state, order["side"], corner)
    context.turn_state.cornered = True
    context.emit("deploys", side=order["side"], to=corners_of(context.state.board.grid)[corner])
