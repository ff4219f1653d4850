"""Export of the last explanation of an attack as a picture, to end an argument."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from hexwright import language
from hexwright.document.document import Document
from hexwright.export import picture
from hexwright.export.picture_settings import PictureSettings, region_around
from hexwright.render import fonts
from hexwright.render.image_cache import ImageCache
from hexwright.render.strokes import INK
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.dialogs.export.file_names import default_folder
from hexwright.ui.widgets import common_dialogs
from hexwright.ui.widgets.message_label import text_with_rule
from hexwright_engine.model.preview import Preview
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _

_WIDTH, _FONT_SIZE = 1000, 19
_MIN_COLUMNS = 12
"""The fewest columns shown, or a shot down a corridor would make a very tall picture."""


def _title(view: State, names: tuple[str, str]) -> str:
    unit, target = (unit_name(view, name) for name in names)
    return _("{unit} against {target}").format(unit=unit, target=target)


@language.report_language()
def render(
    view: State, image_cache: ImageCache, names: tuple[str, str], preview: Preview
) -> QImage:
    """Return a picture of the attacker and the target, with the explanation."""
    grid = view.board.grid
    cells = [view.units[name].at for name in names] + [link.end for link in preview.links]
    cells += [grid.cell_at(point) for each in preview.strokes if each.thin for point in each.points]
    (left, top), (right, bottom) = region_around(grid, cells, 2)
    spare = max(0, max(_MIN_COLUMNS, bottom - top) - (right - left)) // 2
    region = region_around(grid, [(left - spare, top), (right + spare, bottom)])
    settings = PictureSettings(
        _WIDTH, region, title=False, legend=False, hidden=frozenset({"paths"})
    )
    layout, font = picture.lay_out(view, image_cache, settings), fonts.font(_FONT_SIZE)

    title = _title(view, names)
    caption = "\n".join([title, *map(text_with_rule, preview.messages)])
    text_area = QRectF(layout.side_margin, layout.height, layout.map_rect.width(), 0)
    wrap = Qt.TextFlag.TextWordWrap
    text_area.setHeight(
        QFontMetricsF(font).boundingRect(text_area, wrap, caption).height() + _FONT_SIZE
    )

    image = QImage(_WIDTH, round(text_area.bottom()), QImage.Format.Format_RGB32)
    image.fill(QColor(picture.BACKGROUND))
    painter = QPainter(image)
    try:
        painter.drawImage(0, 0, picture.render(view, image_cache, settings))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(INK))
        painter.setFont(font)
        painter.drawText(text_area, wrap, caption)
        painter.setClipRect(layout.map_rect)
        Overlay(painter, layout.model, layout.frame, QRectF(layout.map_rect)).preview(preview)
    finally:
        painter.end()
    return image


def save_explanation(canvas: MapView, document: Document, names: tuple[str, str] | None) -> str:
    """Ask for a file and save the picture. Return what was done, for the status bar.

    `names` are the attacker and the target, or None if no attack has been explained.
    """
    parent, view = canvas.window(), document.view_state.view
    explainer = document.editor.session.rules.attack_explainer
    if names is None or explainer is None:
        canvas.notice.show_message(
            _("First select a character in a skirmish, and point at an enemy.")
        )
        return ""
    with language.report_language():
        preview = explainer.explain(view, *names)
    stem = common_dialogs.file_stem(_title(view, names))
    folder = default_folder(document)
    path = common_dialogs.ask_save(
        parent, _("Save the explanation"), folder / f"{stem}.png", picture.FORMATS
    )
    if path is None:
        return ""
    written = _("Wrote {file}.").format(file=path)

    def write(progress: common_dialogs.Progress) -> str:
        picture.save_image(
            render(view, document.view_state.image_cache, names, preview), path, progress
        )
        return written

    return common_dialogs.run_with_progress(parent, _("Drawing the picture…"), write) or ""
