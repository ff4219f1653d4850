"""Which counters of a stack a click on it selects."""

from hexwright.document.view_state import ViewState
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import GM


def pick_from_stack(view_state: ViewState, top: str) -> list[str]:
    """Return the part of a unit's stack that is already selected, or else all that can move."""
    view, client = view_state.view, view_state.client
    stack = view_state.render_model.stack_at(view.units[top].at)
    if not (stack and client.features().has_stacks):
        return [top]
    if (selected := view_state.selection.units) and selected <= set(stack):
        return list(selected)
    own = [name for name in stack if view.viewer in (GM, view.units[name].side)]
    if by_rule := list(filter(client.moves_by_rule, own)):
        can_move = [name for name in by_rule if client.move_options(Draft.of(name)).can_move]
        return can_move or by_rule[:1]
    return own or [top]
