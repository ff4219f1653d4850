"""The status bar: how to use the tool, the cell under the pointer, and warnings."""

from PySide6.QtWidgets import QStatusBar

from hexwright.document.view_state import ViewState
from hexwright.ui.canvas import keyboard_cursor
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.tools.toolbox import ToolBox
from hexwright.ui.widgets import basics, theme
from hexwright_engine.board import geo_transform
from hexwright_engine.board.board import terrain_name
from hexwright_engine.text import _

_MESSAGE_MS = 6000


class MapStatusBar(QStatusBar):
    """The status bar under a map."""

    def __init__(self, canvas: MapView, tools: ToolBox, view_state: ViewState) -> None:
        super().__init__(sizeGripEnabled=False)
        self._canvas, self._tools, self._view_state = canvas, tools, view_state
        self.usage_label, self.cell_label = basics.label(quiet=True), basics.label()
        self.warning_label = theme.with_role(basics.label(bold=True), "fatal")
        self.usage_label.setMinimumWidth(1)
        self.addWidget(self.usage_label, 1)
        self.addPermanentWidget(self.warning_label)
        self.addPermanentWidget(self.cell_label)
        for signal in (tools.tool_changed, canvas.pointer_moved, canvas.keyboard_cursor.toggled):
            signal.connect(self.refresh)
        self.messageChanged.connect(self._show_usage)

    def refresh(self) -> None:
        """Describe the current tool and the cell under the pointer."""
        self._show_usage()
        view, cell, facts = self._view_state.view, self._canvas.pointed_cell, []
        if cell is not None and cell in view.board.grid:
            facts = [view.board.grid.name(cell), terrain_name(view.board.terrain.get(cell, ""))]
            facts.append(view.side_title(view.owners.get(cell, "")))
            facts += geo_transform.describe_cell_geography(view.board, cell)
        self.cell_label.setText(" · ".join(filter(None, facts)))

    def _show_usage(self) -> None:
        uses_keys = self._canvas.keyboard_cursor.point is not None
        usage = _(keyboard_cursor.USAGE if uses_keys else self._tools.current.usage)
        # Qt hides the label under a message, but shows it again if the bar changes its height.
        self.usage_label.setText("" if self.currentMessage() else usage)
        self.usage_label.setToolTip(usage)  # A narrow window cuts it short.

    def show_message(self, text: str) -> None:
        """Show a message for a few seconds."""
        self.showMessage(text, _MESSAGE_MS)

    def set_working_copy_error(self, cause: str) -> None:
        """Warn that the working copy cannot be written. With no cause, remove the warning."""
        self.warning_label.setText(_("No working copy: save often") if cause else "")
        self.warning_label.setToolTip(basics.plain_tooltip(cause) if cause else "")
