"""A layout that wraps, which Qt lacks."""

import math

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class FlowLayout(QLayout):
    """A layout of equal tiles, in as few rows as the width allows, filled as evenly as can be."""

    def __init__(self, gap: int) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def sizeHint(self) -> QSize:
        """Return the size of one tile."""
        size = QSize(1, 1)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def _columns_and_rows(self, width: int) -> tuple[int, int]:
        fitting = max(1, (width + self._gap) // (self.sizeHint().width() + self._gap))
        count = max(1, self.count())
        rows = math.ceil(count / fitting)
        return math.ceil(count / rows), rows

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._columns_and_rows(width)[1] * (self.sizeHint().height() + self._gap) - self._gap

    def setGeometry(self, box: QRect) -> None:
        super().setGeometry(box)
        columns = self._columns_and_rows(box.width())[0]
        across, down = (box.width() + self._gap) // columns, self.sizeHint().height() + self._gap
        for index, item in enumerate(self._items):
            row, column = divmod(index, columns)
            left, top = box.x() + column * across, box.y() + row * down
            item.setGeometry(QRect(left, top, across - self._gap, down - self._gap))


def flow_row(*widgets: QWidget) -> QWidget:
    """Return a widget that holds these side by side, wrapping if their texts are too long."""
    container, layout = QWidget(), FlowLayout(3)
    container.setLayout(layout)
    for widget in widgets:
        layout.addWidget(widget)
    return container
