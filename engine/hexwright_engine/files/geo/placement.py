"""A picture's place on the Earth, as a file that holds the picture gives it."""

from typing import NamedTuple


class Placement(NamedTuple):
    """Where a picture lies on the Earth."""

    matrix: tuple[tuple[float, float], ...]
    """The step of a pixel across, that of one down, and the top left corner."""
    crs: str
