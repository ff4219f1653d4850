"""Names the map and image formats that are known and not read, with what to do instead."""

import re
from pathlib import Path

from hexwright_engine.errors import FileError
from hexwright_engine.text import N_, _

START_BYTES = 512
"""How much of a file's start tells its format."""

_EXPORT_IMAGE = N_(
    "This is a file of {program}. Export the map from there as a PNG, and open that."
)
_BY_CONTENT = {
    rb"....ftyp(?!.{0,40}avi[fs])(hei[cxms]|hev[cx]|m[is]f1)": N_(
        "This is a HEIC photo, which Hexwright cannot read. Export it as a JPEG from your photo "
        "program. On an iPhone, Settings → Camera → Formats → Most Compatible takes JPEGs."
    ),
    rb"[0-9.]{3,12}\|[^|]*azgaar": N_(
        "This is a map from Azgaar's Fantasy Map Generator. There, choose Export, and save a PNG "
        "or an SVG. Its cells, rivers and routes can be exported as GeoJSON."
    ),
    rb"\xff\x0a|....JXL |....jP  ": N_(
        "This is a JPEG XL or JPEG 2000 image, which Hexwright cannot read. Save it as a PNG or "
        "a TIFF in an image editor."
    ),
}
_WORLDOGRAPHER = N_(
    "This is a map from Worldographer or Hexographer. There, choose File → Export as Image, and "
    "open the PNG."
)
_PROGRAMS = {
    ".psd": "Photoshop",
    ".xcf": "GIMP",
    ".kra": "Krita",
    ".wonderdraft_map": "Wonderdraft",
    ".dungeondraft_map": "Dungeondraft",
    ".fcw": "Campaign Cartographer",
    ".rpmap": "MapTool",
    ".gbx": "CyberBoard",
}


def refuse_if_known(start: bytes, path: Path) -> None:
    """Raise FileError if a file that starts like this is in a known format that is not read."""
    suffix = path.suffix.lower()
    for pattern, message in _BY_CONTENT.items():
        if re.match(pattern, start[:START_BYTES], re.DOTALL):
            raise FileError(_(message)).at(path)
    if suffix in (".wxx", ".hxm"):
        raise FileError(_(_WORLDOGRAPHER)).at(path)
    if suffix in _PROGRAMS:
        raise FileError(_(_EXPORT_IMAGE).format(program=_PROGRAMS[suffix])).at(path)
