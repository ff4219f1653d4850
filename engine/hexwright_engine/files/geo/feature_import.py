"""Adds features to a board: lines as roads or hexsides, polygons as terrain, points as names."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import compress, groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from hexwright_engine.board import hexsides
from hexwright_engine.board.board import NO_SIDE, STANDARD_TERRAIN, Board, Edge, Note, Terrain, edge
from hexwright_engine.board.geo_transform import GeoTransform
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.geo.feature_projection import to_grid_space
from hexwright_engine.files.geo.geojson import Feature, FeatureCollection, Shape
from hexwright_engine.text import N_, _

ROAD, NAME, LEAVE_OUT = "road", "name", ""
TERRAIN, HEXSIDE = "terrain:", "hexside:"
"""The prefixes of a terrain's and a hexside's name. With the three above, the uses of a group."""
MAX_NAMES = 2000
MAX_GROUPS = 60
MAX_ROAD_STEPS = 500_000

_TERRAIN_KEYWORDS = {
    "water": "water lake lakes river riverbank reservoir pond basin bay sea ocean canal marine",
    "forest": "forest forests wood woods woodland trees jungle orchard rainforest taiga",
    "city": "city town village urban residential industrial commercial retail building buildings",
    "mountain": "mountain mountains rock cliff scree glacier",
    "difficult": "wetland marsh swamp bog scrub sand mud",
}
_LINE_KEYWORDS = {
    LEAVE_OUT: "coastline boundary barrier power searoutes ferry",
    ROAD: "highway highways road roads street streets trail trails track tracks path paths railway "
    "railways railroad rail motorway trunk primary secondary tertiary residential",
    HEXSIDE + "stream": "stream streams creek brook ditch drain",
    HEXSIDE + "river": "waterway waterways river rivers canal tributary",
    HEXSIDE + "cliff": "cliff cliffs",
}
"""The words that tell what a line is. The first use with one of its words is taken."""
_NEW_COLOURS = ("#94d82d", "#fcc419", "#f783ac", "#3bc9db", "#b197fc", "#ff922b")
_STRIDE = 0.2
"""The distance, in cells, between the points at which a line is sampled."""
_COUNT_MESSAGES = {
    "roads": N_("Lines laid as roads: {count}."),
    "assumed": N_("Lines that do not say what they are, and were taken for roads: {count}."),
    "hexsides": N_("Lines laid along hexsides: {count}."),
    "terrain": N_("Features painted as terrain: {count}."),
    "names": N_("Place names: {count}."),
    "off": N_("Left out, off the map: {count}."),
    "small": N_("Left out, too small for these cells: {count}."),
    "nameless": N_("Left out, points with no name: {count}."),
    "crowded": N_("Left out, names in a cell that has one, or past the limit: {count}."),
    "unknown": N_("Left out, lines that do not say whether they are roads or rivers: {count}."),
    "unwanted": N_("Left out, as not wanted: {count}."),
}


class FeatureGroup(NamedTuple):
    """The features of one shape and category, for which the user chooses one use."""

    shape: Shape
    category: str


class ImportedFeatures(NamedTuple):
    """The board with the features added, and messages about what was done."""

    board: Board
    messages: list[str]


class FeatureImporter:
    """An importer of one file's features onto one board.

    `unknown_lines` is the default use of lines that do not say what they are.
    """

    def __init__(self, source: FeatureCollection, board: Board, unknown_lines: str = ROAD) -> None:
        self._unknown_lines = unknown_lines
        self._source, self._board, self._grid = source, board, board.grid
        on_map = to_grid_space(source.features, GeoTransform(board))
        if not on_map:
            message = _("Nothing in it lies on this map. Is each longitude before its latitude?")
            raise HexwrightError(message)
        self._off = len(source.features) - len(on_map)
        counts = Counter(FeatureGroup(feature.shape, feature.category) for feature in on_map)
        common = {group for group, _count in counts.most_common(MAX_GROUPS)}
        self.groups: dict[FeatureGroup, list[Feature]] = {}
        for feature in on_map:
            group = FeatureGroup(feature.shape, feature.category)
            group = group if group in common else FeatureGroup(feature.shape, "")
            self.groups.setdefault(group, []).append(feature)

    def default_use(self, group: FeatureGroup) -> str:
        """Return the likeliest use of a group: a road, a hexside, a name, a terrain or nothing."""
        description = group.category or self._source.title
        words = set(re.findall(r"[^\W_]+", description.casefold()))
        own = description.split(": ", 1)[-1]
        known = [name for name in self._board.terrain_types if name.casefold() == own.casefold()]
        if group.shape == "point":
            return NAME
        if group.shape == "line":
            use = self._line_use(group)
            return self._unknown_lines if use is None else use
        if group.category.startswith("boundary:"):
            return LEAVE_OUT
        if not group.category.startswith("terrain:"):
            known += [
                name for name, signs in _TERRAIN_KEYWORDS.items() if words & set(signs.split())
            ]
        return TERRAIN + (known[0] if known else own.strip() or "?")

    def _line_use(self, group: FeatureGroup) -> str | None:
        """Return the use that a line's category or else its file's name tells, if either does."""
        for description in (group.category, self._source.title):
            words = set(re.findall(r"[^\W_]+", description.casefold()))
            uses = [use for use, signs in _LINE_KEYWORDS.items() if words & set(signs.split())]
            if ROAD in uses and uses[-1].startswith(HEXSIDE):  # Such as "Roads and rivers".
                return None
            if uses or description.startswith("natural:"):
                return next(iter(uses), LEAVE_OUT)
        return None

    def apply(self, uses: Mapping[FeatureGroup, str] | None = None) -> ImportedFeatures:
        """Return the board with each group added according to `uses`, or to its default use."""
        counts = Counter(off=self._off)
        chosen: dict[str, list[tuple[Feature, str]]] = defaultdict(list)
        for group, features in self.groups.items():
            use = self.default_use(group) if uses is None else uses[group]
            is_unknown = group.shape == "line" and self._line_use(group) is None
            if is_unknown and use == ROAD and uses is None:
                counts["assumed"] += len(features)
            if use == LEAVE_OUT:
                counts["unknown" if is_unknown else "unwanted"] += len(features)
            else:
                kind, colon, name = use.partition(":")
                chosen[kind + colon] += [(feature, name) for feature in features]
        lines = [feature for feature, _name in (*chosen[ROAD], *chosen[HEXSIDE])]
        if sum(shapely.length(part) for line in lines for part in line.parts) > MAX_ROAD_STEPS:
            message = _("Its lines are over {most} cells long in all. Leave some out.")
            raise HexwrightError(message.format(most=MAX_ROAD_STEPS))
        types, terrain = self._terrain(chosen[TERRAIN], counts)
        board = replace(
            self._with_hexsides(chosen[HEXSIDE], counts),
            terrain_types=types,
            terrain={**self._board.terrain, **terrain},
            marks={cell: mark for cell, mark in self._board.marks.items() if cell not in terrain},
            roads=self._roads([feature for feature, _use in chosen[ROAD]], counts),
            notes=self._names([feature for feature, _use in chosen[NAME]], counts),
        )
        messages = [
            _(text).format(count=counts[key])
            for key, text in _COUNT_MESSAGES.items()
            if counts[key]
        ]
        return ImportedFeatures(board, messages + self._source.messages)

    def _cells_along(self, line: shapely.Geometry) -> list[Cell]:
        points = shapely.get_coordinates(shapely.segmentize(line, _STRIDE)).tolist()
        return [cell for cell, _same in groupby(map(self._grid.cell_at, points))]

    def _roads(self, lines: list[Feature], counts: Counter[str]) -> dict[Edge, str]:
        grid, roads = self._grid, dict(self._board.roads)
        walks = [[self._cells_along(part) for part in line.parts] for line in lines]
        ends = {walk[end] for own in walks for walk in own for end in (0, -1)}
        for own in walks:
            steps = [
                edge(one, other)
                for walk in own
                for one, other in pairwise(self._straightened(walk, ends))
                if one in grid and other in grid
            ]
            counts["roads" if steps else "small"] += 1
            for step in steps:
                roads.setdefault(step, NO_SIDE)
        return roads

    def _with_hexsides(self, lines: list[tuple[Feature, str]], counts: Counter[str]) -> Board:
        types, sides = dict(self._board.hexside_types), dict(self._board.hexsides)
        for line, name in lines:
            pairs = [pair for part in line.parts for pair in self._sides_along(part)]
            counts["hexsides" if pairs else "small"] += 1
            if pairs and name not in types:
                types[name] = hexsides.STANDARD_HEXSIDES[name]
            for pair in pairs:
                if name not in (*sides.get(pair, ()), *sides.get(pair[::-1], ())):
                    sides[pair] = (*sides.get(pair, ()), name)
        return replace(self._board, hexside_types=types, hexsides=sides)

    def _sides_along(self, line: shapely.Geometry) -> list[hexsides.Pair]:
        """Return the unbroken chain of hexsides that is nearest to a line."""
        grid, chain = self._grid, list[hexsides.Pair]()
        points = shapely.get_coordinates(shapely.segmentize(line, _STRIDE)).tolist()
        for start, end in pairwise(hexsides.nearest_corner(grid, point) for point in points):
            for pair in hexsides.pairs_between(grid, start, end):
                if chain[-1:] == [pair[::-1]]:  # There and back would leave a stub.
                    chain.pop()
                else:
                    chain.append(pair)
        return [pair for pair in chain if pair[0] in grid and pair[1] in grid]

    def _straightened(self, walk: list[Cell], junctions: set[Cell]) -> list[Cell]:
        """Drop the cells whose corner a line only clips, unless another road ends there."""
        kept: list[Cell] = []
        for cell in walk:
            clipped = len(kept) > 1 and self._grid.distance(kept[-2], cell) <= 1
            if clipped and kept[-1] not in junctions:
                kept.pop()
            if kept[-1:] != [cell]:
                kept.append(cell)
        return kept

    def _covered(self, part: shapely.Geometry) -> list[Cell]:
        grid = self._grid
        if not isinstance(part, shapely.Polygon):
            return [cell for cell in self._cells_along(part) if cell in grid]
        columns, rows = grid.span(part.bounds)
        cells = [(column, row) for column in columns for row in rows if (column, row) in grid]
        x, y = np.reshape([grid.centre(cell) for cell in cells], (-1, 2)).T
        shapely.prepare(part)
        return list(compress(cells, np.asarray(shapely.intersects_xy(part, x, y))))

    def _terrain(
        self, painted: list[tuple[Feature, str]], counts: Counter[str]
    ) -> tuple[dict[str, Terrain], dict[Cell, str]]:
        types, terrain = dict(self._board.terrain_types), dict[Cell, str]()
        # The largest first, so that a pond shows in its forest.
        for feature, name in sorted(painted, key=lambda pair: -shapely.area(pair[0].parts).sum()):
            cells = [cell for part in feature.parts for cell in self._covered(part)]
            counts["terrain" if cells else "small"] += 1
            if cells and name not in types:
                colour = _NEW_COLOURS[len(types) % len(_NEW_COLOURS)]
                types[name] = STANDARD_TERRAIN.get(name, Terrain(colour))
            terrain.update(dict.fromkeys(cells, name))
        return types, terrain

    def _names(self, places: list[Feature], counts: Counter[str]) -> dict[int, Note]:
        grid, notes = self._grid, dict(self._board.notes)
        # The GM's own notes do not count: a missing name would give one away.
        taken = {grid.cell_at(n.points[0]) for n in notes.values() if n.text and not n.gm_only}
        key = max(notes, default=0)
        for place in places:
            x, y = shapely.get_coordinates(place.parts[0])[0].round(4).tolist()
            if not place.name:
                counts["nameless"] += 1
            elif grid.cell_at((x, y)) in taken or counts["names"] >= MAX_NAMES:
                counts["crowded"] += 1
            else:
                counts["names"] += 1
                taken.add(grid.cell_at((x, y)))
                notes[key + counts["names"]] = Note(((x, y),), place.name, "#ffffff")
        return notes
