"""The base class of the picture and print dialogs."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer, SignalInstance
from PySide6.QtWidgets import QDialogButtonBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from hexwright.document.document import Document
from hexwright.ui.dialogs.export.disclosure_chooser import DisclosureChooser
from hexwright.ui.dialogs.export.publish_drafts import PublishDrafts
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.session.seats import viewer_choices
from hexwright_engine.text import _


class PreviewDialog(Dialog):
    """A dialog that shows a preview of one view's export beside the choices that shape it."""

    def __init__(self, parent: QWidget, document: Document, title: str, preview: QSize) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self._document = document
        self._view_state = view_state = document.view_state
        self.outcome = ""
        """What was done, for the status bar."""
        self.viewer = Chooser(viewer_choices(view_state.view) if view_state.viewer == GM else ())
        self.viewer.set_key(PUBLIC)
        self.disclosure = DisclosureChooser(PublishDrafts(document).disclosure())
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(preview)
        self.facts = basics.label(wrap=True)
        self._form = basics.form()
        if view_state.viewer == GM:
            self._form.addRow(_("As seen by"), self.viewer)
            self._form.addRow(_("Of the enemy, tell"), self.disclosure)

    def _finish_setup(self, buttons: QDialogButtonBox, changes: Iterable[SignalInstance]) -> None:
        """Lay out the dialog, and draw the preview now and soon after each of the changes."""
        buttons.rejected.connect(self.reject)
        side = QVBoxLayout()
        side.addLayout(self._form)
        side.addWidget(self.facts)
        side.addStretch()
        side.addWidget(buttons)
        outer = QHBoxLayout(self)
        outer.addWidget(self.preview, 1)
        outer.addLayout(side)
        self.shrink_to_fit(self.preview)

        self._preview_timer = QTimer(self, singleShot=True, interval=120)
        self._preview_timer.timeout.connect(self.show_preview)
        for signal in (self.viewer.chosen, self.disclosure.chosen, *changes):
            signal.connect(lambda: self._preview_timer.start())
        self.show_preview()

    def _view(self) -> State:
        view = self._document.editor.session.view(self.viewer.key or self._view_state.viewer)
        return replace(view, disclosure=self.disclosure.value)

    def show_preview(self) -> None:
        """Draw the preview for the present choices."""
        raise NotImplementedError
