"""Reads GeoJSON into plain lines, polygons and points, in longitude and latitude."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import shapely

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, limits
from hexwright_engine.files.geo import gdal
from hexwright_engine.text import _, valid_unicode

MAX_FEATURES = 200_000

Shape = Literal["line", "polygon", "point"]
_SHAPES: dict[str, Shape] = {"linestring": "line", "polygon": "polygon", "point": "point"}
_NAME_KEYS = ("name", "title", "label", "name:en", "name_en", "nom", "nombre", "название")
_CATEGORY_KEYS = (
    "terrain", "waterway", "railway", "highway", "natural", "landuse", "landcover", "leisure",
    "building", "boundary", "barrier", "power", "place", "fclass", "featurecla", "class",
    "category", "kind", "type", "group", "folder",
)  # fmt: skip
_AZGAAR_BIOMES = (
    "marine", "hot desert", "cold desert", "savanna", "grassland", "tropical seasonal forest",
    "temperate deciduous forest", "tropical rainforest", "temperate rainforest", "taiga", "tundra",
    "glacier", "wetland",
)  # fmt: skip
"""The biomes that Azgaar's Fantasy Map Generator gives by number."""
_BETWEEN = re.compile(r"[\s\x1e\x1a]*")


class Feature(NamedTuple):
    """A feature's geometries of one shape, with its name and category."""

    shape: Shape
    parts: list[shapely.Geometry]
    name: str
    category: str
    """What its properties say that it is, like "natural: wood"; empty if they do not say."""


class FeatureCollection(NamedTuple):
    """The features of one file, and messages about any that were left out."""

    title: str
    features: list[Feature]
    messages: list[str]


def read(path: Path) -> FeatureCollection:
    """Return the features of a GeoJSON file, or raise FileError."""
    try:
        text = disk.decode_text(disk.read_bytes(path, max_bytes=limits.MAX_TEXT_BYTES), path)
        documents = list(_documents(text, path))
        return collect_features(documents, valid_unicode(path.stem))
    except RecursionError:
        raise FileError(_("It is nested too deeply to be GeoJSON.")).at(path) from None
    except FileError as error:
        raise error.at(path) from None


def _documents(text: str, path: Path) -> Iterator[Any]:
    """Yield each JSON document in the text: there are several if each line holds a feature."""
    decoder, at = json.JSONDecoder(strict=False, parse_int=float), 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise FileError(_describe_syntax_error(error)).at(path, error.lineno) from None
        yield from document if isinstance(document, list) else [document]


def _describe_syntax_error(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        message = _("The file ends too soon, as if cut off: {cause}.")
        return message.format(cause=error.msg.removesuffix(" starting at"))
    if rest.startswith("```"):
        return _("Delete the lines of backticks around the GeoJSON.")
    if rest.startswith(("//", "/*", "#")):
        return _("JSON cannot hold comments. Delete this one.")
    if re.match(r",\s*[]}]", before[-1:] + rest[:200]) or "trailing comma" in error.msg:
        return _("Delete the comma before the closing bracket.")
    return _("This is not valid JSON: {cause}.").format(cause=error.msg)


def _lowercase_keys(value: Any) -> dict[str, Any]:
    items = value.items() if isinstance(value, dict) else ()
    return {key.strip().lower(): item for key, item in items}


def collect_features(documents: list[Any], title: str) -> FeatureCollection:
    """Return the features of parsed GeoJSON documents, or raise FileError."""
    features: list[Feature] = []
    skipped: dict[str, list[int]] = {"empty": [], "damaged": []}
    number = 0
    for document in map(_lowercase_keys, documents):
        kind = str(document.get("type", "")).lower()
        if kind == "topology":
            raise FileError(_("This is TopoJSON. Save it as GeoJSON."))
        if not document.keys() & {"features", "geometry", "geometries", "coordinates"}:
            raise FileError(_("This is JSON, but not GeoJSON: it has no features."))
        entries = document.get("features", [document])
        entries = entries if isinstance(entries, list) else [entries]
        if number + len(entries) > MAX_FEATURES:
            raise FileError(_("It has over {most} features.").format(most=MAX_FEATURES))
        parsed = []
        for entry in map(_lowercase_keys, entries):
            number += 1
            try:
                own = list(_feature(entry))
            except (ValueError, TypeError, LookupError, shapely.errors.ShapelyError):
                skipped["damaged"].append(number)
            else:
                parsed += own
                skipped["empty"] += [] if own else [number]
        features += _in_degrees(parsed, _lowercase_keys(document.get("crs")))
    messages = {
        "empty": _("Left out, with no geometry: {count} (the first is feature {number})."),
        "damaged": _("Left out, with damaged geometry: {count} (the first is feature {number})."),
    }
    notices = [messages[k].format(count=len(v), number=v[0]) for k, v in skipped.items() if v]
    if not features:
        raise FileError(" ".join([_("It has no lines, polygons or points."), *notices]))
    return FeatureCollection(title, features, notices)


def _clean_text(value: Any) -> str:
    """Return a property's value as one short line of text."""
    if isinstance(value, float):
        return f"{value:.12g}"
    text = valid_unicode(value) if isinstance(value, str) else ""
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # A terminal's colours.
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())[:80]


def _category(tags: dict[str, Any]) -> str:
    biome = _clean_text(tags.get("biome"))
    if biome and "terrain" not in tags:
        # In Azgaar's cells, "type" is the landmass or the sea that the cell belongs to.
        if "height" in tags and biome in map(str, range(len(_AZGAAR_BIOMES))):
            biome = _AZGAAR_BIOMES[int(biome)]
        return f"biome: {biome}"
    words = ((key, _clean_text(tags.get(key))) for key in _CATEGORY_KEYS)
    key, word = next(((key, word) for key, word in words if word), ("", ""))
    if "discharge" in tags and key in ("", "type"):  # Whatever it is called, it carries water.
        return f"waterway: {word or 'river'}"
    return word and f"{key}: {word}"


def _feature(entry: dict[str, Any]) -> Iterator[Feature]:
    tags = _lowercase_keys(entry.get("properties"))
    tags = {**_lowercase_keys(tags.get("tags")), **tags}
    name = next(filter(None, (_clean_text(tags.get(key)) for key in _NAME_KEYS)), "")
    category = _category(tags)
    parts = list(_parts(entry.get("geometry", entry)))
    for shape in dict.fromkeys(shape for shape, _part in parts):
        yield Feature(shape, [part for each, part in parts if each == shape], name, category)


def _parts(value: Any) -> Iterator[tuple[Shape, shapely.Geometry]]:
    if value and not isinstance(value, dict):
        raise TypeError
    geometry = _lowercase_keys(value)
    for member in geometry.get("geometries") or ():
        yield from _parts(member)
    if not (coordinates := geometry.get("coordinates")):
        return
    kind = str(geometry["type"]).strip().lower()
    shape = _SHAPES[kind.removeprefix("multi")]
    for part in filter(None, coordinates if kind.startswith("multi") else [coordinates]):
        if shape == "point":
            yield shape, shapely.Point(_positions([part])[0])
        elif shape == "line":
            yield shape, shapely.LineString(_positions(part))
        else:
            shell, *holes = map(_positions, part)
            yield shape, shapely.Polygon(shell, holes)


def _positions(positions: Any) -> Any:
    if not all(isinstance(position, list) for position in positions):
        raise TypeError
    points = np.array([position[:2] for position in positions], float)
    if points.shape[1:] != (2,) or not np.isfinite(points).all():
        raise ValueError
    return points


def _in_degrees(features: list[Feature], crs: dict[str, Any]) -> list[Feature]:
    """Reproject features to degrees. Files from before 2016 or from QGIS may use another system."""
    about = _lowercase_keys(crs.get("properties"))
    name = _clean_text(about.get("name")) or _clean_text(about.get("href"))
    name = name or (f"EPSG:{_clean_text(about['code'])}" if "code" in about else "")
    parts = np.array([part for feature in features for part in feature.parts], object)
    if name and not re.search(r"(CRS:?84|\b4326|\b4979)$", name, re.IGNORECASE):
        source, target = gdal.parse_crs(name), gdal.wgs84()
        parts = shapely.transform(parts, lambda points: gdal.reproject(points, source, target))
    points = shapely.get_coordinates(parts)
    if len(wrong := points[~(np.abs(points) <= (360, 90.001)).all(1)]):
        message = _(
            "{x}, {y} is not a longitude and a latitude, in that order. Save the file in WGS 84 "
            "(EPSG:4326)."
        )
        raise FileError(message.format(x=f"{wrong[0][0]:.10g}", y=f"{wrong[0][1]:.10g}"))
    moved = iter(parts)
    return [each._replace(parts=[next(moved) for _part in each.parts]) for each in features]
