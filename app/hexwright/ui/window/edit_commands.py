"""The Edit menu's commands: undo, the clipboard, and selecting, deleting and turning."""

from functools import partial

import msgspec
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.tools.toolbox import ToolBox
from hexwright.ui.window.menus import Handlers
from hexwright_engine.model.assets import PICTURE_KEYS, Asset
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.edits.selection_edits import Clip
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.text import _

CLIP_MIME = "application/x-hexwright-pieces"


class _ClipboardData(msgspec.Struct):
    """What was copied, with its pictures, so that it can be pasted into another map or window."""

    clip: Clip
    pictures: list[Asset]


def _all_items(state: State) -> Selection:
    board = state.board
    return Selection(frozenset(state.units), frozenset(board.walls), frozenset(board.notes))


class EditCommands:
    """Runs the Edit menu's commands on the selection."""

    def __init__(self, canvas: MapView, tools: ToolBox, editor: GameEditor) -> None:
        self._canvas, self._tools = canvas, tools
        self._editor, self._view_state = editor, editor.view_state

    def handlers(self) -> Handlers:
        """Return these commands by their ids in the menu table."""
        return {
            "undo": self._view_state.undo,
            "redo": self._view_state.redo,
            "cut": self.cut,
            "copy": self.copy,
            "duplicate": self.duplicate,
            "delete": self.delete,
            "select-all": self.select_all,
            "turn-left": partial(self.turn, -1),
            "turn-right": partial(self.turn, 1),
        }

    def select_all(self) -> None:
        self._tools.activate_default()
        self._view_state.select(
            self._view_state.filter_selectable(_all_items(self._view_state.view))
        )

    def _copy_selection(self) -> _ClipboardData:
        view, assets = self._view_state.view, self._editor.session.assets
        clip = selection_edits.copy(view, self._view_state.selection)
        keys = {values_of(view, unit).get(key) for unit in clip.units for key in PICTURE_KEYS}
        return _ClipboardData(clip, [assets[key] for key in keys if key])

    def copy(self) -> None:
        if self._view_state.selection:
            data = QMimeData()
            data.setData(CLIP_MIME, msgspec.json.encode(self._copy_selection()))
            QGuiApplication.clipboard().setMimeData(data)

    def cut(self) -> None:
        self.copy()
        self.delete()

    def delete(self) -> None:
        if self._view_state.selection:
            self._editor.edit(selection_edits.delete, self._view_state.selection)

    def duplicate(self) -> None:
        if self._view_state.selection:
            self._insert(self._copy_selection())

    def paste(self) -> bool:
        """Paste units, walls and notes. Return False if the clipboard holds none."""
        data = QGuiApplication.clipboard().mimeData()
        if data is None or not data.hasFormat(CLIP_MIME):
            return False
        try:
            copied = msgspec.json.decode(bytes(data.data(CLIP_MIME).data()), type=_ClipboardData)
        except msgspec.DecodeError:
            return False  # Copied by another version of Hexwright.
        self._insert(copied)
        return True

    def _insert(self, copied: _ClipboardData) -> None:
        """Add copies under the pointer, or else next to the originals, and select them."""
        clip = copied.clip
        layers = {"units": clip.units, "walls": clip.walls, "notes": clip.notes}
        if not all(self._editor.check_can_edit(layer) for layer, items in layers.items() if items):
            return
        grid, at = self._view_state.view.board.grid, self._canvas.pointed_cell
        if at is None or at == clip.anchor:
            near = grid.neighbours(clip.anchor)
            middle = grid.column_range[grid.columns // 2], grid.row_range[grid.rows // 2]
            at = max(near) if near else grid.nearest(middle)
        for picture in copied.pictures:
            self._editor.session.add_asset(picture)
        before = _all_items(self._view_state.view)
        if self._editor.edit(selection_edits.paste, clip, at):
            self._tools.activate_default()
            self._view_state.select(_all_items(self._view_state.view) ^ before)

    def turn(self, sides: int) -> None:
        """Turn what the tool holds, or else the selected units, clockwise by this many sides."""
        if not self._tools.current.turn(sides):
            self._turn_selected(sides)
        self._canvas.map_scene.update()

    def _turn_selected(self, sides: int) -> None:
        view = self._view_state.view
        names = self._view_state.selection.units
        if any(values_of(view, view.units[name]).get("facing") for name in names):
            self._editor.edit(selection_edits.turn, names, sides)
        elif self._view_state.selection:
            self._canvas.notice.show_message(
                _("Only a unit with a facing turns. See the Inspector.")
            )
