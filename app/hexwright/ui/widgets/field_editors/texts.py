"""Editors of values that are typed."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.field_editors.base import MIXED, Editor, common_value
from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _


def split_words(text: str) -> list[str]:
    """Return the parts of a text that commas separate."""
    return [word.strip() for word in text.split(",") if word.strip()]


class TextEditor(Editor):
    """An editor of one line of text, or of a list of words with commas between them.

    Text that is refused stays, marked, so that it can be corrected. Escape takes it away.
    """

    def build(self) -> None:
        self._line = QLineEdit()
        self._line.editingFinished.connect(self._finished)
        self._is_emitting = False
        self._values_at_refusal: list[Any] | None = None
        self.view_state.refused.connect(self._keep_if_refused)
        self.view_state.selection_changed.connect(self.forget_refused)
        self.add_widgets(self._line)

    def _finished(self) -> None:
        if not self._line.isModified():
            return
        self._line.setModified(False)
        self._set_refusal("")
        self._is_emitting = True
        try:
            self.emit_value(self._parsed(self._line.text().strip()))
        except HexwrightError as error:
            self._set_refusal(str(error))
            self.input_rejected.emit(str(error))
        finally:
            self._is_emitting = False

    def _keep_if_refused(self, reason: str) -> None:
        if self._is_emitting:
            self._set_refusal(reason)

    def _set_refusal(self, reason: str) -> None:
        self._values_at_refusal = self.values if reason else None
        theme.with_role(self._line, "fatal" if reason else "")
        self._line.setToolTip(basics.plain_tooltip(reason))

    def forget_refused(self) -> None:
        """Show the value again, in place of any text that was refused."""
        if self._values_at_refusal is not None:
            self._set_refusal("")
            self.display(common_value(self.values))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._values_at_refusal is not None:
            self.forget_refused()
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.forget_refused()

    def _parsed(self, text: str) -> Any:
        return split_words(text) if self.field.shape == "words" else text

    def _text_of(self, value: Any) -> str:
        return ", ".join(value) if isinstance(value, list) else value or ""

    def display(self, value: Any) -> None:
        if self._values_at_refusal is not None:
            if self._values_at_refusal == self.values:
                return
            self._set_refusal("")
        empty = _(self.field.empty) if self.field.empty else ""
        self._line.setPlaceholderText(_("mixed") if value is MIXED else empty)
        text = "" if value is MIXED else self._text_of(value)
        if text != self._line.text():
            self._line.setText(text)
            self._line.setCursorPosition(0)


class ProseEditor(Editor):
    """An editor of several lines of text."""

    wide = True

    def build(self) -> None:
        self._text = QPlainTextEdit(tabChangesFocus=True)
        self._text.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self._text.setPlaceholderText(_(self.field.empty) if self.field.empty else "")
        self._text.installEventFilter(self)
        if self.field.label:
            self.box.addWidget(basics.label(_(self.field.label)))
        self.add_widgets(self._text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._text.document().isModified():
            self._text.document().setModified(False)
            self.emit_value(self._text.toPlainText().strip())
        return False

    def display(self, value: Any) -> None:
        if self._text.hasFocus() and self._text.document().isModified():
            return
        if (text := "" if value is MIXED else value) != self._text.toPlainText():
            self._text.setPlainText(text)
