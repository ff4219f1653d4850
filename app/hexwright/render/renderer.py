"""Paints any part of a sheet at any scale. Screen tiles and exported pictures both come here."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from hexwright.render import base_layers, object_layers
from hexwright.render.cell_bitmap import draw_cell_bitmaps
from hexwright.render.coordinate_frame import CoordinateFrame
from hexwright.render.counter_symbols import blank_image
from hexwright.render.hill_shading import draw_hills
from hexwright.render.render_model import RenderModel, bounding_box
from hexwright_engine.board.grid import Box

# How large a cell must look before each kind of detail is worth drawing.
_GRID, _FULL_GRID, _SIGNS, _CELL_LABELS = 11, 22, 34, 42
# Labels are laid out for a few sizes only, so that zooming seldom has to do it again.
_LABEL_SIZES = ((110, 0.14), (76, 0.17), (56, 0.21), (42, 0.26), (33, 0.32), (26, 0.39), (21, 0.48))


def label_size(cell: float) -> float | None:
    """In cells, for cells that look this many pixels wide. None if they are too small."""
    return next((size for least, size in _LABEL_SIZES if cell >= least), None)


def paint(
    painter: QPainter,
    sheet: RenderModel,
    frame: CoordinateFrame,
    area: QRectF,
    *,
    pixel_ratio: float = 1.0,
    labels: float | None = None,
) -> None:
    """`dot` is how many pixels look like one; `labels` is the size of units' labels, in cells."""
    paint_base_layers(painter, sheet, frame, area, pixel_ratio)
    box = frame.box(area.adjusted(-6, -6, 6, 6))
    board = sheet.board
    if sheet.shows("roads"):
        object_layers.draw_roads(painter, sheet, frame, box)
    for marked in sheet.display.areas if sheet.shows("paths") else ():
        object_layers.draw_area(painter, frame, marked)
    if sheet.shows("walls"):
        walls = [
            w
            for w in board.walls.values()
            if object_layers.boxes_overlap(bounding_box(w.points, 0.2), box)
        ]
        object_layers.draw_walls(painter, frame, walls)
    links = [
        link
        for link in (sheet.display.links if sheet.shows("paths") else ())
        if object_layers.boxes_overlap(
            bounding_box(tuple(map(board.grid.centre, (link.start, link.end))), 3), box
        )
    ]
    for link in links:
        object_layers.draw_link(painter, frame, link)
    if sheet.shows("paths"):
        for path in sheet.paths.touching(box):
            object_layers.draw_path(painter, sheet, frame, path)
    if sheet.shows("notes"):
        for _key, note in sorted(board.notes.items()):
            if object_layers.boxes_overlap(object_layers.note_box(note), box):
                object_layers.draw_note(painter, frame, note)
    paint_units(painter, sheet, frame, box, labels)
    for link in links:
        object_layers.draw_link_text(painter, sheet, frame, link)


def paint_units(
    painter: QPainter, sheet: RenderModel, frame: CoordinateFrame, box: Box, labels: float | None
) -> None:
    if not sheet.shows("units"):
        return
    if labels and sheet.shows("labels"):
        # Those with a lead line first, so that no line crosses a near label.
        for label in sorted(
            sheet.labels(labels).touching(box), key=lambda each: not each.needs_leader
        ):
            object_layers.draw_label(painter, frame, label, labels)
    for counter, at, radius in sheet.counters.touching(box):
        object_layers.draw_look(painter, sheet, frame, counter.style, frame.point(at), radius)


def paint_base_layers(
    painter: QPainter, sheet: RenderModel, frame: CoordinateFrame, area: QRectF, dot: float
) -> None:
    base_layers.draw_image(painter, sheet, frame, area)
    draw_hills(painter, sheet, frame)
    looks = frame.cell_size / dot
    if looks < _GRID:
        draw_cell_bitmaps(painter, frame, *sheet.cell_bitmaps)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    spots = base_layers.cell_centres_in(frame, area)
    if off_map := frame.grid.off_map:
        base_layers.draw_off_map(
            painter, frame, [spot for spot in spots if spot[0] in off_map], dot
        )
        spots = [spot for spot in spots if spot[0] not in off_map]
    if sheet.shows("terrain"):
        base_layers.draw_terrain(painter, sheet, frame, spots, looks >= _SIGNS)
    if sheet.shows("owners"):
        base_layers.draw_owners(painter, sheet, frame, spots)
    if sheet.shows("grid"):
        strength = min(1.0, (looks - _GRID / 2) / (_FULL_GRID - _GRID / 2))
        base_layers.draw_grid(painter, frame, spots, strength, dot)
        if frame.grid.cell_labels and looks >= _CELL_LABELS:
            free = [spot for spot in spots if spot[0] not in sheet.occupied]
            base_layers.draw_cell_labels(painter, frame, free, dot)


def fit_transform(sheet: RenderModel, width: float, height: float) -> QTransform:
    """From the scene to a picture of the whole map that is at most this large."""
    bounds = CoordinateFrame(sheet.board).bounds()
    scale = min(width / bounds.width(), height / bounds.height())
    return QTransform.fromTranslate(-bounds.left(), -bounds.top()) * QTransform.fromScale(
        scale, scale
    )


def thumbnail(
    sheet: RenderModel, width: float, height: float, *, base_only: bool = False
) -> QImage:
    frame = CoordinateFrame(sheet.board, fit_transform(sheet, width, height))
    size = frame.bounds().size().toSize()
    image = blank_image(max(1, size.width()), max(1, size.height()))
    painter = QPainter(image)
    if base_only:
        base_layers.draw_image(painter, sheet, frame, QRectF(image.rect()))
        draw_hills(painter, sheet, frame)
        draw_cell_bitmaps(painter, frame, *sheet.cell_bitmaps)
    else:
        paint(painter, sheet, frame, QRectF(image.rect()))
    painter.end()
    return image
