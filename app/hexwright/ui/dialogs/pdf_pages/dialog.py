"""The dialog that asks which pages of a PDF are the map, and how to crop and join them."""

import math
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QTabWidget,
    QWidget,
)

from hexwright.render.image_cache import to_qimage
from hexwright.ui.dialogs.pdf_pages.crop_view import CropView
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog, side_column
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import disk
from hexwright_engine.files.conversion import page_fitting
from hexwright_engine.files.conversion.page_layout import (
    MAX_JOINED_PAGES,
    Margins,
    PageLayout,
    parse_pages,
)
from hexwright_engine.files.conversion.pdf import Pdf
from hexwright_engine.text import _

_THUMBNAIL, _PREVIEW = 96, 1200
"""The longest side, in pixels, of a page in the list and of the page that is cropped."""


def ask_pages(parent: QWidget, path: Path) -> PageLayout | None:
    """Ask how a PDF becomes a map. Return None if it will not open, or the user cancels."""

    def read(_progress: common_dialogs.Progress) -> Pdf:
        try:
            return Pdf(disk.read_bytes(path))
        except FileError as error:
            raise error.at(path) from None

    if (pdf := common_dialogs.run_with_progress(parent, _("Opening…"), read)) is None:
        return None
    dialog = PdfPagesDialog(parent, pdf)
    return dialog.page_layout() if dialog.run() else None


def _millimetres(name: str) -> QDoubleSpinBox:
    box = basics.decimal_box(0, 9999, 0.5, 1)
    box.setAccessibleName(name)
    box.setToolTip(name)
    return box


class PdfPagesDialog(Dialog):
    """A PDF's pages to choose from, with a page to crop and a preview of the joined map."""

    def __init__(self, parent: QWidget, pdf: Pdf) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("The map's pages"))
        self._pdf, self._thumbnail_count, self._cropped_page = pdf, 0, 0
        self.list = QListWidget()
        self.list.setIconSize(QSize(_THUMBNAIL, _THUMBNAIL))
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setFixedWidth(_THUMBNAIL + 70)
        self.list.setAccessibleName(_("Pages"))
        self.list.addItems([str(number) for number in range(1, len(pdf.sizes) + 1)])
        self.list.setCurrentRow(0)
        self.crop_view, self.preview = CropView(), QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(420, 360)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.crop_view, _("Page"))
        self.tabs.addTab(self.preview, _("Whole map"))

        self.pages, self.across = QLineEdit("1"), basics.spin_box(1, MAX_JOINED_PAGES, 1)
        edges = _("Left"), _("Top"), _("Right"), _("Bottom")
        overlaps = _("Side by side"), _("Above and below")
        self.crop, self.overlap = list(map(_millimetres, edges)), list(map(_millimetres, overlaps))
        self.trim = basics.button(_("Cut off white margins"), self._trim)
        self.match = basics.button(_("Find the overlap"), self._find_overlap)
        self.message = basics.label(wrap=True)
        form = basics.form()
        advice = _(
            "Choose the map's page, and drag a frame round the map. To join pages, select "
            "several, or type their numbers row by row."
        )
        form.addRow(basics.label(advice, wrap=True, quiet=True))
        form.addRow(_("Pages"), self.pages)
        form.addRow(_("Pages in a row"), self.across)
        for title, names, boxes, button in (
            (_("Cut from each page, in mm"), edges, self.crop, self.trim),
            (_("Overlap between pages, in mm"), overlaps, self.overlap, self.match),
        ):
            form.addRow(basics.label(title, bold=True))
            for name, box in zip(names, boxes, strict=True):
                form.addRow(name, box)
            form.addRow(button)
        form.addRow(self.message)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.go_on = buttons.addButton(_("Continue"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.go_on.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        outer = QHBoxLayout(self)
        outer.addWidget(self.list)
        outer.addWidget(self.tabs, 1)
        outer.addLayout(side_column(form, buttons))
        self.resize(1100, 660)

        self._redraw = QTimer(self, singleShot=True, interval=150)
        self._redraw.timeout.connect(self._draw)
        self._thumbnails = QTimer(self, interval=10)
        self._thumbnails.timeout.connect(self._draw_next_thumbnail)
        self._thumbnails.start()
        self.finished.connect(self._thumbnails.stop)
        self.finished.connect(self._redraw.stop)
        self.list.itemSelectionChanged.connect(self._follow_list)
        self.pages.textEdited.connect(self._follow_text)
        self.crop_view.cropped.connect(self._set_crop)
        self.tabs.currentChanged.connect(self._refresh)
        self.across.valueChanged.connect(self._refresh)
        for box in (*self.crop, *self.overlap):
            box.valueChanged.connect(self._refresh)
        self._refresh()

    def page_layout(self) -> PageLayout:
        """Return what the fields say, or raise a HexwrightError if the pages are mistyped."""
        pages = parse_pages(self.pages.text())
        x, y = (box.value() if len(pages) > 1 else 0 for box in self.overlap)
        crop = Margins(*(box.value() for box in self.crop))
        return PageLayout(pages, self.across.value(), crop, (x, y))

    def _follow_list(self) -> None:
        rows = sorted(index.row() for index in self.list.selectedIndexes())
        self.pages.setText(", ".join(str(row + 1) for row in rows))
        self._arrange(len(rows))

    def _follow_text(self) -> None:
        try:
            pages = parse_pages(self.pages.text())
        except HexwrightError:
            pages = ()
        with basics.signals_blocked(self.list):
            for row in range(self.list.count()):
                self.list.item(row).setSelected(row + 1 in pages)
        self._arrange(len(pages))

    def _arrange(self, count: int) -> None:
        """Put this many pages in the squarest block that they fill, and show it."""
        fitting = (n for n in range(1, count + 1) if count % n == 0 and n >= math.sqrt(count))
        self.across.setValue(next(fitting, 1))
        self.tabs.setCurrentWidget(self.preview if count > 1 else self.crop_view)
        self._refresh()

    def _set_crop(self, crop: Margins) -> None:
        for box, length in zip(self.crop, crop, strict=True):
            box.setValue(length)

    def _trim(self) -> None:
        layout = self.page_layout()
        crop = common_dialogs.run_with_progress(
            self, _("Measuring…"), lambda _progress: page_fitting.white_margins(self._pdf, layout)
        )
        if crop:
            self._set_crop(crop)

    def _find_overlap(self) -> None:
        layout = self.page_layout()
        overlap = common_dialogs.run_with_progress(
            self, _("Measuring…"), lambda _progress: page_fitting.find_overlap(self._pdf, layout)
        )
        if overlap:
            for box, length in zip(self.overlap, overlap, strict=True):
                box.setValue(length)
            self.tabs.setCurrentWidget(self.preview)
            if not any(overlap):
                self.message.setText(_("No overlap was found. Crop each page to the map first."))

    def _refresh(self) -> None:
        problem, pages = "", 0
        try:
            layout = self.page_layout()
            pages = len(layout.pages)
            self.crop_view.show_crop(layout.crop)
            self._pdf.check(layout)
        except HexwrightError as error:
            problem = error.message
        self.message.setText(problem)
        self.go_on.setEnabled(not problem)
        self.trim.setEnabled(pages > 0)
        for widget in (self.across, *self.overlap, self.match):
            widget.setEnabled(pages > 1)
        self._redraw.start()

    def _page(self, number: int, longest_side: int) -> QImage:
        return self._image(PageLayout((number,)), longest_side)

    def _image(self, layout: PageLayout, longest_side: int) -> QImage:
        return to_qimage(self._pdf.draw(layout, longest_side).bandjoin(255))

    def _draw(self) -> None:
        try:
            layout = self.page_layout()
            if self.tabs.currentWidget() is self.preview:
                ratio, (width, height) = self.devicePixelRatioF(), self._joined_size(layout)
                fit = min((self.preview.width() - 8) / width, (self.preview.height() - 8) / height)
                image = self._image(layout, round(max(width, height) * fit * ratio))
                image.setDevicePixelRatio(ratio)
                self.preview.setPixmap(QPixmap.fromImage(image))
            elif (number := layout.pages[0]) != self._cropped_page:
                self.crop_view.show_page(self._page(number, _PREVIEW), self._pdf.sizes[number - 1])
                self._cropped_page = number
        except HexwrightError as error:
            self.message.setText(error.message)

    def _joined_size(self, layout: PageLayout) -> tuple[float, float]:
        self._pdf.check(layout)
        return layout.positions(self._pdf.sizes)[1]

    def _draw_next_thumbnail(self) -> None:
        item = self.list.item(self._thumbnail_count)
        self._thumbnail_count += 1
        if self._thumbnail_count == self.list.count():
            self._thumbnails.stop()
        with suppress(FileError):  # A damaged page says so when it is chosen.
            item.setIcon(
                QIcon(QPixmap.fromImage(self._page(self._thumbnail_count, 2 * _THUMBNAIL)))
            )
