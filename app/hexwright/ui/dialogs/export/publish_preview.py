"""The Publish dialog's preview of one reader's pictures."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel, QScrollArea, QTabBar, QVBoxLayout, QWidget

from hexwright.export import picture, publish_turn, size_limits
from hexwright.export.fit_to_size import EncodedPicture
from hexwright.export.phone_panels import PHONE_WIDTH
from hexwright.ui.widgets import basics
from hexwright_engine.text import _, ngettext

_SIZE = QSize(720, 380)


class PublishPreview(QWidget):
    """A tab for each picture. Those for a phone are shown as wide as a phone shows them."""

    def __init__(self) -> None:
        super().__init__()
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.label = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.area = QScrollArea(widgetResizable=True)
        self.area.setWidget(self.label)
        self.area.setMinimumSize(_SIZE)
        self.facts = basics.label(wrap=True)
        self._pictures: list[tuple[str, EncodedPicture | str]] = []
        self._remark = ""
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.tabs, self.area, self.facts):
            column.addWidget(widget)
        self.tabs.currentChanged.connect(lambda: self._show())

    @property
    def shown(self) -> EncodedPicture | None:
        """The picture of the chosen tab, if it could be drawn."""
        encoded = self._current()[1]
        return None if isinstance(encoded, str) else encoded

    def _current(self) -> tuple[str, EncodedPicture | str]:
        return self._pictures[self.tabs.currentIndex()] if self._pictures else ("", "")

    def set_pictures(self, pictures: publish_turn.Pictures, remark: str) -> None:
        """Show these pictures, starting from the tab that was chosen before."""
        before = self.tabs.tabText(self.tabs.currentIndex())
        self._pictures, self._remark = [], remark
        with basics.signals_blocked(self.tabs):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for kind, drawn in pictures.items():
                parts: list[EncodedPicture | str] = [drawn] if isinstance(drawn, str) else [*drawn]
                for number, part in enumerate(parts, 1):
                    title = _(publish_turn.PICTURE_KINDS[kind]) + f" {number}" * (len(parts) > 1)
                    self._pictures.append((kind, part))
                    index = self.tabs.addTab(title)
                    if title == before:
                        self.tabs.setCurrentIndex(index)
        self._show()

    def _show(self) -> None:
        kind, encoded = self._current()
        if isinstance(encoded, str):
            self.label.setText(encoded)
            self.facts.setText(self._remark)
            return
        room = self.area.minimumSize().shrunkBy(self.area.contentsMargins())
        size = room if kind == "map" else QSize(PHONE_WIDTH, encoded.height)
        self.label.setPixmap(basics.fitted_pixmap(self, QImage.fromData(encoded.data), size))
        facts = [
            _("{format}, {width} × {height} pixels, {size}.").format(
                format=picture.FORMATS[encoded.suffix],
                width=encoded.width,
                height=encoded.height,
                size=size_limits.format_size(len(encoded.data)),
            )
        ]
        if encoded.unlabelled:
            message = ngettext(
                "{count} label has no room: crop the picture, or widen it.",
                "{count} labels have no room: crop the picture, or widen it.",
                encoded.unlabelled,
            )
            facts.append(message.format(count=encoded.unlabelled))
        self.facts.setText(" ".join([*facts, self._remark]).strip())
