"""Computes where Tiled puts each cell, and the grid that matches."""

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
        # Tiled keeps hexes on whole pixels by rounding their sizes down to even numbers.
        self.cell_size = width, height = max(2, width & ~1), max(2, height & ~1)
        side = tiled.hexsidelength
        if tiled.staggeraxis == "x":
            self.kind, self._step = "hex-flat", (int((width - side) / 2) + side, height)
        else:
            self.kind, self._step = "hex-pointy", (width, int((height - side) / 2) + side)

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
