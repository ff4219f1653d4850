"""A layout that builds again only those of its widgets whose data has changed."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QBoxLayout, QWidget

from hexwright.ui.widgets import theme

Part = tuple[object, Callable[[], QWidget]]
"""All the data that a widget shows or acts on, and the function that builds it."""


class KeyedLayout(QBoxLayout):
    """A row or a column that keeps its widgets, since styling a new one is slow."""

    def __init__(self, direction: QBoxLayout.Direction = QBoxLayout.Direction.TopToBottom) -> None:
        super().__init__(direction)
        self._parts: list[tuple[object, QWidget]] = []

    def set_parts(self, parts: Iterable[Part]) -> list[QWidget]:
        """Hold these parts and no others, and return their widgets."""
        old, self._parts = self._parts, []
        colours = theme.colours()  # Rich text holds them.
        for data, build in parts:
            key = data, colours
            index = next((at for at, (other, _widget) in enumerate(old) if other == key), None)
            self._parts.append((key, build()) if index is None else old.pop(index))
        for _key, widget in old:
            self.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        for index, (_key, widget) in enumerate(self._parts):
            if self.indexOf(widget) != index:
                self.removeWidget(widget)
                self.insertWidget(index, widget)
        return [widget for _key, widget in self._parts]
