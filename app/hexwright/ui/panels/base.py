"""The base class of every panel."""

from typing import ClassVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hexwright.document.document import Document
from hexwright.ui.widgets import basics


class Panel(QWidget):
    """A panel that shows the viewer's game, and refreshes only while it can be seen."""

    id: ClassVar[str]
    title: ClassVar[str]
    in_play: ClassVar[bool] = True
    in_edit: ClassVar[bool] = True
    scrolls: ClassVar[bool] = False
    """Whether the whole panel scrolls: it is too tall for a small screen, and no part does."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.box = QVBoxLayout(self)
        if self.scrolls:
            content = QWidget()
            self.box.setContentsMargins(0, 0, 0, 0)
            self.box.addWidget(basics.scroll_area(content))
            self.box = QVBoxLayout(content)
        self.box.setContentsMargins(6, 6, 6, 6)
        self.build()
        document.changed.connect(self.refresh_if_visible)

    @property
    def is_available(self) -> bool:
        """Whether the map's rules and the viewer have any use for it."""
        return True

    def build(self) -> None:
        """Create the panel's widgets."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the game as it is now."""
        raise NotImplementedError

    def refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
