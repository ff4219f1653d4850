"""Turns the rules' lazy `MoveRange` into the plain answers of a `SeatClient`."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Armament, Draft, MoveRange
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.session.answers import MoveOptions, MovePreview
from hexwright_engine.text import _


class MovePreviewer:
    """The answers about one draft in one view. Each is worked out only once."""

    def __init__(self, view: State, draft: Draft) -> None:
        self.view, self.draft = view, draft
        self._previews: dict[tuple[Cell, int | None], MovePreview] = {}
        self._range: MoveRange | None = None
        movement = registry.rules_of(view).movement
        try:
            if not (movement and all(movement.applies_to(view.units[u]) for u in draft.units)):
                message = _("These rules do not judge how {unit} moves: the GM moves it.")
                raise IllegalOrder(message.format(unit=unit_name(view, draft.unit)))
            self._range = movement.move_range(view, draft)
        except IllegalOrder as error:
            self.options = MoveOptions(blocked=Message.from_error(error))
            return
        waits = (why_not_now(view, view.units[unit]) for unit in draft.units)
        self.options = MoveOptions(
            tuple(self._range.destinations.items()),
            self._range.dials,
            movement.has_waypoints,
            wait=next(filter(None, waits), None),
            areas=self._range.areas,
        )

    def preview(self, cell: Cell, facing: int | None) -> MovePreview:
        """Return the best way to a cell, or why there is none."""
        if (cell, facing) not in self._previews:
            self._previews[cell, facing] = self._work_out(cell, facing)
        return self._previews[cell, facing]

    def armament(self, cell: Cell, facing: int | None) -> Armament | None:
        """Return the attacks and ranges from the end of that move, if it is possible."""
        plan = self.preview(cell, facing).plan
        return self._range.armament(plan) if self._range and plan else None

    def _work_out(self, cell: Cell, facing: int | None) -> MovePreview:
        move_range = self._range
        if move_range is None:
            return MovePreview(refusal=self.options.blocked)
        if cell not in move_range.destinations:
            return MovePreview(
                refusal=move_range.why_not(cell), choices=tuple(move_range.illegal_choices(cell))
            )
        facings = move_range.facings(cell)
        plan = move_range.plan(cell, facing if facing in facings else None)
        return MovePreview(
            plan, tuple(facings.items()), tuple(move_range.choices(cell)), move_range.preview(plan)
        )


def why_not_now(view: State, unit: Unit) -> Message | None:
    """Return why the unit cannot be given an order just now, or None if it can."""
    try:
        registry.rules_of(view).unit_actions.check_can_order(view, unit)
    except IllegalOrder as error:
        return Message.from_error(error)
    return None
