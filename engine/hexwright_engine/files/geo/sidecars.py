"""Reads the small files beside an image that say where it lies: world file, .prj and .aux.xml."""

import html
import math
import re
import struct
from mmap import ACCESS_READ, mmap
from pathlib import Path

from hexwright_engine.board.grid import Affine
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, images
from hexwright_engine.text import _

MAX_SIDECAR_BYTES = 4_000_000
_GEOREFERENCE_TAGS = {33550, 33922, 34264}
"""GeoTIFF's pixel scale, tie points and transformation."""


def _find_beside(image: Path, *names: str) -> Path | None:
    """Find a file beside an image, in any letter case. A link out of the folder is not followed."""
    try:
        files = {file.name.lower(): file for file in sorted(image.parent.iterdir())}
    except OSError:
        return None
    folders = image.parent.resolve(), image.resolve().parent
    candidates = (files[name.lower()] for name in names if name.lower() in files)
    return next((f for f in candidates if f.is_file() and f.resolve().parent in folders), None)


def _text(path: Path) -> str:
    return disk.decode_text(disk.read_bytes(path, max_bytes=MAX_SIDECAR_BYTES), path)


def find_world_file(image: Path) -> Path | None:
    """Return the path of an image's world file, or None."""
    kind = image.suffix[1:]
    suffixes = f"{kind[:1]}{kind[-1:]}w", f"{kind}w", "wld", f"{kind}.wld"
    return _find_beside(image, *(f"{image.stem}.{suffix}" for suffix in suffixes))


def read_world_file(path: Path) -> Affine:
    """Return the transform from pixels, counted from the image's corner, to world coordinates."""
    numbers = []
    for line, text in enumerate(_text(path).replace("\x1a", "").split("\n"), 1):
        for word in text.split():
            # Programs write these files with no thousands separator, some with a decimal comma.
            try:
                number = float(word.replace(",", ".").replace("−", "-"))
            except ValueError:
                number = math.nan
            if not math.isfinite(number):
                message = _("“{word}” is not a number. A world file is six numbers, one to a line.")
                raise FileError(message.format(word=word[:30])).at(path, line)
            numbers.append(number)
    if len(numbers) != 6:
        message = _("A world file is six numbers, one to a line. This one has {count}.")
        raise FileError(message.format(count=len(numbers))).at(path)
    xx, xy, yx, yy, x, y = numbers
    if xx * yy == xy * yx:
        raise FileError(_("It gives the pixels no size.")).at(path)
    # The file places the first pixel's centre.
    return Affine(xx, xy, yx, yy, x - (xx + yx) / 2, y - (xy + yy) / 2)


def read_aux_placement(image: Path) -> list[tuple[float, ...]]:
    """Return (pixel x, pixel y, x, y) for the points that an image's .aux.xml ties down, if any."""
    aux = _find_beside(image, f"{image.name}.aux.xml")
    if aux is None:
        return []
    text = _text(aux)
    points: list[tuple[float, ...]]
    try:
        if match := re.search(r"<GeoTransform>([^<]+)<", text):
            x, xx, yx, y, xy, yy = map(float, match[1].split(","))
            points = [(0, 0, x, y), (1, 0, x + xx, y + xy), (0, 1, x + yx, y + yy)]
        else:
            tags = re.findall(r"<GCP\s[^<>]*>", text)
            gcps = (dict(re.findall(r"\b(\w{1,9})=[\"']([^\"']*)", tag)) for tag in tags)
            points = [
                (float(gcp["Pixel"]), float(gcp["Line"]), float(gcp["X"]), float(gcp["Y"]))
                for gcp in gcps
            ]
        if not all(math.isfinite(number) for point in points for number in point):
            raise ValueError
    except (ValueError, KeyError):
        raise FileError(_("The numbers that place the image are damaged.")).at(aux) from None
    return points


def _has_aux_placement(image: Path) -> bool:
    try:
        return len(read_aux_placement(image)) >= 3
    except FileError:
        return True  # Reading it as a raster will say what is wrong.


def read_coordinate_system(image: Path) -> tuple[str, Path] | None:
    """Return the text of an image's coordinate system and the sidecar that holds it, or None."""
    if prj := _find_beside(image, f"{image.stem}.prj", f"{image.name}.prj"):
        return _text(prj), prj
    aux = _find_beside(image, f"{image.name}.aux.xml")
    pattern = r'<(?:SRS|WKT)\b[^<>]*>([^<]+)<|<GCPList\s[^<>]*?Projection="([^"]+)"'
    if aux and (match := re.search(pattern, _text(aux))):
        return html.unescape(match[1] or match[2]), aux
    return None


def is_georeferenced(path: Path) -> bool:
    """Return whether an image claims a place on the Earth, without GDAL or reading it all."""
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
            kind = images.detect_format(data[:16])
            tagged = kind == "tif" and not _GEOREFERENCE_TAGS.isdisjoint(_tiff_tags(data))
    except (OSError, ValueError):
        return False  # Reading it as an image will say what is wrong.
    return tagged or bool(kind and (find_world_file(path) or _has_aux_placement(path)))


def _tiff_tags(data: mmap) -> list[int]:
    """Return the numbers of the tags in a TIFF's or a BigTIFF's first directory."""
    order, big = "<" if data[:2] == b"II" else ">", b"+" in data[2:4]
    offset, counter, at, entry = ("Q", "Q", 8, 20) if big else ("I", "H", 4, 12)
    try:
        (start,) = struct.unpack_from(order + offset, data, at)
        (count,) = struct.unpack_from(order + counter, data, start)
        first = start + struct.calcsize(counter)
        offsets = range(first, first + min(count, 1000) * entry, entry)
        return [struct.unpack_from(order + "H", data, position)[0] for position in offsets]
    except (struct.error, OverflowError):
        return []
