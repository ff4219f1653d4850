"""Draws an SVG file. It is given to the library as bytes, so no link in it can be followed."""

import gzip
import io
import re
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element

from hexwright_engine.errors import FileError
from hexwright_engine.files import images, limits, xml_tree
from hexwright_engine.files.conversion import picture
from hexwright_engine.text import _

_LEAST_LONG_SIDE = 3000
"""The pixels to which a smaller drawing is enlarged, so that it stays sharp when zoomed."""
_DRAWN_LINKS = ("image", "use", "feImage", "include")
_STYLE_LINK = re.compile(r"""@import|url\(\s*+["']?+(?!#|data:)""")


def convert(data: bytes, path: Path) -> picture.ConvertedPicture:
    """Return an SVG or SVGZ file drawn on white."""
    data = _unpacked(data) if data.startswith(b"\x1f\x8b") else data
    root = xml_tree.parse(data, path)
    if root.tag != "svg":
        raise FileError(_("This is XML, but not an SVG drawing."))
    _refuse_links(root)
    remarks: tuple[str, ...] = ()
    if any(_STYLE_LINK.search(style.text or "") for style in root.iter("style")):
        remarks = (_("It links to fonts or styles elsewhere, and is drawn without them."),)
    data, load = xml_tree.without_declaration(data, path), images.vips().Image.svgload_buffer
    with images.reporting_damage():
        # Without `unlimited`, an embedded scan of over 10 MB would be refused.
        natural = load(data, unlimited=True)
        width, height = natural.width, natural.height
        wanted = max(1, _LEAST_LONG_SIDE / max(width, height))
        scale = min(wanted, picture.scale_within_limit(width, height))
        drawn = load(data, unlimited=True, scale=scale).flatten(background=255)
    names = (f".//metadata//{role}//title" for role in ("creator", "rights"))
    credit = picture.clean_credit(*(root.findtext(name, "") for name in names))
    return picture.ConvertedPicture(picture.encode(drawn), credit, remarks)


def _unpacked(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_TEXT_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise FileError(_("The file is cut off or damaged.")) from None


def _refuse_links(root: Element) -> None:
    """Raise FileError if a part of the drawing is in another file, and so would be missing."""
    for element in root.iter():
        link = element.get("href", "").strip()
        if element.tag in _DRAWN_LINKS and link and not link.startswith(("#", "data:")):
            message = _(
                "It links to “{name}”, and links are not followed. Save it with its images "
                "embedded, or export it as a PNG."
            )
            raise FileError(message.format(name=link[:80]))
