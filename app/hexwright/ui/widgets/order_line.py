"""The line where orders are typed."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from hexwright.document.view_state import ViewState
from hexwright.ui.widgets import basics
from hexwright_engine.text import _

_MAX_LISTED = 14


class OrderLine(QLineEdit):
    """A line for an order. Its `hint` lists what can come next, and Tab takes each in turn."""

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(placeholderText=_("An order, or dice like 2d6"))
        self._view_state = view_state
        self._lines: list[str] = []
        self.hint = basics.label(wrap=True, quiet=True)
        self.hint.hide()
        self.textChanged.connect(self._suggest)
        # Another seat must not be offered the names that the last one knew.
        view_state.changed.connect(self._suggest)

    def _suggest(self) -> None:
        text = self.text()
        completions = self._view_state.client.completions(text) if text.strip() else ()
        self._lines = [line for _word, line in completions]
        words = [word for word, _line in completions[:_MAX_LISTED]]
        if len(completions) > _MAX_LISTED:
            words.append("…")
        self.hint.setText(_("Tab: {words}").format(words=" · ".join(words)) if words else "")
        self.hint.setVisible(bool(words))

    def event(self, event: QEvent) -> bool:
        tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        if not (tab and event.type() == QEvent.Type.KeyPress and self._lines):
            return super().event(event)
        line, *others = self._lines
        self.blockSignals(bool(others))  # The list stays, for the next Tab.
        self._lines = [*others, line]
        self.setText(line)
        self.blockSignals(False)
        return True
