"""The render model: a view laid out for painting, and indexed by position."""

import math
import time
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from PySide6.QtGui import QColor, QImage

from hexwright.render import counter_layout, counter_symbols, label_layout
from hexwright.render.cell_bitmap import cell_bitmap, cell_bitmap_of
from hexwright.render.counter_layout import (
    ARROW_LENGTH,
    BADGE_RADIUS,
    COUNTER_RADIUS,
    PlacedArrow,
    PlacedBadge,
    PlacedCounter,
)
from hexwright.render.image_cache import ImageCache
from hexwright.render.label_layout import Label, LabelLayout, Placements
from hexwright.render.spatial_index import SpatialIndex, bounding_box
from hexwright.render.strokes import OFF_MAP_TINT, text_size, tint
from hexwright_engine.board.board import Edge, Note, Terrain, Wall
from hexwright_engine.board.grid import Box
from hexwright_engine.board.hexsides import Hexside, hexsides_of
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, CounterStyle, Display, Link, Path
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.views import counter_of, display_of
from hexwright_engine.text import N_

LAYERS = {
    "notes": N_("Text and arrows"),
    "labels": N_("Unit labels"),
    "units": N_("Units"),
    "paths": N_("Paths and missiles"),
    "walls": N_("Walls and doors"),
    "roads": N_("Roads"),
    "hexsides": N_("Rivers and other hexsides"),
    "grid": N_("Grid"),
    "owners": N_("Holdings"),
    "terrain": N_("Terrain"),
    "hills": N_("Hill shading"),
    "image": N_("Image"),
}
_MAX_SIZE_WITH_CELL_LABELS = 0.34
"""The labels' size, in cells, beyond which cells are too small to be named."""
_RIM = 0.3
_BLOCK = 16
"""The side, in cells, of a spatial index's blocks."""
_MAX_SPRITES = 2000


def text_box(note: Note) -> Box:
    """Return the box in grid space of a note's text."""
    (x, y), (width, height) = note.points[0], text_size(note.text)
    half_width, half_height = width * note.size / 2, height * note.size / 2
    return x - half_width, y - half_height, x + half_width, y + half_height


class RenderModel:
    """A view with what is needed to paint it: the layout, spatial indexes and cached images."""

    def __init__(
        self,
        view: State,
        image_cache: ImageCache,
        hidden: frozenset[str] = frozenset(),
        display: Display | None = None,
    ) -> None:
        self.view, self.board, self.image_cache, self.hidden = view, view.board, image_cache, hidden
        self.display = display or display_of(view)
        self.label_bounds = view.board.grid.bounds()
        """The part of the map that is shown, which labels stay within."""
        self._labels: dict[float, tuple[SpatialIndex[Label], Iterator[Label | None]]] = {}
        self._placements: Placements = {}
        self._bitmap_cache: dict[str, tuple[object, QImage]] = {}
        self._sprites: dict[tuple[CounterStyle, float, float], QImage] = {}

    def shows(self, layer: str) -> bool:
        return layer not in self.hidden

    @property
    def inner_bounds(self) -> Box:
        """The `label_bounds` less a rim. What reaches only into that is not named or explained."""
        left, top, right, bottom = self.label_bounds
        return left + _RIM, top + _RIM, right - _RIM, bottom - _RIM

    @cached_property
    def counters(self) -> SpatialIndex[PlacedCounter]:
        index: SpatialIndex[PlacedCounter] = SpatialIndex(_BLOCK // 2)
        for placed in counter_layout.place_counters(self.board.grid, self.display):
            index.add(placed.box(counter_symbols.SYMBOL_EXTENT), placed)
        return index

    @cached_property
    def marks(self) -> SpatialIndex[PlacedArrow | PlacedBadge]:
        """The broad arrows, and then the badges."""
        grid, display = self.board.grid, self.display
        arrows = counter_layout.place_arrows(grid, display.links, self.counters)
        badges = counter_layout.place_badges(grid, display.badges, self.counters, arrows)
        index: SpatialIndex[PlacedArrow | PlacedBadge] = SpatialIndex(_BLOCK)
        marks: list[PlacedArrow | PlacedBadge] = [*arrows, *badges]
        for mark in marks:
            index.add(bounding_box((mark.at,), 0.3), mark)
        return index

    @cached_property
    def counters_by_unit(self) -> dict[str, PlacedCounter]:
        return {each.counter.unit: each for each in self.counters.items}

    def style_of(self, unit: str) -> CounterStyle:
        """Return how a unit is drawn, whether it is on the map or in a tray."""
        placed = self.counters_by_unit.get(unit)
        return (placed.counter if placed else counter_of(self.view, self.view.units[unit])).style

    def stack_at(self, cell: Cell) -> list[str]:
        """Return the units that are stacked in a cell, from the top; none if there is no stack."""
        near = self.counters.touching(bounding_box((self.board.grid.centre(cell),), 0.1))
        stacked = (each.counter for each in reversed(near) if each.above or each.below)
        return [counter.unit for counter in stacked if counter.at == cell and self.shows("units")]

    @cached_property
    def occupied(self) -> set[Cell]:
        """The cells in which a counter is drawn."""
        return {counter.at for counter in self.display.counters if self.shows("units")}

    @cached_property
    def roads(self) -> SpatialIndex[Edge]:
        index: SpatialIndex[Edge] = SpatialIndex(_BLOCK)
        for step in sorted(self.board.roads):
            index.add(bounding_box(tuple(map(self.board.grid.centre, step)), 0.2), step)
        return index

    @cached_property
    def hexsides(self) -> SpatialIndex[Hexside]:
        index: SpatialIndex[Hexside] = SpatialIndex(_BLOCK)
        for each in hexsides_of(self.board):
            index.add(bounding_box(tuple(map(self.board.grid.centre, each.pair)), 0.6), each)
        return index

    @cached_property
    def walls(self) -> SpatialIndex[Wall]:
        index: SpatialIndex[Wall] = SpatialIndex(_BLOCK)
        for wall in self.board.walls.values():
            index.add(bounding_box(wall.points, 0.2), wall)
        return index

    @cached_property
    def _areas(self) -> SpatialIndex[Area]:
        index: SpatialIndex[Area] = SpatialIndex(_BLOCK)
        for area in (area for area in self.display.areas if area.cells):
            index.add(bounding_box(tuple(map(self.board.grid.centre, area.cells)), 1), area)
        return index

    @cached_property
    def links(self) -> SpatialIndex[Link]:
        index: SpatialIndex[Link] = SpatialIndex(_BLOCK)
        for link in self.display.links:
            ends = tuple(map(self.board.grid.centre, (link.start, link.end)))
            index.add(bounding_box(ends, 1), link)
        return index

    @cached_property
    def paths(self) -> SpatialIndex[Path]:
        index: SpatialIndex[Path] = SpatialIndex(_BLOCK)
        for path in self.display.paths:
            index.add(bounding_box(tuple(map(self.board.grid.centre, path.cells)), 0.6), path)
        return index

    def labels(self, size: float) -> SpatialIndex[Label]:
        """Return the labels of units, links and occupied cells for a font size."""
        self.lay_out_labels(size)
        return self._labels[size][0]

    def lay_out_labels(self, size: float, deadline: float = math.inf) -> bool:
        """Lay out labels until `time.perf_counter` passes the deadline; return whether done."""
        if size not in self._labels:
            self._labels[size] = SpatialIndex(_BLOCK), self._place_labels(size)
        index, pending = self._labels[size]
        for label in pending:
            if label:
                index.add(label.extent(), label)
            if time.perf_counter() > deadline:
                return False
        return True

    def _place_labels(self, size: float) -> Iterator[Label | None]:
        """Yield each label that has room, and None after each other small piece of work."""
        grid = self.board.grid
        layout = LabelLayout(grid, size, self.label_bounds, self._placements)
        counters = self.counters.touching(self.inner_bounds) if self.shows("units") else []
        counters = [each for each in counters if not each.above]
        for counter in counters:
            layout.add_counter(counter)
            yield None
        if grid.cell_labels and self.shows("grid") and size <= _MAX_SIZE_WITH_CELL_LABELS:
            for cell in sorted({each.counter.at for each in counters}):
                yield layout.cell_label(grid.name(cell), grid.centre(cell))
        for note in self.board.notes.values() if self.shows("notes") else ():
            if note.text:
                layout.add_box(text_box(note))
        for wall in self.board.walls.values() if self.shows("walls") and counters else ():
            layout.add_line(wall.points, important=False)
            yield None
        if self.shows("paths"):
            yield from self._add_orders(layout)
        if self.shows("labels"):
            for counter in label_layout.most_crowded_first(counters, self.counters):
                yield layout.unit_label(counter)
        for link in self.display.links if self.shows("paths") else ():
            if link.text and not link.broad:
                yield layout.link_label(link)

    def _add_orders(self, layout: LabelLayout) -> Iterator[None]:
        """Tell a layout of the marks, ghosts and lines that labels should leave in sight."""
        centre = self.board.grid.centre
        for mark in self.marks.items:
            half = BADGE_RADIUS if isinstance(mark, PlacedBadge) else ARROW_LENGTH / 2
            layout.add_box(bounding_box((mark.at,), half))
        for path in self.display.paths:
            layout.add_line(tuple(map(centre, path.cells)), important=path.planned)
            if path.ghost:
                layout.add_box(bounding_box((centre(path.cells[-1]),), COUNTER_RADIUS))
            yield None
        for link in self.display.links:
            layout.add_line((centre(link.start), centre(link.end)), important=True)

    def has_ground_of(self, other: "RenderModel") -> bool:
        """Return whether both models would paint the same picture, but for their displays."""

        def ground(model: RenderModel) -> tuple[object, ...]:
            view = model.view
            return view.viewer, model.image_cache, model.hidden, view.sides, view.owners, view.board

        return ground(self) == ground(other)

    def drawn_in(self, box: Box, labels: float | None) -> set[tuple[Box, object]]:
        """Return each part of the display that touches a box, with the box that it is drawn in."""
        indexes: list[SpatialIndex[Any]] = [self.counters, self.marks, self.paths, self.links]
        indexes += [self._areas, self.labels(labels)] if labels else [self._areas]
        return {entry for index in indexes for entry in index.touching_boxes(box)}

    def reuse_caches(self, earlier: "RenderModel") -> None:
        """Take over what still holds of an earlier model's work, since every step makes a model."""
        if earlier.image_cache is self.image_cache:
            self._sprites = earlier._sprites
        for name in vars(earlier).keys() & {"hexsides", "roads", "walls"}:
            same = getattr(self.board, name) == getattr(earlier.board, name)
            if same and self.board.grid == earlier.board.grid:
                setattr(self, name, getattr(earlier, name))
        self._placements = earlier._placements
        self._bitmap_cache = earlier._bitmap_cache | self._bitmap_cache

    def sprite(self, style: CounterStyle, radius: float, bearing: float) -> QImage:
        """Return a counter's symbol as a cached image."""
        key = style, round(radius * 2) / 2, bearing
        if key not in self._sprites:
            if len(self._sprites) > _MAX_SPRITES:
                self._sprites.clear()
            self._sprites[key] = counter_symbols.sprite(
                style, max(key[1], 1), bearing, self.image_cache
            )
        return self._sprites[key]

    def terrain_colour(self, terrain: Terrain) -> QColor:
        """Return a terrain's tint. It is faint over an image, which already shows the land."""
        colour = QColor(terrain.colour)
        over_image = self.board.image is not None and self.shows("image")
        on_image, on_paper = (0.6, 0.88) if terrain.is_wall else (0.24, 0.55)
        colour.setAlphaF(on_image if over_image else on_paper)
        return colour

    def owner_colour(self, side: str) -> QColor:
        colour = QColor(self.view.side_colour(side))
        colour.setAlphaF(0.26)
        return colour

    @cached_property
    def cell_bitmaps(self) -> list[QImage]:
        """The bitmaps of terrain, holdings and off-map cells, for far zooms."""
        terrain = {
            key: self.terrain_colour(t).rgba() for key, t in self.board.terrain_types.items()
        }
        owners = {side.id: self.owner_colour(side.id).rgba() for side in self.view.sides}
        layers = ("terrain", self.board.terrain, terrain), ("owners", self.view.owners, owners)
        painted = [
            self._layer_bitmap(layer, cells, colours)
            for layer, cells, colours in layers
            if cells and self.shows(layer)
        ]
        off_map = dict.fromkeys(self.board.grid.off_map, tint(*OFF_MAP_TINT).rgba())
        return [*painted, cell_bitmap(self.board.grid, off_map)] if off_map else painted

    def _layer_bitmap(
        self, layer: str, cells: Mapping[Cell, str], colours: Mapping[str, int]
    ) -> QImage:
        source, cached = (self.board.grid, cells, colours), self._bitmap_cache.get(layer)
        if cached is None or cached[0] != source:
            cached = (
                source,
                cell_bitmap_of(self.board.grid, cells, map(colours.__getitem__, cells.values())),
            )
            self._bitmap_cache[layer] = cached
        return cached[1]
