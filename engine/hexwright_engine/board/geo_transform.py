"""Converts between a board's grid space and longitude and latitude."""

import math
from typing import Any

from hexwright_engine.board.board import Board
from hexwright_engine.board.georeference import format_position
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import HexwrightError
from hexwright_engine.lazy_numpy import np
from hexwright_engine.text import _


class GeoTransform:
    """A converter between grid space and degrees. Points are arrays of pairs.

    Creating one raises HexwrightError if the map has no latitude and longitude.
    """

    def __init__(self, board: Board) -> None:
        image = board.image
        if not (image and image.earth and image.earth.lattice):
            message = _(
                "This map has no latitude and longitude. Make it from a GeoTIFF, or from an "
                "image with a world file and a .prj file."
            )
            raise HexwrightError(message)
        self.grid, self.earth = board.grid, image.earth
        matrix = np.reshape(board.grid.to_image(), (3, 2)) / (image.width, image.height)
        self._linear, self._shift = matrix[:2], matrix[2]
        self._cell_metres = image.earth.width * math.hypot(*self._linear[0])

    def to_degrees(self, points: Any) -> Any:
        """Return the longitudes and latitudes of points in grid space."""
        return self.earth.to_degrees(np.asarray(points) @ self._linear + self._shift)

    def to_grid_space(self, degrees: Any) -> Any:
        """Return the points in grid space at these longitudes and latitudes."""
        return (self.earth.to_fractions(degrees) - self._shift) @ np.linalg.inv(self._linear)

    def extent(self) -> tuple[float, float, float, float]:
        """Return the west, south, east and north limits of the grid, with a margin of one cell."""
        left, top, right, bottom = self.grid.bounds()
        mesh = np.meshgrid(np.linspace(left - 1, right + 1), np.linspace(top - 1, bottom + 1))
        degrees = self.to_degrees(np.stack(mesh, -1).reshape(-1, 2))
        (west, south), (east, north) = degrees.min(0), degrees.max(0)
        return west, south, east, north

    def describe_position(self, cell: Cell) -> str:
        """Return the latitude and longitude of a cell's centre, as text."""
        longitude, latitude = self.to_degrees([self.grid.centre(cell)])[0]
        return format_position(longitude, latitude, self._cell_metres)


def describe_cell_geography(board: Board, cell: Cell) -> list[str]:
    """Return a cell's height and its latitude and longitude as texts, where they are known."""
    facts = []
    if cell in board.heights:
        facts.append(_("{metres} m").format(metres=board.heights[cell]))
    if board.image and board.image.earth and board.image.earth.lattice:
        facts.append(GeoTransform(board).describe_position(cell))
    return facts
