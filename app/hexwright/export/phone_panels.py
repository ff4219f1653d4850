"""Cutting the map into panels whose labels can be read when a picture is 400 pixels wide."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.label_layout import Label
from hexwright.render.render_model import RenderModel
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import _

PHONE_WIDTH = 400
"""The width at which a phone shows a picture. The sizes below are in its pixels."""
MIN_TEXT = 9
TEXT = 10
_MIN_CELL, _ROOMY_CELL, _MAX_CELL = 31, 38, 72
_MAX_HEIGHT, _MIN_HEIGHT = 620, 190
_MARGINS = 1.0, 2.2, 0.05
"""The room round a panel's cells, in cells, in the order tried. More holds more units' labels,
and less makes the cells larger.
"""
_MAX_PANELS, _MAX_CELLS = 24, 8000


class Panel(NamedTuple):
    """A part of the map, as wide as a phone."""

    model: RenderModel
    shown: QRectF
    """The part of the scene that it shows."""
    cells: frozenset[Cell]
    """The cells that it was cut out to show."""
    caption: str = ""
    remark: str = ""
    notes: dict[Cell, str] = {}  # noqa: RUF012
    """The cells to stand out, each with a few letters to write in it."""

    @property
    def scale(self) -> float:
        return PHONE_WIDTH / self.shown.width()

    @property
    def height(self) -> float:
        return self.shown.height() * self.scale

    @property
    def cell_size(self) -> float:
        return CoordinateFrame(self.model.board).cell_size * self.scale

    @property
    def label_size(self) -> float:
        """The size of its labels, in cells."""
        return min(TEXT + 0.1, self.cell_size * 0.32) / self.cell_size

    @property
    def labels(self) -> list[Label]:
        return self.model.labels(self.label_size).items

    def frame(self, top: float, zoom: float) -> CoordinateFrame:
        """Return its mapping to a picture that has `zoom` pixels for each of the phone's."""
        scale, corner = self.scale * zoom, self.shown.topLeft()
        return CoordinateFrame(
            self.model.board,
            QTransform(scale, 0, 0, scale, -corner.x() * scale, top - corner.y() * scale),
        )


def cut_into_panels(model: RenderModel, cells: Collection[Cell]) -> list[Panel]:
    """Return as few panels as show these cells legibly. Raise InvalidValue if that is too many."""
    scene, panels = CoordinateFrame(model.board), list[Panel]()
    pending = [frozenset(cells)]
    while pending:
        if len(panels) + len(pending) > _MAX_PANELS or len(cells) > _MAX_CELLS:
            message = _("There is too much to show, or it is too far apart, for a phone.")
            raise InvalidValue(message)
        part = pending.pop()
        if fits_one_panel(scene, part):
            tried = [_panel(model, scene, part, margin) for margin in _MARGINS]
            if panel := next(filter(_is_legible, tried), tried[0] if len(part) == 1 else None):
                panels.append(panel)
                continue
        pending += reversed(_halves(scene, part))
    return panels


def fits_one_panel(scene: CoordinateFrame, cells: Iterable[Cell], *, roomy: bool = False) -> bool:
    """Return whether these cells can be shown together legibly; with `roomy`, comfortably."""
    least = _ROOMY_CELL if roomy else _MIN_CELL
    return _largest_cell(scene, _box(scene, cells, min(_MARGINS))) >= least


def _box(scene: CoordinateFrame, cells: Iterable[Cell], margin: float) -> QRectF:
    box, room = QRectF(), margin * scene.cell_size
    for cell in cells:
        box |= scene.polygon(cell).boundingRect()
    return box.adjusted(-room, -room, room, room)


def _largest_cell(scene: CoordinateFrame, box: QRectF) -> float:
    return scene.cell_size * min(PHONE_WIDTH / box.width(), _MAX_HEIGHT / box.height())


def _panel(
    model: RenderModel, scene: CoordinateFrame, cells: frozenset[Cell], margin: float
) -> Panel:
    """Return the closest view of these cells that leaves some room round them, on the map."""
    bounds, wanted = scene.bounds(), _box(scene, cells, margin)
    needed = _box(scene, cells, min(_MARGINS)) & bounds
    roomy = _largest_cell(scene, wanted & bounds)
    # Cells too small for a full-sized label are worse than a narrow margin.
    cell_size = min(_MAX_CELL, max(roomy, min(_largest_cell(scene, needed), _ROOMY_CELL)))
    unit = scene.cell_size / cell_size
    height = max(wanted.height(), needed.height() + 2 * scene.cell_size, _MIN_HEIGHT * unit)
    height = min(height, _MAX_HEIGHT * unit, bounds.height())
    shown = QRectF(0, 0, PHONE_WIDTH * unit, height)
    shown.moveCenter(needed.center())
    if shown.width() < bounds.width():
        shown.moveLeft(max(bounds.left(), min(shown.left(), bounds.right() - shown.width())))
    else:
        shown.moveLeft(bounds.center().x() - shown.width() / 2)
    shown.moveTop(max(bounds.top(), min(shown.top(), bounds.bottom() - height)))
    own = RenderModel(model.view, model.image_cache, model.hidden, model.display)
    own.reuse_caches(model)
    own.label_bounds = scene.box(shown)
    return Panel(own, shown, cells)


def _is_legible(panel: Panel) -> bool:
    """Return whether each unit in the panel's own cells has its label, and its cell's label too."""
    grid, least = panel.model.board.grid, MIN_TEXT / panel.cell_size
    named = {label.owner.counter.unit for label in panel.labels if label.owner}
    cells = {each.lines[0] for each in panel.labels if each.kind == "cell" and each.size >= least}
    return all(
        grid.name(counter.at) in cells and (counter.unit in named or not counter.label)
        for counter in panel.model.display.counters
        if counter.at in panel.cells
    )


def _halves(scene: CoordinateFrame, cells: frozenset[Cell]) -> list[frozenset[Cell]]:
    """Split cells across the way in which they fit worst, at a wide gap near the middle."""
    box = _box(scene, cells, 0)
    places = {cell: scene.xy(scene.grid.centre(cell)) for cell in cells}
    axis = int(box.height() / _MAX_HEIGHT > box.width() / PHONE_WIDTH)
    if len({place[axis] for place in places.values()}) == 1:
        axis = 1 - axis
    stops = sorted({place[axis] for place in places.values()})
    middle = (stops[0] + stops[-1]) / 2
    last, _next = max(
        pairwise(stops), key=lambda gap: gap[1] - gap[0] - abs(sum(gap) / 2 - middle) / 2
    )
    first = frozenset(cell for cell in cells if places[cell][axis] <= last)
    return [first, cells - first]
