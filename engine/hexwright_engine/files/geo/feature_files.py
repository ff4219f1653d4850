"""Reads the features of a GeoJSON, KML or KMZ file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from hexwright_engine.errors import FileError
from hexwright_engine.files.geo import geojson, kml_file
from hexwright_engine.files.geo.kml_file import KmlFile, positions
from hexwright_engine.text import _, valid_unicode


def read(path: Path) -> geojson.FeatureCollection:
    """Return a file's features, or raise FileError."""
    if path.suffix.lower() not in kml_file.SUFFIXES:
        return geojson.read(path)
    try:
        file = KmlFile(path)
        features = [each for root in file.documents.values() for each in _placemarks(root, "")]
        if not features and file.find_all("NetworkLink") and not file.find_all("GroundOverlay"):
            message = _(
                "It only links to a map on the network, which is not fetched. Export it again "
                "with its data, not as a network link."
            )
            raise FileError(message)
        return geojson.collect_features([{"features": features}], valid_unicode(path.stem))
    except RecursionError:
        raise FileError(_("Its elements are nested too deeply.")).at(path) from None
    except FileError as error:
        raise error.at(path) from None


def _placemarks(parent: Element, folder: str) -> Iterator[dict[str, Any]]:
    """Yield the placemarks as GeoJSON features. A folder's name tells what its features are."""
    for element in parent:
        if element.tag == "Placemark":
            tags = {each.get("name", ""): each.text for each in element.iter("SimpleData")}
            tags |= {each.get("name", ""): each.findtext("value") for each in element.iter("Data")}
            tags |= {"folder": folder, "name": element.findtext("name") or tags.get("name")}
            yield {"properties": tags, "geometry": {"geometries": list(_geometries(element))}}
        else:
            name = element.findtext("name") if element.tag == "Folder" else None
            yield from _placemarks(element, name or folder)


def _geometries(parent: Element) -> Iterator[dict[str, Any]]:
    for element in parent:
        points = positions(element.findtext("coordinates"))
        if element.tag in ("MultiGeometry", "MultiTrack"):
            yield from _geometries(element)
        elif element.tag == "Point" and points:
            yield {"type": "Point", "coordinates": points[0]}
        elif element.tag in ("LineString", "LinearRing"):
            yield {"type": "LineString", "coordinates": points}
        elif element.tag == "Track":
            points = [(each.text or "").split() for each in element.iter("coord")]
            yield {"type": "LineString", "coordinates": points}
        elif element.tag == "Polygon":
            sides = ("outerBoundaryIs", "innerBoundaryIs")
            rings = (ring for side in sides for ring in element.iterfind(f"{side}//coordinates"))
            yield {"type": "Polygon", "coordinates": [positions(ring.text) for ring in rings]}
