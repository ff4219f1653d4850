"""The one name by which people know a unit: on the map, in panels, in refusals and in reports."""

from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import registry


def unit_name(view: State, unit: Unit | str) -> str:
    """Return the display name of a unit, or of an id; the id itself if the view lacks the unit."""
    if isinstance(unit, str):
        if unit not in view.units:
            return unit
        unit = view.units[unit]
    return registry.kinds()[unit.kind].display_name(view, unit)
