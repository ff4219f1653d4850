"""The strip of tool buttons beside the map."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QToolButton, QWidget

_ICON = QSize(22, 22)
_DIVIDER = 7


class ToolStrip(QWidget):
    """A column of tool buttons in groups. It takes a second column where the screen is too low."""

    def __init__(self, groups: list[list[QAction]]) -> None:
        super().__init__()
        self._groups = [[self._button(action) for action in group] for group in groups]
        self._lines = [QFrame(self, frameShape=QFrame.Shape.HLine) for _group in groups]
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._laid_out: object = None
        self.folded: list[QAction] = []
        """The tools that have a button only while they are active."""
        for line in self._lines:
            line.setFixedHeight(_DIVIDER)
            line.setEnabled(False)  # Which makes it grey.
        self.arrange()

    def _button(self, action: QAction) -> QToolButton:
        button = QToolButton(self, autoRaise=True)
        button.setIconSize(_ICON)
        button.setDefaultAction(action)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has a key, and is in the menu.
        return button

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 1)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _is_shown(self, action: QAction) -> bool:
        return action.isVisible() and (action.isChecked() or action not in self.folded)

    def arrange(self) -> None:
        """Lay out the buttons of the tools that are shown."""
        shown = [[b for b in group if self._is_shown(b.defaultAction())] for group in self._groups]
        groups = [group for group in shown if group]
        height = sum(_DIVIDER + sum(b.sizeHint().height() for b in group) for group in groups)
        columns = 1 if height - _DIVIDER <= self.height() or not self.isVisible() else 2
        if (groups, columns) == self._laid_out:
            return
        self._laid_out, row = (groups, columns), 0
        for part in (*self._lines, *(button for group in self._groups for button in group)):
            self._grid.removeWidget(part)
            part.hide()
        for line, group in zip(self._lines, groups, strict=False):
            if row:
                self._grid.addWidget(line, row, 0, 1, columns)
                line.show()
            for index, button in enumerate(group):
                self._grid.addWidget(button, row + 1 + index // columns, index % columns)
                button.show()
            row += 1 + len(group)
        self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.arrange()
