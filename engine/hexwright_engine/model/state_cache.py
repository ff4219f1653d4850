"""Keeps what is worked out from a state, which never changes."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from hexwright_engine.model.state import State

Result = TypeVar("Result")


def cached_for_last_state(function: Callable[[State], Result]) -> Callable[[State], Result]:
    """Keep a function's result while it is called with the same state. It must not be changed."""
    last: tuple[State, Result] | None = None

    @wraps(function)
    def cached(state: State) -> Result:
        nonlocal last
        known = last  # Another thread may replace it.
        if known is None or known[0] is not state:
            last = known = state, function(state)
        return known[1]

    return cached
