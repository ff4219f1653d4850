"""The base class of dialogs, which keeps them within the screen at any size or scale."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QListWidget,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from hexwright.ui.widgets import basics

_FRAME = QSize(8, 32)
"""The room for the title bar and borders, which cannot be measured before the dialog is shown."""
_MIN_PREVIEW_SIZE = QSize(240, 160)


def available_size(widget: QWidget) -> QSize:
    """Return the largest size that a dialog can have on this widget's screen."""
    return widget.screen().availableSize() - _FRAME


class Dialog(QDialog):
    """A dialog that opens no larger than the screen, and scrolls if it cannot shrink so far."""

    def run(self) -> bool:
        """Show the dialog until it is closed, and return whether it was accepted.

        It is deleted once the event loop is back, so the caller can still read its values.
        """
        is_accepted = bool(self.exec())
        self.deleteLater()
        return is_accepted

    def finish_typing(self) -> None:
        """Take in a value that is still being typed, since Enter leaves the focus in it."""
        self.setFocus()
        for box in self.findChildren(QSpinBox):
            box.interpretText()

    def shrink_to_fit(self, preview: QWidget) -> None:
        """Shrink a preview so that the dialog need not scroll. Call it once all is laid out."""
        excess = (self.minimumSizeHint() - available_size(self)).expandedTo(QSize(0, 0))
        preview.setMinimumSize((preview.minimumSize() - excess).expandedTo(_MIN_PREVIEW_SIZE))
        if holder := preview.parentWidget():
            holder.updateGeometry()  # While hidden, it would keep its old size.

    def setVisible(self, visible: bool) -> None:
        if visible and (layout := self.layout()):
            self._measure_lists()
            layout.activate()
            available, minimum = available_size(self), self.minimumSizeHint()
            sized = self.testAttribute(Qt.WidgetAttribute.WA_Resized)
            wanted = (self.size() if sized else self.sizeHint()).expandedTo(minimum)
            if minimum.boundedTo(available) != minimum:
                self._add_scroll_area()
                bar = self.style().pixelMetric(self.style().PixelMetric.PM_ScrollBarExtent)
                wanted += QSize(bar, bar)
            if wanted.boundedTo(available) != wanted:
                self.resize(wanted.boundedTo(available))
        super().setVisible(visible)

    def _measure_lists(self) -> None:
        """Space rows anew. Choosing a row spaces them at once, before they have their padding."""
        for rows in self.findChildren(QListWidget):
            rows.ensurePolished()
            rows.doItemsLayout()

    def _add_scroll_area(self) -> None:
        content, focused, layout = QWidget(), self.focusWidget(), self.layout()
        assert layout
        content.setLayout(layout)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(basics.scroll_area(content))
        self.setMinimumSize(0, 0)
        if focused:
            focused.setFocus()


def side_column(form: QLayout, buttons: QDialogButtonBox) -> QVBoxLayout:
    """Return the column beside a preview: a form at its top, and the buttons at its foot."""
    column = QVBoxLayout()
    column.addLayout(form)
    column.addStretch()
    column.addWidget(buttons)
    return column
