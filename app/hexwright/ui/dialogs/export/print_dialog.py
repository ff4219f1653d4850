"""The dialog that exports a map to print for a real table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.export import page_tiling, pdf, svg
from hexwright.export.page_tiling import PrintSettings
from hexwright.export.pdf import MM, PrintLayout
from hexwright.export.picture_settings import PictureSettings
from hexwright.render import renderer, strokes
from hexwright.render.counter_symbols import blank_image
from hexwright.ui.dialogs.export.file_names import default_folder, default_stem
from hexwright.ui.dialogs.export.preview_dialog import PreviewDialog
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.model.state import GM
from hexwright_engine.text import _, ngettext

_PREVIEW = QSize(680, 480)
_PAGE_EDGE = "#c2255c"


class PrintDialog(PreviewDialog):
    """A dialog that saves the map as PDF or SVG, with a preview of how the pages tile it."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, _("Export for printing"), _PREVIEW)
        self.paper = Chooser((key, _(name)) for key, name in page_tiling.PAPER_NAMES.items())
        self.paper.set_key(_remembered_paper())
        self.cell = basics.decimal_box(page_tiling.MIN_CELL_MM, page_tiling.MAX_CELL_MM)
        self.cell.setValue(page_tiling.DEFAULT_CELL_MM)
        self.cell.setKeyboardTracking(True)
        self.cell.setToolTip(_("A square's side, or a hex from flat to flat. An inch is 25.4 mm."))
        self.counters = basics.check_box(_("Units as counters to cut out"), True)

        form = self._form
        form.addRow(_("Paper"), self.paper)
        form.addRow(_("Cell size, mm"), self.cell)
        form.addRow(self.counters)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        self.pdf = buttons.addButton(_("Save as PDF…"), QDialogButtonBox.ButtonRole.ActionRole)
        self.svg = buttons.addButton(_("Save as SVG…"), QDialogButtonBox.ButtonRole.ActionRole)
        self.svg.setToolTip(_("The whole map with its units, as one drawing"))
        self.pdf.setDefault(True)
        self.pdf.clicked.connect(self._save_pdf)
        self.svg.clicked.connect(self._save_svg)
        self._finish_setup(
            buttons, [self.paper.chosen, self.cell.valueChanged, self.counters.clicked]
        )

    def _settings(self) -> PrintSettings:
        loose = self.counters.isChecked()
        return PrintSettings(
            self.paper.key, self.cell.value(), loose, self._view_state.hidden_layers
        )

    def show_preview(self) -> None:
        view = self._view()
        try:
            layout = PrintLayout(view, self._view_state.image_cache, self._settings())
        except HexwrightError as error:
            self.preview.clear()
            self.pdf.setEnabled(False)
            facts = [str(error)]
        else:
            pixel_ratio = self.devicePixelRatioF()
            self.preview.setPixmap(
                _render_preview(layout, self.preview.minimumSize() * pixel_ratio, pixel_ratio)
            )
            self.pdf.setEnabled(True)
            facts = _describe_layout(layout)
        if view.viewer == GM:
            facts.append(_("This shows every secret."))
        self.facts.setText("\n".join(facts))

    def _save_pdf(self) -> None:
        view, image_cache, settings = self._view(), self._view_state.image_cache, self._settings()
        user_data.settings().setValue("paper", settings.paper)
        self._save(
            ".pdf", lambda path, progress: pdf.save(view, image_cache, settings, path, progress)
        )

    def _save_svg(self) -> None:
        view, image_cache, cell = self._view(), self._view_state.image_cache, self.cell.value()
        settings = PictureSettings(hidden=self._view_state.hidden_layers)
        self._save(
            ".svg",
            lambda path, progress: svg.save(
                view, image_cache, settings, path, cell_mm=cell, progress=progress
            ),
        )

    def _save(self, suffix: str, write: Callable[[Path, common_dialogs.Progress], object]) -> None:
        stem = default_stem(self._document)
        start = default_folder(self._document) / f"{stem}{suffix}"
        path = common_dialogs.ask_save(
            self, _("Save for printing"), start, {suffix: suffix[1:].upper()}
        )
        if path is None:
            return

        def job(progress: common_dialogs.Progress) -> Path:
            if path.suffix.lower() != suffix:  # Or it could replace the game itself.
                message = _("The name must end in one of: {suffixes}.")
                raise FileError(message.format(suffixes=suffix)).at(path)
            write(path, progress)
            return path

        if common_dialogs.run_with_progress(self, _("Drawing the map…"), job):
            self.outcome = _("Wrote {file}.").format(file=path)
            self.accept()


def _remembered_paper() -> str:
    stored = str(user_data.settings().value("paper", ""))
    american = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return stored if stored in page_tiling.PAPER_SIZES else "letter" if american else "a4"


def _describe_layout(layout: PrintLayout) -> list[str]:
    tiles, count = layout.tiling, len(layout.counters.counters)
    size = _("The map is {width:.0f} × {height:.0f} cm.")
    pages = ngettext(
        "It takes {count} page.", "It takes {count} pages, {across} by {down}.", tiles.page_count
    )
    facts = [
        size.format(width=tiles.map_size[0] / 10, height=tiles.map_size[1] / 10),
        pages.format(count=tiles.page_count, across=tiles.columns, down=tiles.rows),
    ]
    if count:
        message = ngettext("{count} counter follows it.", "{count} counters follow it.", count)
        facts.append(message.format(count=count))
    return [*facts, _("The legend comes after the map."), _("Print at 100%, not “fit to page”.")]


def _render_preview(layout: PrintLayout, max_size: QSize, pixel_ratio: float) -> QPixmap:
    """Return a picture of the map, with each page's outline and number."""
    tiles = layout.tiling
    scale = min(max_size.width() / tiles.map_size[0], max_size.height() / tiles.map_size[1])
    image = blank_image(*(max(1, round(side * scale)) for side in tiles.map_size))
    painter = QPainter(image)
    frame = layout.frame(QTransform.fromScale(scale / MM, scale / MM))
    renderer.paint(painter, layout.model, frame, QRectF(image.rect()), pixel_ratio=pixel_ratio)
    parts = [
        QRectF(*(n * scale for n in tiles.page_area(index))) for index in range(tiles.page_count)
    ]
    painter.setBrush(strokes.NO_BRUSH)
    for stroke in (
        strokes.pen(strokes.PAPER, 3 * pixel_ratio),
        strokes.pen(_PAGE_EDGE, 1.5 * pixel_ratio),
    ):
        painter.setPen(stroke)
        painter.drawRects(parts)
    for number, part in enumerate(parts, 1):
        strokes.draw_badge(painter, part.center(), str(number), _PAGE_EDGE, 12 * pixel_ratio)
    painter.end()
    image.setDevicePixelRatio(pixel_ratio)
    return QPixmap.fromImage(image)
