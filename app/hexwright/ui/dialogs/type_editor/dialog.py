"""The type editor's dialog."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.dialogs.type_editor.catalogue_tab import CatalogueTab
from hexwright.ui.dialogs.type_editor.catalogues import catalogues_of
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.text import _


class TypeEditorDialog(Dialog):
    """A dialog with a tab for each catalogue. Each change is made at once, and can be undone."""

    def __init__(self, parent: QWidget, editor: GameEditor) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Workshop"))
        self.resize(820, 660)
        self.message = basics.label(wrap=True, bold=True)
        self.tabs = QTabWidget()
        for catalogue in catalogues_of(editor.view_state.view):
            tab = CatalogueTab(catalogue, editor)
            tab.form.input_rejected.connect(lambda reason: self.message.setText(reason))
            tab.message_posted.connect(self.message.setText)
            tab.list.itemPressed.connect(self.message.clear)
            self.tabs.addTab(tab, basics.escape_mnemonic(catalogue.title))

        foot = QHBoxLayout()
        foot.addWidget(self.message, 1)
        foot.addWidget(basics.button(_("Close"), self.accept))
        column = QVBoxLayout(self)
        column.addWidget(self.tabs, 1)
        column.addLayout(foot)

        QShortcut(QKeySequence.StandardKey.Undo, self, editor.view_state.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, editor.view_state.redo)
        self.tabs.currentChanged.connect(self.message.clear)
        self.tabs.currentChanged.connect(self._refresh)
        editor.view_state.changed.connect(self._refresh)
        editor.view_state.stepped.connect(self.message.clear)
        editor.view_state.refused.connect(self.message.setText)
        self._refresh()

    @property
    def current_tab(self) -> CatalogueTab:
        tab = self.tabs.currentWidget()
        assert isinstance(tab, CatalogueTab)
        return tab

    def _refresh(self) -> None:
        self.current_tab.refresh()
