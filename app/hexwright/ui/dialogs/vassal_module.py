"""The dialog in which a VASSAL module's board and set-up are chosen."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from hexwright.export import picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache, to_qimage
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import formats, input_files, vassal
from hexwright_engine.files.vassal import contents, reader
from hexwright_engine.files.vassal.boards import BoardOption
from hexwright_engine.model.state import PUBLIC
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

_ICON = QSize(112, 84)
_PREVIEW = QSize(560, 420)
_POLL_MS = 50
_NAME = Qt.ItemDataRole.UserRole


Opened = tuple[Session, list[HexwrightError]]


def ask_what_to_open(parent: QWidget, path: Path) -> Callable[[], Opened] | None:
    """Ask for a board and a set-up, or a saved game's module. Return what opens it, or None."""
    if path.suffix.lower() == vassal.SAVE_SUFFIX:
        kinds = common_dialogs.file_filter(_("VASSAL modules"), [vassal.MODULE_SUFFIX])
        title = _("Choose the module of “{name}”").format(name=path.name)
        module = reader.find_module(path) or common_dialogs.ask_open(parent, title, kinds)
        choice = vassal.Choice(module=module)
        return partial(formats.open_with_warnings, path, choice=choice) if module else None
    found = common_dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: contents.read(path)
    )
    if found is None:
        return None
    if len(found.boards) <= 1 and not found.setups:
        return partial(formats.open_with_warnings, path)
    dialog = ModuleDialog(parent, path, found)
    is_accepted, game = dialog.run(), dialog.game

    def previewed_game() -> Opened:
        input_files.record(path)
        return game.result()

    return previewed_game if is_accepted else None


def _preview(game: Future[Opened]) -> tuple[QImage, str]:
    """Return the game's picture, without its secrets, and how many pieces it has."""
    session = game.result()[0]
    settings = PictureSettings(2 * _PREVIEW.width())
    image = picture.render(session.view(PUBLIC), ImageCache(session.assets), settings)
    state = session.state
    in_trays = sum(bool(unit.tray) for unit in state.units.values())
    summary = _("Pieces on the map: {on_map}. In trays: {in_trays}. In the library: {types}.")
    on_map = len(state.units) - in_trays
    return image, summary.format(on_map=on_map, in_trays=in_trays, types=len(state.types))


class ModuleDialog(Dialog):
    """Lists the boards and the set-ups, and shows the chosen pair as it will open."""

    def __init__(self, parent: QWidget, path: Path, found: contents.Contents) -> None:
        super().__init__(parent)
        self.setWindowTitle(found.name or path.name)
        self._path = path
        # One thread each, so that a long list of boards does not hold up the preview.
        self._icon_thread, self._preview_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._icons: dict[int, Future[QImage]] = {}
        self._pending_preview: Future[tuple[QImage, str]] | None = None

        self.boards, self.setups = QListWidget(), QListWidget()
        self.boards.setIconSize(_ICON)
        blank = QPixmap(_ICON)
        blank.fill(Qt.GlobalColor.transparent)
        for row, (name, option) in enumerate(found.boards.items()):
            _add_item(self.boards, name, name).setIcon(QIcon(blank))
            self._icons[row] = self._icon_thread.submit(self._board_image, option)
        _add_item(self.setups, _("Only the pieces that start on the board"), "")
        for name in found.setups:
            _add_item(self.setups, name, name)
        self.boards.setCurrentRow(0)
        # Where there are set-ups, the bare board often has no pieces at all.
        self.setups.setCurrentRow(1 if found.setups else 0)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(_PREVIEW)
        self.summary = basics.label(wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Open | kinds.Cancel)
        self.open_button = buttons.button(kinds.Open)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        layout = QGridLayout(self)
        for row, (title, names) in enumerate(
            ((_("Board"), self.boards), (_("Set-up"), self.setups))
        ):
            names.setAccessibleName(title)
            names.setMinimumWidth(290)
            names.currentRowChanged.connect(self._start_preview)
            names.itemDoubleClicked.connect(self.open_button.click)
            layout.addWidget(basics.label(title, bold=True), 2 * row, 0)
            layout.addWidget(names, 2 * row + 1, 0)
        layout.addWidget(self.preview, 0, 1, 4, 1)
        layout.addWidget(self.summary, 4, 0, 1, 2)
        layout.addWidget(buttons, 5, 0, 1, 2)
        layout.setColumnStretch(1, 1)
        layout.setRowStretch(1, 2)
        layout.setRowStretch(3, 1)
        self.shrink_to_fit(self.preview)

        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._show_finished)
        self._timer.start()
        self.game: Future[Opened] = Future()
        """The chosen game. It is read once, for both the preview and the window."""
        self._start_preview()

    def choice(self) -> vassal.Choice:
        # The main board is left unnamed, so that a set-up can bring boards of its own.
        board = self.boards.currentItem().data(_NAME) if self.boards.currentRow() > 0 else ""
        return vassal.Choice(board, self.setups.currentItem().data(_NAME))

    def done(self, result: int) -> None:
        self._timer.stop()
        if self._pending_preview:
            self._pending_preview.cancel()
        self._icon_thread.shutdown(wait=False, cancel_futures=True)
        self._preview_thread.shutdown(wait=False, cancel_futures=not result)
        super().done(result)

    def _board_image(self, option: BoardOption) -> QImage:
        try:
            return to_qimage(contents.board_picture(self._path, option, 2 * _ICON.width()))
        except HexwrightError:
            return QImage()  # Choosing the board shows the cause.

    def _start_preview(self) -> None:
        if self._pending_preview:
            self._pending_preview.cancel()
        self.game.cancel()
        read = partial(formats.open_with_warnings, self._path, choice=self.choice())
        self.game = self._preview_thread.submit(read)
        self._pending_preview = self._preview_thread.submit(_preview, self.game)
        self.preview.clear()
        self.summary.setText(_("Reading…"))
        self.open_button.setEnabled(True)

    def _show_finished(self) -> None:
        for row in [row for row, icon in self._icons.items() if icon.done()]:
            if not (image := self._icons.pop(row).result()).isNull():
                self.boards.item(row).setIcon(QIcon(QPixmap.fromImage(image)))
        if not (self._pending_preview and self._pending_preview.done()):
            return
        finished, self._pending_preview = self._pending_preview, None
        try:
            image, summary = finished.result()
        except HexwrightError as error:
            self.summary.setText(error.message)
            self.open_button.setEnabled(not isinstance(error, FileError))
            return
        self.preview.setPixmap(basics.fitted_pixmap(self, image, self.preview.size()))
        self.summary.setText(summary)


def _add_item(names: QListWidget, text: str, name: str) -> QListWidgetItem:
    item = QListWidgetItem(text, names)
    item.setData(_NAME, name)
    return item
