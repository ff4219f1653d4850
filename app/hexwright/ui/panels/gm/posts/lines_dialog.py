"""The dialog for cutting a post, and for marking its quotations and signature."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.posts import post_editing
from hexwright_engine.posts.inbox import Inbox, StoredPost
from hexwright_engine.posts.post_text import own_lines
from hexwright_engine.text import _


class PostLinesDialog(Dialog):
    """Shows a post line by line, and asks what the selected lines are."""

    def __init__(self, parent: QWidget, inbox: Inbox, post: StoredPost) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Cut or mark the post"))
        self._inbox, self._post = inbox, post
        self.change: Callable[[], object] | None = None
        """What the GM chose, for the caller to apply."""
        self.lines = self._line_list()
        self._from_here = [
            basics.button(text, partial(self._choose_first, action))
            for text, action in (
                (_("A new post starts here"), post_editing.cut_post),
                (_("The signature starts here"), post_editing.mark_signature),
            )
        ]
        self._these = [
            basics.button(text, partial(self._choose_all, action))
            for text, action in (
                (_("It is a quotation"), post_editing.mark_quotation),
                (_("Read these words"), post_editing.mark_own_words),
            )
        ]
        cancel = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        cancel.rejected.connect(self.reject)
        buttons, row, column = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for button in (*self._from_here, *self._these):
            buttons.addWidget(button)
        buttons.addStretch()
        row.addWidget(self.lines, 1)
        row.addLayout(buttons)
        hint = _("Select lines, and say what they are. Grey lines are not read.")
        column.addWidget(basics.label(hint, wrap=True))
        column.addLayout(row)
        column.addWidget(cancel)
        self.resize(640, 380)
        self.lines.itemSelectionChanged.connect(self._update_buttons)
        self._update_buttons()

    def _line_list(self) -> QListWidget:
        lines = QListWidget()
        lines.setAccessibleName(_("The post's lines"))
        lines.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        lines.setWordWrap(True)
        lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grey = self.palette().brush(QPalette.ColorRole.PlaceholderText)
        for text, own in zip(self._post.text.split("\n"), own_lines(self._post.text), strict=True):
            item = QListWidgetItem(text, lines)
            if not own:
                item.setForeground(grey)
        return lines

    def _selected(self) -> list[int]:
        return sorted(index.row() for index in self.lines.selectedIndexes())

    def _update_buttons(self) -> None:
        selected = self._selected()
        for button in self._from_here:
            button.setEnabled(bool(selected) and selected[0] > 0)
        for button in self._these:
            button.setEnabled(bool(selected))

    def _choose_first(self, action: Callable[[Inbox, StoredPost, int], object]) -> None:
        self.change = partial(action, self._inbox, self._post, self._selected()[0])
        self.accept()

    def _choose_all(self, action: Callable[[Inbox, StoredPost, list[int]], object]) -> None:
        self.change = partial(action, self._inbox, self._post, self._selected())
        self.accept()
