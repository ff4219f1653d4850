"""The dialogs that follow opening another tool's map: what was left out, and its tiles' terrain."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialogButtonBox,
    QHeaderView,
    QMessageBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.document import Document
from hexwright.document.editor import GameEditor
from hexwright.render.image_cache import to_qimage
from hexwright.ui.dialogs.strengths import edit_strengths
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.board.board import Board, terrain_name
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import images
from hexwright_engine.files.mosaic import painter, tile_terrain
from hexwright_engine.files.mosaic.model import Mosaic, Tile
from hexwright_engine.model.selection import Selection
from hexwright_engine.ruleset.edits import board_edits, selection_edits, strength_edits
from hexwright_engine.text import _, ngettext

_MAX_LINES = 12
_ICON = 40
_TILE, _CELLS, _TERRAIN = range(3)
_KEY = Qt.ItemDataRole.UserRole
# These keys cannot clash with a terrain's name, which is never blank.
_UNCHANGED, _OPEN = "", " "


def show_import_summary(
    parent: QWidget, document: Document, left_out: list[HexwrightError]
) -> None:
    """List what the import left out, and offer terrain from tiles, if either applies."""
    board = document.editor.state.board
    mosaic = tile_terrain.mosaic_of(board, document.editor.session.assets)
    has_tiles = bool(mosaic and mosaic.tiles)
    if not (left_out or has_tiles):
        return
    lines = [f"• {each.message}" for each in left_out[:_MAX_LINES]]
    if more := len(left_out[_MAX_LINES:]):
        message = ngettext("And {count} more thing.", "And {count} more things.", more)
        lines.append(message.format(count=more))
    head = _("“{name}” is open as a new map. Its own file will not be changed.")
    parts = [
        head.format(name=document.storage.name),
        "\n".join(lines) or _("Nothing was left out."),
    ]
    box = common_dialogs.message_box(parent, QMessageBox.Icon.Information, "\n\n".join(parts))
    box.setDefaultButton(done := box.addButton(QMessageBox.StandardButton.Ok))
    box.setEscapeButton(done)
    wanted: list[Callable[[QWidget, GameEditor], None]] = []
    if has_tiles:
        offer = box.addButton(_("Terrain from tiles…"), QMessageBox.ButtonRole.ActionRole)
        offer.clicked.connect(lambda: wanted.append(choose_tile_terrain))
    if strength_edits.rows_of(document.editor.state):
        table = box.addButton(_("Strengths and sides…"), QMessageBox.ButtonRole.ActionRole)
        table.clicked.connect(lambda: wanted.append(edit_strengths))
    if windows := frozenset(key for key, wall in board.walls.items() if wall.window):
        box.setInformativeText(_("Are they windows, or open doors?"))
        done.setText(_("Windows"))
        doors = box.addButton(_("Open doors"), QMessageBox.ButtonRole.AcceptRole)
        doors.clicked.connect(lambda: _make_open_doors(document.editor, windows))
    box.exec()
    for follow_up in wanted:
        follow_up(parent, document.editor)


def _make_open_doors(editor: GameEditor, walls: frozenset[int]) -> None:
    editor.edit(
        selection_edits.set_walls_and_notes,
        Selection(walls=walls),
        window=False,
        door=True,
        open=True,
    )


def choose_tile_terrain(parent: QWidget, editor: GameEditor) -> None:
    """Ask which terrain each of a Tiled map's tiles stands for, and paint it."""
    if not editor.check_can_edit("terrain"):
        return
    board, assets = editor.state.board, editor.session.assets

    def read(_progress: common_dialogs.Progress) -> _TileUsage:
        if (mosaic := tile_terrain.mosaic_of(board, assets)) is None or not mosaic.tiles:
            raise FileError(_("This map has no tiles. Only a map made in Tiled has them."))
        return _TileUsage(board, mosaic)

    if usage := common_dialogs.run_with_progress(parent, _("Reading the tiles…"), read):
        dialog = TileTerrainDialog(parent, board, usage)
        if dialog.run():
            editor.edit(
                board_edits.set_terrain, tile_terrain.terrain_by_cell(usage.placed, dialog.chosen)
            )


class _TileUsage:
    """A map's tiles, with counts, icons and guessed terrain. It is slow, and needs no widget."""

    def __init__(self, board: Board, mosaic: Mosaic) -> None:
        self.tiles, self.placed = mosaic.tiles, tile_terrain.tiles_on_cells(board, mosaic)
        self.counts = Counter(tile for _cell, tile in self.placed)
        self.proposed = tile_terrain.propose_terrain(board, mosaic, self.placed)
        tile_painter = painter.MosaicPainter(mosaic)
        with images.reporting_damage():
            cuts = {
                number: tile_painter.region_image(self.tiles[number].region)
                for number in self.counts
            }
            self.pictures = {
                number: to_qimage(cut.resize(_ICON / max(cut.width, cut.height), kernel="nearest"))
                for number, cut in cuts.items()
            }


class TileTerrainDialog(Dialog):
    """A dialog that lists a map's tiles, with a choice of terrain for each."""

    def __init__(self, parent: QWidget, board: Board, usage: _TileUsage) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Terrain from tiles"))
        self._placed = usage.placed
        self.terrain = basics.Chooser(
            [
                (_UNCHANGED, _("Leave as it is")),
                (_OPEN, _("Open ground")),
                *((k, terrain_name(k), swatch(t.colour)) for k, t in board.terrain_types.items()),
            ]
        )
        self.terrain.chosen.connect(self._choose)
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setIconSize(QSize(_ICON, _ICON))
        self.list.setHeaderLabels([_("Tile"), _("Cells"), _("Terrain")])
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(_TILE, QHeaderView.ResizeMode.Stretch)
        self.list.setColumnWidth(_CELLS, 70)
        self.list.setColumnWidth(_TERRAIN, 180)
        self.list.itemSelectionChanged.connect(self._show_selected)
        self.list.itemDoubleClicked.connect(lambda: self.terrain.showPopup())
        self._items: dict[int, QTreeWidgetItem] = {}
        for number, count in usage.counts.most_common():
            icon = QIcon(QPixmap.fromImage(usage.pictures[number]))
            self._items[number] = item = self._item(usage.tiles[number], icon, count)
            self._set_terrain(item, usage.proposed.get(number, _UNCHANGED))
        self._total = basics.label(quiet=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.button(kinds.Ok).setText(_("Paint"))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        advice = _(
            "Select one tile or several, and choose their terrain. Some are guessed from their "
            "names and properties. In a stack of tiles, the highest with a choice counts."
        )
        caption = basics.label(_("&Terrain of the selected tiles"))
        caption.setBuddy(self.terrain)
        box = QVBoxLayout(self)
        box.addWidget(basics.label(advice, wrap=True))
        box.addWidget(self.list, 1)
        box.addWidget(basics.row(caption, self.terrain))
        box.addWidget(basics.row(self._total, None, buttons))
        self.resize(560, 600)
        if self._items:
            self.list.setCurrentItem(next(iter(self._items.values())))
        self._show_total()

    @property
    def chosen(self) -> dict[int, str | None]:
        """The terrain chosen for each tile, by number. None means open ground."""
        keys = {number: item.data(_TERRAIN, _KEY) for number, item in self._items.items()}
        return {number: None if key == _OPEN else key for number, key in keys.items() if key}

    def _item(self, tile: Tile, icon: QIcon, count: int) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self.list, [tile.name, str(count)])
        item.setIcon(_TILE, icon)
        item.setToolTip(_TILE, basics.plain_tooltip(", ".join(tile.hints) or tile.name))
        return item

    def _set_terrain(self, item: QTreeWidgetItem, key: str) -> None:
        index = self.terrain.findData(key)
        item.setData(_TERRAIN, _KEY, key)
        item.setText(_TERRAIN, self.terrain.itemText(index) if key else "—")
        item.setData(
            _TERRAIN, Qt.ItemDataRole.DecorationRole, self.terrain.itemIcon(index).pixmap(16)
        )

    def _show_selected(self) -> None:
        keys = {item.data(_TERRAIN, _KEY) for item in self.list.selectedItems()}
        self.terrain.setEnabled(bool(keys))
        self.terrain.set_key(keys.pop() if len(keys) == 1 else None)

    def _choose(self, key: str) -> None:
        for item in self.list.selectedItems():
            self._set_terrain(item, key)
        self._show_total()

    def _show_total(self) -> None:
        count = len(tile_terrain.terrain_by_cell(self._placed, self.chosen))
        message = ngettext("{count} cell will be painted.", "{count} cells will be painted.", count)
        self._total.setText(message.format(count=count))
