"""The render model: a view laid out for painting, and indexed by position."""

import math
import time
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise

from PySide6.QtGui import QColor, QImage

from hexwright.render import counter_layout, counter_symbols, fonts
from hexwright.render.cell_bitmap import cell_bitmap, cell_bitmap_of
from hexwright.render.counter_layout import Label, PlacedCounter, SpatialIndex
from hexwright.render.image_cache import ImageCache
from hexwright.render.strokes import OFF_MAP_TINT, text_size, tint
from hexwright_engine.board.board import Edge, Note, Terrain
from hexwright_engine.board.grid import Box, Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import CounterStyle, Display, Link, Path
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.text import N_

_RING_TEXT_OFFSETS = (0, -0.47), (0, 0.47), (-0.41, -0.24), (0.41, -0.24)
"""The offsets from a cell's centre to try for a ring's text, the best first."""

LAYERS = {
    "notes": N_("Text and arrows"),
    "labels": N_("Unit labels"),
    "units": N_("Units"),
    "paths": N_("Paths and missiles"),
    "walls": N_("Walls and doors"),
    "roads": N_("Roads"),
    "grid": N_("Grid"),
    "owners": N_("Holdings"),
    "terrain": N_("Terrain"),
    "hills": N_("Hill shading"),
    "image": N_("Image"),
}
MAX_LINK_TEXT_WIDTH = 12
"""The widest that a link's text gets, in font sizes."""
_BLOCK = 16
_MAX_SPRITES = 2000


def bounding_box(points: tuple[Point, ...], margin: float) -> Box:
    """Return the box that holds some points, with a margin all round."""
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def text_box(note: Note) -> Box:
    """Return the box in grid space of a note's text."""
    (x, y), (width, height) = note.points[0], text_size(note.text)
    half_width, half_height = width * note.size / 2, height * note.size / 2
    return x - half_width, y - half_height, x + half_width, y + half_height


def _midpoint(grid: Grid, one: Cell, other: Cell) -> Point:
    (x0, y0), (x1, y1) = grid.centre(one), grid.centre(other)
    return (x0 + x1) / 2, (y0 + y1) / 2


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
        self._labels: dict[float, tuple[SpatialIndex[Label], Iterator[Label | None]]] = {}
        self._bitmap_cache: dict[str, tuple[object, QImage]] = {}
        self._sprites: dict[tuple[CounterStyle, float, float], QImage] = {}

    def link_text_position(self, link: Link) -> Point:
        """Return where a link's text goes: halfway along an arrow, or on top of a ring.

        It moves round the ring if it would hide an arrow there.
        """
        x, y = _midpoint(self.board.grid, link.start, link.end)
        if link.start != link.end:
            return x, y
        positions = [(x + across, y + down) for across, down in _RING_TEXT_OFFSETS]
        arrows = self._arrows.get(link.start, ())
        free = (at for at in positions if all(math.dist(at, arrow) > 0.35 for arrow in arrows))
        return next(free, positions[0])

    @cached_property
    def _arrows(self) -> dict[Cell, list[Point]]:
        """The middles of the arrows that touch each cell."""
        steps = [step for path in self.display.paths if path.arrow for step in pairwise(path.cells)]
        steps += [(link.start, link.end) for link in self.display.links if link.start != link.end]
        midpoints: dict[Cell, list[Point]] = {}
        for step in steps:
            for cell in step:
                midpoints.setdefault(cell, []).append(_midpoint(self.board.grid, *step))
        return midpoints

    def shows(self, layer: str) -> bool:
        return layer not in self.hidden

    @cached_property
    def counters(self) -> SpatialIndex[PlacedCounter]:
        index: SpatialIndex[PlacedCounter] = SpatialIndex(_BLOCK)
        for placed in counter_layout.fan_out(self.board.grid, self.display.counters):
            index.add(placed.box(counter_symbols.SYMBOL_EXTENT), placed)
        return index

    @cached_property
    def counters_by_unit(self) -> dict[str, PlacedCounter]:
        return {each.counter.unit: each for each in self.counters.items}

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
    def paths(self) -> SpatialIndex[Path]:
        index: SpatialIndex[Path] = SpatialIndex(_BLOCK)
        for path in self.display.paths:
            index.add(bounding_box(tuple(map(self.board.grid.centre, path.cells)), 0.6), path)
        return index

    def labels(self, size: float) -> SpatialIndex[Label]:
        """Return the counters' labels for a font size, after finishing their layout."""
        self.lay_out_labels(size)
        return self._labels[size][0]

    def lay_out_labels(self, size: float, deadline: float = math.inf) -> bool:
        """Lay out labels until `time.perf_counter` passes the deadline; return whether done."""
        if size not in self._labels:
            self._labels[size] = SpatialIndex(_BLOCK), self._start_label_layout(size)
        index, pending = self._labels[size]
        for label in pending:
            if label:
                index.add(bounding_box((label.box[:2], label.box[2:], label.owner.at), 0.1), label)
            if time.perf_counter() > deadline:
                return False
        return True

    def _start_label_layout(self, size: float) -> Iterator[Label | None]:
        notes = self.board.notes.values() if self.shows("notes") else ()
        taken = [text_box(note) for note in notes if note.text]
        ghosts = (path.cells[-1] for path in self.display.paths if path.ghost)
        taken += [
            bounding_box((self.board.grid.centre(at),), counter_layout.COUNTER_RADIUS)
            for at in ghosts
        ]
        for link in (link for link in self.display.links if link.text):
            x, y = self.link_text_position(link)
            half = size * (min(MAX_LINK_TEXT_WIDTH, fonts.width(link.text, bold=True)) + 0.8) / 2
            taken.append((x - half, y - size * 0.75, x + half, y + size * 0.75))
        left, top, right, bottom = self.label_bounds
        within = self.counters.touching((left + 0.3, top + 0.3, right - 0.3, bottom - 0.3))
        return counter_layout.lay_out_labels(within, size, self.label_bounds, taken)

    def looks_like(self, other: "RenderModel") -> bool:
        """Return whether both models would paint the same picture."""

        def drawn(model: RenderModel) -> tuple[object, ...]:
            view = model.view
            return (
                view.viewer,
                model.image_cache,
                model.hidden,
                model.display,
                view.sides,
                view.owners,
            )

        return drawn(self) == drawn(other) and self.board == other.board

    def reuse_caches(self, earlier: "RenderModel") -> None:
        """Take over an earlier model's sprites and bitmaps, since every step makes a new model."""
        if earlier.image_cache is self.image_cache:
            self._sprites = earlier._sprites
        self._bitmap_cache = earlier._bitmap_cache | self._bitmap_cache

    def sprite(self, look: CounterStyle, radius: float, bearing: float) -> QImage:
        """Return a counter's symbol as a cached image."""
        key = look, round(radius * 2) / 2, bearing
        if key not in self._sprites:
            if len(self._sprites) > _MAX_SPRITES:
                self._sprites.clear()
            self._sprites[key] = counter_symbols.sprite(
                look, max(key[1], 1), bearing, self.image_cache
            )
        return self._sprites[key]

    def terrain_colour(self, terrain: Terrain) -> QColor:
        """Return a terrain's tint. It is faint over an image, which already shows the land."""
        colour = QColor(terrain.colour)
        over_image = self.board.image is not None and self.shows("image")
        colour.setAlphaF(0.88 if terrain.is_wall else 0.24 if over_image else 0.55)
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
