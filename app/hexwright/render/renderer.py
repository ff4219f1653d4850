"""Paints any part of a render model at any scale, for screen tiles and exported pictures."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from hexwright.render import base_layers, label_plates, object_layers
from hexwright.render.cell_bitmap import draw_cell_bitmaps
from hexwright.render.counter_layout import PlacedArrow, PlacedBadge, PlacedCounter
from hexwright.render.counter_symbols import blank_image
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.hexside_layer import draw_hexsides
from hexwright.render.hill_shading import draw_hills
from hexwright.render.label_layout import Label
from hexwright.render.render_model import RenderModel
from hexwright.render.spatial_index import bounding_box
from hexwright_engine.board.grid import Box
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, Link, Path

# How large a cell must look before each kind of detail is worth drawing.
_GRID, _FULL_GRID, _SIGNS, _CELL_LABELS = 11, 22, 34, 42
# Labels are laid out for a few sizes only, so that zooming seldom has to do it again.
_LABEL_SIZES = (
    (150, 0.11),
    (100, 0.135),
    (76, 0.17),
    (56, 0.21),
    (42, 0.26),
    (33, 0.32),
    (26, 0.39),
    (21, 0.48),
)


def label_size(cell: float) -> float | None:
    """Return the labels' font size, in cells, for cells this many pixels wide; None if tiny."""
    return next((size for min_cell_size, size in _LABEL_SIZES if cell >= min_cell_size), None)


class _Units(NamedTuple):
    counters: list[PlacedCounter]
    marks: list[PlacedArrow | PlacedBadge]
    labels: list[Label]


class Contents(NamedTuple):
    """All of a model's display that shows in an area.

    On the same ground, two models with equal contents paint that area alike.
    """

    areas: list[Area]
    links: list[Link]
    paths: list[Path]
    units: _Units
    occupied: set[Cell]
    plates: list[Box]
    """The occupied cells and the plates that are near enough to hide a cell's label."""


def contents(
    model: RenderModel, frame: CoordinateFrame, area: QRectF, labels: float | None
) -> Contents:
    """Return what `paint` draws of the display in an area of pixels."""
    box = _box_of(frame, area)
    near = bounding_box((box[:2], box[2:]), 1)
    has_paths = model.shows("paths")
    return Contents(
        _areas_in(model, near) if has_paths else [],
        model.links.touching(box) if has_paths else [],
        model.paths.touching(box) if has_paths else [],
        _units_in(model, box, labels),
        {each.counter.at for each in model.counters.touching(near) if model.shows("units")},
        [each.box for each in model.labels(labels).touching(near) if each.kind != "cell"]
        if labels
        else [],
    )


def _box_of(frame: CoordinateFrame, area: QRectF) -> Box:
    """Return the box in grid space that holds an area, and the width of a line around it."""
    return frame.box(area.adjusted(-6, -6, 6, 6))


def _areas_in(model: RenderModel, box: Box) -> list[Area]:
    """Return the marked areas, cut off a little outside a box."""
    columns, rows = model.board.grid.span(box)
    return [
        replace(area, cells=cells)
        for area in model.display.areas
        if (cells := frozenset(at for at in area.cells if at[0] in columns and at[1] in rows))
    ]


def _units_in(model: RenderModel, box: Box, labels: float | None) -> _Units:
    return _Units(
        model.counters.touching(box) if model.shows("units") else [],
        model.marks.touching(box) if model.shows("paths") else [],
        model.labels(labels).touching(box) if labels else [],
    )


def paint(
    painter: QPainter,
    model: RenderModel,
    frame: CoordinateFrame,
    area: QRectF,
    *,
    pixel_ratio: float = 1.0,
    labels: float | None = None,
    cell_labels: bool = True,
) -> None:
    """Paint every visible layer in an area of pixels.

    `pixel_ratio` is how many pixels look like one. `labels` is the size of units' labels, in cells.
    Without `cell_labels`, the labels of free cells are left to the caller.
    """
    centres = paint_base_layers(painter, model, frame, area, pixel_ratio)
    box, board = _box_of(frame, area), model.board
    shown = contents(model, frame, area, labels)
    if model.shows("hexsides"):
        draw_hexsides(painter, frame, model.hexsides.touching(box), board.hexside_types)
    if model.shows("roads"):
        object_layers.draw_roads(painter, model, frame, box)
    for marked in shown.areas:
        object_layers.draw_area(painter, frame, marked)
    if model.shows("walls"):
        object_layers.draw_walls(painter, frame, model.walls.touching(box))
    for link in shown.links:
        object_layers.draw_link(painter, frame, link)
    for path in shown.paths:
        object_layers.draw_path(painter, model, frame, path)
    if (
        cell_labels
        and model.shows("grid")
        and board.grid.cell_labels
        and frame.cell_size >= _CELL_LABELS * pixel_ratio
    ):
        # Over roads and trails, which pass through the labels. Occupied cells have plates.
        free = [centre for centre in centres if centre[0] not in shown.occupied]
        covered = [frame.rect(plate) for plate in shown.plates]
        base_layers.draw_cell_labels(painter, frame, free, pixel_ratio, covered)
    if model.shows("notes"):
        for _key, note in sorted(board.notes.items()):
            if object_layers.boxes_overlap(object_layers.note_box(note), box):
                object_layers.draw_note(painter, frame, note)
    _draw_units(painter, model, frame, shown.units)


def paint_units(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, box: Box, labels: float | None
) -> None:
    """Paint the counters, badges, broad arrows and labels that touch a box in grid space."""
    _draw_units(painter, model, frame, _units_in(model, box, labels))


def _draw_units(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, units: _Units
) -> None:
    label_plates.draw_leaders(painter, frame, units.labels)
    for counter in units.counters:
        object_layers.draw_counter(painter, model, frame, counter)
    object_layers.draw_marks(painter, frame, units.marks)
    for label in units.labels:
        label_plates.draw_label(painter, frame, label)


def paint_base_layers(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, area: QRectF, pixel_ratio: float
) -> base_layers.CellCentres:
    """Paint the image, hills, terrain, holdings and grid, in as much detail as the zoom allows.

    Return the cells that were painted one by one.
    """
    base_layers.draw_image(painter, model, frame, area)
    draw_hills(painter, model, frame)
    apparent_size = frame.cell_size / pixel_ratio
    if apparent_size < _GRID:
        draw_cell_bitmaps(painter, frame, *model.cell_bitmaps)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return []
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    centres = base_layers.cell_centres_in(frame, area)
    if off_map := frame.grid.off_map:
        base_layers.draw_off_map(
            painter, frame, [centre for centre in centres if centre[0] in off_map], pixel_ratio
        )
        centres = [centre for centre in centres if centre[0] not in off_map]
    if model.shows("terrain"):
        base_layers.draw_terrain(painter, model, frame, centres, apparent_size >= _SIGNS)
    if model.shows("owners"):
        base_layers.draw_owners(painter, model, frame, centres)
    if model.shows("grid"):
        strength = min(1.0, (apparent_size - _GRID / 2) / (_FULL_GRID - _GRID / 2))
        base_layers.draw_grid(painter, frame, centres, strength, pixel_ratio)
    return centres


def fit_transform(model: RenderModel, width: float, height: float) -> QTransform:
    """Return the transform from the scene to a picture of the whole map within this size."""
    bounds = CoordinateFrame(model.board).bounds()
    scale = min(width / bounds.width(), height / bounds.height())
    return QTransform.fromTranslate(-bounds.left(), -bounds.top()) * QTransform.fromScale(
        scale, scale
    )


def thumbnail(
    model: RenderModel, width: float, height: float, *, base_only: bool = False
) -> QImage:
    """Return a picture of the whole map within this size; with `base_only`, its lower layers."""
    frame = CoordinateFrame(model.board, fit_transform(model, width, height))
    size = frame.bounds().size().toSize()
    image = blank_image(max(1, size.width()), max(1, size.height()))
    painter = QPainter(image)
    if base_only:
        base_layers.draw_image(painter, model, frame, QRectF(image.rect()))
        draw_hills(painter, model, frame)
        draw_cell_bitmaps(painter, frame, *model.cell_bitmaps)
    else:
        paint(painter, model, frame, QRectF(image.rect()))
    painter.end()
    return image
