"""Export of a view as SVG. Qt draws it, and its wasteful markup and outlined text are replaced."""

import base64
import re
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QRect, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgGenerator

from hexwright import language
from hexwright.export import picture, vector_painting
from hexwright.export.picture import PictureLayout
from hexwright.export.picture_settings import PictureSettings
from hexwright.render import fonts
from hexwright.render.image_cache import ImageCache
from hexwright.render.object_layers import boxes_overlap
from hexwright.render.render_model import text_box
from hexwright.render.strokes import contrast_colour
from hexwright_engine.files import disk, images
from hexwright_engine.model.state import State

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_HREF = f"{{{_XLINK}}}href"
_FONTS = "Roboto, Arial, Helvetica, sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MAX_PNG_URI_LENGTH = 200_000
_MAX_CELLS_WITH_GRID = 40_000
"""The most cells for which the grid is drawn however small, since the reader can zoom in."""
_GRID_DETAIL_CELL_SIZE = 34


def render(
    view: State, image_cache: ImageCache, settings: PictureSettings, cell_mm: float | None = None
) -> bytes:
    """Return the SVG file's bytes.

    `cell_mm` gives the drawing a size on paper; without it, it is `settings.width` pixels wide.
    """
    layout = picture.lay_out(_with_blank_notes(view), image_cache, settings)
    root = ElementTree.fromstring(_NOT_XML.sub("", _paint_svg(layout)))
    for element in list(root):
        if element.tag in (_tag("title"), _tag("desc")):
            root.remove(element)
    title = Element(_tag("title"))
    title.text = _NOT_XML.sub("", view.title)
    root.insert(0, title)
    scale, unit = (cell_mm / layout.frame.cell_size, "mm") if cell_mm else (1, "")
    root.set("width", f"{settings.width * scale:g}{unit}")
    root.set("height", f"{layout.height * scale:g}{unit}")
    _remove_redundant_markup(root)
    _share_images(root)
    if layout.model.shows("notes"):
        _write_notes(root, view, layout)
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", _XLINK)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def save(
    view: State,
    image_cache: ImageCache,
    settings: PictureSettings,
    path: Path,
    *,
    cell_mm: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> None:
    """Write the view as an SVG file."""
    data = render(view, image_cache, settings, cell_mm)
    if progress:
        progress(1)  # The last chance to cancel, before a file is replaced.
    disk.write_bytes(path, data)


def _tag(name: str) -> str:
    return f"{{{_SVG}}}{name}"


def _with_blank_notes(view: State) -> State:
    """Return the view with its notes' text replaced by spaces of the same width.

    The renderer would outline the letters. The spaces keep the room for real text.
    """
    space = fonts.width(" ", bold=True)

    def blank(text: str) -> str:
        widths = (fonts.width(line, bold=True) for line in text.split("\n"))
        return "\n".join(" " * round(width / space) for width in widths)

    notes = {key: replace(note, text=blank(note.text)) for key, note in view.board.notes.items()}
    return replace(view, board=replace(view.board, notes=notes))


@language.report_language()
def _paint_svg(layout: PictureLayout) -> str:
    buffer, bounds = QBuffer(), QRect(0, 0, layout.settings.width, layout.height)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # SVG Tiny has no clipping.
    generator.setOutputDevice(buffer)
    generator.setSize(bounds.size())
    generator.setViewBox(bounds)
    model = layout.model
    grid, cell = model.board.grid, layout.frame.cell_size
    detail_cell_size = (
        max(cell, _GRID_DETAIL_CELL_SIZE)
        if grid.columns * grid.rows <= _MAX_CELLS_WITH_GRID
        else cell
    )
    painter = QPainter(generator)
    try:
        painter.fillRect(bounds, QColor(picture.BACKGROUND))
        labels = layout.label_size
        vector_painting.paint_map(
            painter,
            model,
            layout.frame,
            QRectF(layout.map_rect),
            detail_cell_size=detail_cell_size,
            label_size=labels,
        )
        picture.draw_margins(painter, layout)
    finally:
        painter.end()
    return bytes(buffer.data().data()).decode()


def _remove_redundant_markup(root: Element) -> None:
    """Remove empty groups and unused fonts. Qt writes both at each change of pen."""
    for parent in reversed(list(root.iter())):
        parent[:] = [child for child in parent if child.tag != _tag("g") or len(child)]
        for name in [name for name in parent.attrib if name.startswith("font-")]:
            if parent.tag != _tag("text"):
                del parent.attrib[name]
            elif name == "font-family":
                parent.set(name, _FONTS)


def _share_images(root: Element) -> None:
    """Store each distinct image once. Qt embeds a terrain's sign again for every cell."""
    shared = Element(_tag("defs"))
    names: dict[tuple[str, str, str], str] = {}
    for image in list(root.iter(_tag("image"))):
        key = data, width, height = (
            image.attrib[_HREF],
            image.attrib["width"],
            image.attrib["height"],
        )
        if key not in names:
            names[key] = f"image{len(names)}"
            size = {"width": width, "height": height, "preserveAspectRatio": "none"}
            SubElement(
                shared, _tag("image"), {"id": names[key], **size, _HREF: _compress_data_uri(data)}
            )
        image.tag = _tag("use")
        image.attrib = {"x": image.attrib["x"], "y": image.attrib["y"], _HREF: f"#{names[key]}"}
    root.insert(1, shared)


def _compress_data_uri(uri: str) -> str:
    """Return a large opaque image as a JPEG if that is smaller. Qt embeds photographs as PNG."""
    if len(uri) > _MAX_PNG_URI_LENGTH:
        image = images.decode(base64.b64decode(uri.partition(",")[2]))
        if image[3].min() == 255:
            data = image[:3].jpegsave_buffer(Q=88, keep="none")
            return min(uri, f"data:image/jpeg;base64,{base64.b64encode(data).decode()}", key=len)
    return uri


def _write_notes(root: Element, view: State, layout: PictureLayout) -> None:
    """Add the map's notes as real text."""
    clip = SubElement(SubElement(root, _tag("defs")), _tag("clipPath"), id="map")
    area = (
        layout.map_rect.x(),
        layout.map_rect.y(),
        layout.map_rect.width(),
        layout.map_rect.height(),
    )
    SubElement(
        clip, _tag("rect"), dict(zip(("x", "y", "width", "height"), map(str, area), strict=True))
    )
    style = {"font-family": _FONTS, "font-weight": "700", "text-anchor": "middle"}
    group = SubElement(root, _tag("g"), {**style, "clip-path": "url(#map)"})
    for _key, note in sorted(view.board.notes.items()):
        if not note.text or not boxes_overlap(text_box(note), layout.model.label_bounds):
            continue
        (x, y), size = layout.frame.xy(note.points[0]), note.size * layout.frame.cell_size
        halo = {
            "stroke": contrast_colour(note.colour),
            "stroke-opacity": "0.85",
            "stroke-width": f"{size * 0.22:g}",
            "stroke-linejoin": "round",
            "aria-hidden": "true",
        }
        lines = _NOT_XML.sub("", note.text).split("\n")
        for paint in (halo, {}):  # Twice, as not every reader knows `paint-order`.
            for index, line in enumerate(lines):
                baseline = y + size * (1.2 * (index - (len(lines) - 1) / 2) + 0.35)
                position = {"x": f"{x:g}", "y": f"{baseline:g}", "font-size": f"{size:g}"}
                fill = QColor(note.colour).name()
                SubElement(group, _tag("text"), {**position, **paint, "fill": fill}).text = line
