"""The Trays panel, with what the GM can set up in it."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from hexwright.document.editor import GameEditor
from hexwright.imagery import map_files
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.play.trays import TraysPanel
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright_engine.model.play_aids import CHARTS, TRAYS
from hexwright_engine.ruleset.edits import stack_edits, table_edits
from hexwright_engine.text import _, valid_unicode


class GmTraysPanel(TraysPanel):
    """A Trays panel that adds and removes trays and charts in Edit mode."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        self._editor = editor
        super().__init__(canvas)

    def build(self) -> None:
        super().build()
        self._adding = flow_row(
            basics.button(_("Add a tray…"), self._add_tray),
            basics.button(_("Add a chart…"), self._add_chart),
        )
        self.box.addWidget(self._adding)
        self.view_state.mode_changed.connect(self.refresh_if_visible)

    def refresh(self) -> None:
        super().refresh()
        self._adding.setVisible(not self.view_state.playing)

    def _add_tray(self) -> None:
        name, accepted = QInputDialog.getText(self, _("Add a tray"), _("Name"))
        if accepted:
            self._editor.edit(table_edits.set_entry, TRAYS.key, name.strip(), {})

    def _add_chart(self) -> None:
        if not (path := common_dialogs.ask_image(self)):
            return
        if read := common_dialogs.run_with_progress(
            self, _("Reading the image…"), lambda _progress: map_files.read(path)
        ):
            values = {"picture": self._editor.session.add_asset(read.asset)}
            name = valid_unicode(path.stem).strip()
            self._editor.edit(table_edits.set_entry, CHARTS.key, name, values)

    def _remove_button(self, tip: str, table: str, name: str) -> QWidget:
        remove = partial(self._editor.edit, table_edits.set_entry, table, name, None)
        return basics.icon_button("remove", tip, remove)

    def chart_button(self, name: str, picture: str) -> QWidget:
        button = super().chart_button(name, picture)
        if self.view_state.playing:
            return button
        return basics.row(button, self._remove_button(_("Remove this chart"), CHARTS.key, name))

    def tray_buttons(self, tray: str) -> list[QWidget]:
        if self.view_state.playing or tray not in TRAYS.names(self.view_state.view):
            return []
        return [self._remove_button(_("Remove this tray once it is empty"), TRAYS.key, tray)]

    def can_put_in(self, tray: str) -> bool:
        if self.view_state.playing:
            return super().can_put_in(tray)
        return bool(self.selected_outside(tray))

    def put_in(self, tray: str) -> None:
        if self.view_state.playing:
            super().put_in(tray)
        else:
            self._editor.edit(stack_edits.put_in_tray, self.selected_outside(tray), tray)
