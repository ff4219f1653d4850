"""The base class of every panel."""

from collections.abc import Iterable
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from hexwright.document.view_state import ViewState
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.message_label import messages_label
from hexwright_engine.model.messages import Message
from hexwright_engine.session.seat_client import SeatClient


class Panel(QWidget):
    """A panel that shows the viewer's game, and refreshes only while it can be seen."""

    id: ClassVar[str]
    title: ClassVar[str]
    in_play: ClassVar[bool] = True
    in_edit: ClassVar[bool] = True
    scrolls: ClassVar[bool] = False
    """Whether the whole panel scrolls: it is too tall for a small screen, and no part does."""
    builds_when_shown: ClassVar[bool] = False
    """Whether its widgets are built only once it is shown. Nothing else may then use them."""

    rule_requested = Signal(str)
    """Emitted with the number of a rule whose link was clicked."""
    notice_requested = Signal(str)
    """Emitted with a short message for the user, to be shown over the map."""

    def __init__(self, view_state: ViewState) -> None:
        super().__init__()
        self.view_state = view_state
        self.box = QVBoxLayout(self)
        if self.scrolls:
            content = QWidget()
            self.box.setContentsMargins(0, 0, 0, 0)
            self.box.addWidget(basics.scroll_area(content))
            self.box = QVBoxLayout(content)
        self.box.setContentsMargins(*[theme.MARGIN] * 4)
        self._is_built = not self.builds_when_shown
        if self._is_built:
            self.build()
        view_state.changed.connect(self.refresh_if_visible)

    @property
    def client(self) -> SeatClient:
        return self.view_state.client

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

    def messages_label(self, messages: Iterable[Message]) -> QLabel:
        """Return a label of messages, whose links to rules emit `rule_requested`."""
        return messages_label(messages, self.rule_requested.emit)

    def refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def setVisible(self, visible: bool) -> None:
        if visible and not self._is_built:
            self._is_built = True
            self.build()
        super().setVisible(visible)
