"""Before the first round: defences are placed, and then a side may pick its corner (S29)."""

from collections.abc import Iterable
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
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import N_, _

CORNERS = {
    "north-west": N_("North-west"),
    "north-east": N_("North-east"),
    "south-east": N_("South-east"),
    "south-west": N_("South-west"),
}
_FROM_ENEMIES = 6


class DeploymentStep(NamedTuple):
    side: str
    task: Literal["defences", "corner"]


def corners_of(grid: Grid) -> dict[str, Cell]:
    """One square in from the edges."""
    (left, top), (right, bottom) = grid.corner, grid.far_corner
    cells = (
        (left + 1, top + 1),
        (right - 1, top + 1),
        (right - 1, bottom - 1),
        (left + 1, bottom - 1),
    )
    return dict(zip(CORNERS, map(grid.nearest, cells), strict=True))


def free_squares(state: State, around: Cell, barred: Iterable[Cell] = ()) -> list[Cell]:
    """The free squares that can be walked to, the nearest first, with elbow room while it lasts."""
    position = Position(state)
    counts, taken = position.geometry.distances(around), {*position.occupied, *barred}
    if (ground := state.board.terrain_at(around)) and not ground.passable:
        return []
    return sorted(
        (cell for cell in counts if cell not in taken),
        key=lambda cell: (counts[cell] + 3 * (sum(cell) % 2), cell),
    )


def pending_step(state: State, play: TurnState) -> DeploymentStep | None:
    """From a person. Bots keep what the scenario gave them."""
    if play.sequence:
        return None
    people = [side.id for side in state.sides if side.control == "human"]
    if pieces := [each for each in defences.unbuilt_defences(state) if each.side in people]:
        return DeploymentStep(pieces[0].side, "defences")
    side = options_of(state).picks_corner
    return DeploymentStep(side, "corner") if side in people and not play.cornered else None


def check_deployed(state: State, play: TurnState) -> None:
    if step := pending_step(state, play):
        message = (
            _("{side} has yet to place its defences.")
            if step.task == "defences"
            else _("{side} has yet to pick its corner.")
        )
        raise IllegalOrder(message.format(side=state.side_title(step.side)), rule="S29")


def build_defences(fight: SkirmishContext, side: str | None = None) -> None:
    for piece in defences.unbuilt_defences(fight.state):
        if side in (None, piece.side):
            fight.state = defences.with_defence_built(fight.state, piece)
            fight.turn_state.posts.setdefault(piece.side, []).append(piece.at)
            fight.emit("built", unit=piece.id, to=piece.at)


def finish_step(fight: SkirmishContext, step: DeploymentStep, who: str) -> None:
    """A side, or the GM for it, leaves things as they stand."""
    if who not in (GM, step.side):
        check_deployed(fight.state, fight.turn_state)
    if step.task == "defences":
        build_defences(fight, step.side)
    else:
        fight.turn_state.cornered = True


def place_defence(fight: SkirmishContext, order: Order) -> None:
    piece = fight.state.units[order["unit"]]
    if piece.kind != defences.DEFENCE.id:
        message = _("{unit} is not a defence that waits to be placed.")
        raise IllegalOrder(message.format(unit=piece.id), rule="S29")
    piece = replace(piece, at=order.cell("to"))
    if (facing := order.get("facing")) is not None:
        if not 1 <= facing <= (most := len(fight.state.board.grid.directions)):
            raise IllegalOrder(_("A facing is 1 to {most}.").format(most=most))
        piece = piece.with_values(facing=facing)
    if objection := defences.placement_error(fight.state, piece):
        raise IllegalOrder(objection, rule="S29")
    fight.state = fight.state.with_units(piece)
    fight.emit("placed", unit=piece.id, to=piece.at)


def with_side_in_corner(state: State, side: str, corner: str) -> State:
    """With the side's characters there. Raises IllegalOrder if they cannot be."""
    grid, everyone = state.board.grid, Position(state).characters.values()
    at, own = corners_of(grid)[corner], [each.id for each in everyone if each.side == side]
    if any(each.side != side and grid.distance(each.at, at) <= _FROM_ENEMIES for each in everyone):
        raise IllegalOrder(_("The enemy holds that corner."), rule="S29")
    free = free_squares(
        replace(state, units={k: u for k, u in state.units.items() if k not in own}), at
    )
    if len(free) < len(own):
        raise IllegalOrder(_("There is no room in that corner."), rule="S29")
    return state.with_units(
        *(replace(state.units[name], at=cell) for name, cell in zip(own, free, strict=False))
    )


def pick_corner(fight: SkirmishContext, order: Order) -> None:
    if pending_step(fight.state, fight.turn_state) != DeploymentStep(order["side"], "corner"):
        check_deployed(fight.state, fight.turn_state)
        raise IllegalOrder(_("The game has not asked for that."), rule="S29")
    if (corner := find_name(order["corner"], list(CORNERS))) is None:
        message = _("“{word}” is not a corner. Choose one of: {names}.")
        raise IllegalOrder(message.format(word=order["corner"], names=", ".join(CORNERS)))
    fight.state, fight.turn_state.cornered = (
        with_side_in_corner(fight.state, order["side"], corner),
        True,
    )
    fight.emit("deploys", side=order["side"], to=corners_of(fight.state.board.grid)[corner])
