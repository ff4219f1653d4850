"""Paints any part of a render model at any scale, for screen tiles and exported pictures."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from hexwright.render import base_layers, label_plates, object_layers
from hexwright.render.cell_bitmap import draw_cell_bitmaps
from hexwright.render.counter_symbols import blank_image
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.hexside_layer import draw_hexsides
from hexwright.render.hill_shading import draw_hills
from hexwright.render.render_model import RenderModel
from hexwright.render.spatial_index import bounding_box
from hexwright_engine.board.grid import Box
from hexwright_engine.model.display import Area

BLEED = 6
"""How many pixels a line may reach beyond its box."""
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


def _areas_in(model: RenderModel, box: Box) -> list[Area]:
    """Return the marked areas, cut off a little outside a box."""
    columns, rows = model.board.grid.span(box)
    return [
        replace(area, cells=cells)
        for area in model.display.areas
        if (cells := frozenset(at for at in area.cells if at[0] in columns and at[1] in rows))
    ]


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
    box, board = frame.box(area.adjusted(-BLEED, -BLEED, BLEED, BLEED)), model.board
    near = bounding_box((box[:2], box[2:]), 1)
    if model.shows("hexsides"):
        draw_hexsides(painter, frame, model.hexsides.touching(box), board.hexside_types)
    if model.shows("roads"):
        object_layers.draw_roads(painter, model, frame, box)
    for marked in _areas_in(model, near) if model.shows("paths") else ():
        object_layers.draw_area(painter, frame, marked)
    if model.shows("walls"):
        object_layers.draw_walls(painter, frame, model.walls.touching(box))
    if model.shows("paths"):
        for link in model.links.touching(box):
            object_layers.draw_link(painter, frame, link)
        for path in model.paths.touching(box):
            object_layers.draw_path(painter, model, frame, path)
    if (
        cell_labels
        and model.shows("grid")
        and board.grid.cell_labels
        and frame.cell_size >= _CELL_LABELS * pixel_ratio
    ):
        # Over roads and trails, which pass through the labels. Occupied cells have plates.
        free = [centre for centre in centres if centre[0] not in model.occupied]
        plates = model.labels(labels).touching(near) if labels else ()
        covered = [frame.rect(label.box) for label in plates if label.kind != "cell"]
        base_layers.draw_cell_labels(painter, frame, free, pixel_ratio, covered)
    if model.shows("notes"):
        for _key, note in sorted(board.notes.items()):
            if object_layers.boxes_overlap(object_layers.note_box(note), box):
                object_layers.draw_note(painter, frame, note)
    paint_units(painter, model, frame, box, labels)


def paint_units(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, box: Box, labels: float | None
) -> None:
    """Paint the counters, badges, broad arrows and labels that touch a box in grid space."""
    placed = model.labels(labels).touching(box) if labels else []
    label_plates.draw_leaders(painter, frame, placed)
    for counter in model.counters.touching(box) if model.shows("units") else ():
        object_layers.draw_counter(painter, model, frame, counter)
    if model.shows("paths"):
        object_layers.draw_marks(painter, frame, model.marks.touching(box))
    for label in placed:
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
