"""Makes one picture of the ground overlays in a KML or KMZ file."""

import math
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from hexwright_engine.errors import FileError
from hexwright_engine.files import image_decoding, images
from hexwright_engine.files.conversion import picture
from hexwright_engine.files.geo.kml_file import KmlFile, positions
from hexwright_engine.files.geo.placement import Placement
from hexwright_engine.files.images import VipsImage
from hexwright_engine.text import _

MAX_OVERLAYS = 5000
_MAX_ENLARGEMENT = 16
"""The most pixels in a joined picture for each in its parts, however fine a small inset is."""
_CORNERS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
"""An image's corners in KML's order: anticlockwise from the bottom left."""


class _Overlay(NamedTuple):
    data: bytes
    size: tuple[int, int]
    matrix: Any
    """The 3 × 2 matrix from (x, y, 1), in pixels, to longitude and latitude."""
    order: float
    error: float
    """How far the matrix puts a corner from where the file does, in pixels."""

    @property
    def pixel_area(self) -> float:
        return float(abs(np.linalg.det(self.matrix[:2])))

    def corners(self) -> Any:
        return (_CORNERS * self.size) @ self.matrix[:2] + self.matrix[2]


def convert(file: KmlFile) -> picture.ConvertedPicture:
    """Return a file's overlays as one picture with its place."""
    found = file.find_all("GroundOverlay")
    if not found:
        message = _(
            "It holds no picture. Make a map of the place first, and then add this file's "
            "features to it."
        )
        raise FileError(message)
    if len(found) > MAX_OVERLAYS:
        raise FileError(_("It has over {most} pictures.").format(most=MAX_OVERLAYS))
    shown = [each for each in found if each[1].findtext("visibility", "").strip() != "0"] or found
    overlays = [_overlay(file, document, element) for document, element in shown]
    remarks = []
    if count := len(found) - len(shown):
        remarks.append(_("Left out, pictures that are switched off: {count}.").format(count=count))
    if (error := max(overlay.error for overlay in overlays)) > 2:
        message = _("Its corners are pulled out of shape, so places may be {count} pixels off.")
        remarks.append(message.format(count=round(error)))
    if count := len(file.find_all("Placemark")):
        message = _("It also has placemarks ({count}), which can be added to the map as features.")
        remarks.append(message.format(count=count))
    with images.reporting_damage():
        if len(overlays) == 1:
            image, matrix = _decode(overlays[0].data), overlays[0].matrix
        else:
            image, matrix = _joined(overlays)
    authors = (author.findtext("name", "") for _name, author in file.find_all("author"))
    placement = Placement(tuple(map(tuple, matrix.tolist())), "EPSG:4326")
    return picture.ConvertedPicture(
        picture.encode(image), picture.clean_credit(*authors), tuple(remarks), placement
    )


def _decode(data: bytes) -> VipsImage:
    image = image_decoding.open_header(data)
    return image_decoding.to_upright_rgba(image, image_decoding.detect_format(data))


def _overlay(file: KmlFile, document: str, element: Element) -> _Overlay:
    data = file.linked_file(document, element.findtext("Icon/href", "").strip())
    header = image_decoding.open_header(data).autorot()
    size = header.width, header.height
    if picture.scale_within_limit(*size) < 0.5:
        raise FileError(_("One of its pictures is too large to unpack."))
    try:
        corners, order = _corners(element), float(element.findtext("drawOrder") or 0)
        if corners.shape != (4, 2) or not (np.abs(corners) <= (720, 91)).all():
            raise ValueError
        pixels = np.insert(_CORNERS * size, 2, 1, axis=1)
        matrix = np.linalg.lstsq(pixels, corners)[0]
        if abs(np.linalg.det(matrix[:2])) < 1e-22:
            raise ValueError
    except ValueError:
        message = _("The picture “{name}” does not say where it lies.")
        raise FileError(message.format(name=element.findtext("name", "")[:80])) from None
    error = np.abs((pixels @ matrix - corners) @ np.linalg.inv(matrix[:2])).max()
    return _Overlay(data, size, matrix, order, float(error))


def _corners(overlay: Element) -> Any:
    """Return the longitudes and latitudes of an overlay's corners, or raise ValueError."""
    if quad := overlay.findtext("LatLonQuad/coordinates"):
        corners = np.array([position[:2] for position in positions(quad)[:4]], float).reshape(4, 2)
        corners[:, 0] = np.unwrap(corners[:, 0], period=360)
        return corners
    west, south, east, north = (
        float(overlay.findtext(f"LatLonBox/{side}", ""))
        for side in ("west", "south", "east", "north")
    )
    east += 360 if east < west else 0  # It lies across the date line.
    middle = np.array([west + east, south + north]) / 2
    # It is turned anticlockwise on the ground, where a degree of longitude is shorter.
    angle = math.radians(float(overlay.findtext("LatLonBox/rotation") or 0))
    cos, sin, ground = math.cos(angle), math.sin(angle), (math.cos(math.radians(middle[1])), 1)
    box = np.array([(west, south), (east, south), (east, north), (west, north)]) - middle
    return (box * ground) @ np.array([(cos, sin), (-sin, cos)]) / ground + middle


def _joined(overlays: list[_Overlay]) -> tuple[VipsImage, Any]:
    """Return overlays drawn north up at the finest one's scale, and that picture's matrix."""
    corners = np.concatenate([overlay.corners() for overlay in overlays])
    (west, south), (east, north) = corners.min(0), corners.max(0)
    finest = min(overlays, key=lambda overlay: overlay.pixel_area)
    span = np.array([east - west, north - south])
    # Pixels that are square on the ground need not be drawn a second time.
    ground = math.cos(math.radians(min(89, abs(south + north) / 2)))
    pixel_count = sum(math.prod(overlay.size) for overlay in overlays)
    pixel_area = max(finest.pixel_area, span.prod() / (_MAX_ENLARGEMENT * pixel_count))
    size = span * (ground, 1) / math.sqrt(pixel_area * ground)
    size = np.maximum(1, (size * min(1, picture.scale_within_limit(*size))).round()).astype(int)
    step, origin = span / size * (1, -1), np.array([west, north])
    pixels = np.zeros((size[1], size[0], 4), np.uint8)
    for overlay in sorted(overlays, key=lambda overlay: (overlay.order, -overlay.pixel_area)):
        box = (overlay.corners() - origin) / step
        (left, top), (right, bottom) = (
            box.min(0).round().astype(int),
            box.max(0).round().astype(int),
        )
        if right > left and bottom > top:
            area = pixels[top:bottom, left:right]
            corner = (overlay.matrix[2] - origin) / step - (left, top)
            part = _warped(overlay, overlay.matrix[:2] / step, corner, area.shape)
            below = images.vips().Image.new_from_array(area, interpretation="srgb")
            area[:] = below.composite2(part, "over").numpy().reshape(area.shape)
    return images.vips().Image.new_from_array(pixels), np.vstack([np.diag(step), origin])


def _warped(overlay: _Overlay, linear: Any, corner: Any, shape: tuple[int, ...]) -> VipsImage:
    """Return an overlay as it lies in an area of this shape."""
    image, (height, width) = _decode(overlay.data), shape[:2]
    (a, c), (b, d) = linear.tolist()
    if max(abs(b) * image.height, abs(c) * image.width) < 0.5 and min(a, d) > 0:
        # An upright tile fills its box exactly, so that no seam shows.
        return image.thumbnail_image(width, height=height, size="force")
    x, y = corner.tolist()
    return image.affine([a, b, c, d], odx=x, ody=y, oarea=[0, 0, width, height])
