"""Computes where Tiled puts each cell, and the grid that matches."""

import re

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.board.grid import Grid, GridKind
from hexwright_engine.errors import FileError
from hexwright_engine.files.tiled import model
from hexwright_engine.text import _

Numbers = NDArray[np.int64]


class CellGeometry:
    """The shape and spacing of a Tiled map's cells."""

    def __init__(self, tiled: model.Map) -> None:
        if tiled.orientation not in ("orthogonal", "hexagonal"):
            message = _("The map is {kind}. Hexwright opens hexagonal and orthogonal maps.")
            raise FileError(message.format(kind=tiled.orientation))
        self._order, self._shifted = tiled.renderorder, int(tiled.staggerindex == "odd")
        self.is_hex = tiled.orientation == "hexagonal"
        self.kind: GridKind = "square"
        self.cell_size = self._step = width, height = tiled.tilewidth, tiled.tileheight
        if not self.is_hex:
            return
        is_flat, side = tiled.staggeraxis == "x", tiled.hexsidelength
        along, across = (width, height) if is_flat else (height, width)
        # Tiled keeps hexes on whole pixels. Before 1.10.1 it rounded both sizes down to even ones.
        version = tuple(map(int, re.findall(r"[0-9]{1,9}", tiled.tiledversion)))
        is_early = () < version < (1, 10, 1)
        along, across = max(2, along & ~1 if is_early else along), max(2, across & ~1)
        slope = int((along - side) / 2)
        along = along if is_early else max(2, 2 * slope + side)
        if is_flat:
            self.kind, self.cell_size = "hex-flat", (along, across)
            self._step = slope + side, across
        else:
            self.kind, self.cell_size = "hex-pointy", (across, along)
            self._step = across, slope + side

    def corners(self, columns: Numbers, rows: Numbers) -> tuple[Numbers, Numbers]:
        """Return the top left corners of these cells' boxes, in Tiled's pixels."""
        x, y = columns * self._step[0], rows * self._step[1]
        if self.kind == "hex-flat":
            y += (columns & 1 == self._shifted) * (self.cell_size[1] // 2)
        elif self.kind == "hex-pointy":
            x += (rows & 1 == self._shifted) * (self.cell_size[0] // 2)
        return x, y

    def drawing_order(self, columns: Numbers, rows: Numbers) -> NDArray[np.intp]:
        """Return the indices that sort these cells into the order in which Tiled draws them."""
        x, y = self.corners(columns, rows)
        across, down = ("right", "down") if self.is_hex else self._order.split("-")
        return np.lexsort((x if across == "right" else -x, y if down == "down" else -y))

    def box(self, columns: range, rows: range) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom of a block of cells."""
        ends = ([*each[:2], *each[-2:]] for each in (columns, rows))
        x, y = self.corners(*np.meshgrid(*ends))
        return (
            int(x.min()),
            int(y.min()),
            int(x.max()) + self.cell_size[0],
            int(y.max()) + self.cell_size[1],
        )

    def grid(self, columns: range, rows: range, left: int, top: int) -> Grid:
        """Return the grid over a block of cells, for an image whose corner is at `left`, `top`."""
        x, y = self.corners(np.array([columns.start]), np.array([rows.start]))
        first = columns.start if self.kind == "hex-flat" else rows.start
        return Grid(
            self.kind,
            len(columns),
            len(rows),
            stagger="odd" if self.is_hex and first & 1 == self._shifted else "even",
            origin=(
                int(x[0]) + self.cell_size[0] / 2 - left,
                int(y[0]) + self.cell_size[1] / 2 - top,
            ),
            step=(float(self._step[0]), float(self._step[1])),
        )
