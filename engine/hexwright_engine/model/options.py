"""A rule set's options as a typed struct, with the defaults filled in."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from hexwright_engine.model.fields import Field, defaults
from hexwright_engine.model.state import State

_Options = TypeVar("_Options", bound=msgspec.Struct)


def options_reader(
    rules: str, fields: Sequence[Field], shape: type[_Options]
) -> Callable[[State], _Options]:
    """Return a function that reads a state's options as the struct `shape`."""
    default_values = defaults(fields)
    groups = [field.key for field in fields if field.shape == "group"]

    def options_of(state: State) -> _Options:
        # Under other rules the options are not ours, and our units are only counters.
        values = (
            {**default_values, **state.options} if state.rules == rules else dict(default_values)
        )
        for key in groups:  # A scenario may change one of a group, and leave the others.
            values[key] = {**default_values[key], **values[key]}
        return msgspec.convert(values, shape)

    return options_of
