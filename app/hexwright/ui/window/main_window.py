"""The main window, which shows the start page, the map or the curtain."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
)
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.ui.dialogs.about import AboutDialog
from hexwright.ui.widgets.keyboard_focus import EnterKeyFilter, move_focus
from hexwright.ui.window.file_commands import FileCommands, local_file
from hexwright.ui.window.menus import Menus
from hexwright.ui.window.start_page import StartPage
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright.ui.window.map_ui import MapUi

_DEFAULT_SIZE = QSize(1500, 900)
_rebuilt_windows: list["MainWindow"] = []
"""Keeps these windows alive, since Python would collect one that nothing refers to."""


class MainWindow(QMainWindow):
    """A window with one document, its menus and its start page. `MapUi` has the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.files = FileCommands(self, self.document)
        self.menus = Menus(self, self.document.editor)
        self.start_page = StartPage()
        self.map_ui: MapUi | None = None
        """All that only a map needs. The start page comes up much sooner without it."""
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start_page)
        self.setCentralWidget(self._stack)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        EnterKeyFilter(self)
        self._restore_geometry()
        self._bind_menus()
        self._connect_start_page()
        self.document.opening.connect(self.ensure_map_ui)
        self.start_page.setFocus()
        self._refresh()

    def _restore_geometry(self) -> None:
        geometry = user_data.settings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(_DEFAULT_SIZE.boundedTo(self.screen().availableSize()))
            if self.size() != _DEFAULT_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _save_geometry(self) -> None:
        user_data.settings().setValue("geometry", self.saveGeometry())

    def _bind_menus(self) -> None:
        files = self.files
        self.menus.bind(
            {
                "new-file": partial(files.new_map, "file"),
                "new-clipboard": partial(files.new_map, "clipboard"),
                "new-generated": partial(files.new_map, "generated"),
                "new-white": partial(files.new_map, "white"),
                "open": files.open,
                "save": files.save,
                "save-as": files.save_as,
                "close": files.close,
                "quit": self.close,
                "paste": self.paste,
                "about": lambda: AboutDialog(self).exec(),
            }
        )
        self.menus.file_requested.connect(files.open_path)
        self.menus.language_changed.connect(self.rebuild)

    def _connect_start_page(self) -> None:
        page, files = self.start_page, self.files
        page.new_requested.connect(files.new_map)
        page.open_requested.connect(files.open)
        page.file_requested.connect(files.open_path)
        page.recovery_requested.connect(files.recover)
        page.discard_requested.connect(files.discard)
        files.unsaved_work_changed.connect(page.list_unsaved_work)

    def ensure_map_ui(self) -> "MapUi":
        """Return `map_ui`, which is imported and built the first time."""
        from hexwright.ui.window.map_ui import MapUi

        if self.map_ui is None:
            self.map_ui = MapUi(self, self.document, self.menus, self.files)
            self._stack.addWidget(self.map_ui.map_area)
            self._stack.addWidget(self.map_ui.curtain)
            view_state = self.document.view_state
            for signal in (view_state.opened, view_state.curtain_moved, self.files.closed):
                signal.connect(self._show_central_widget)
            for signal in (
                view_state.changed,
                view_state.selection_changed,
                view_state.mode_changed,
                self.document.storage.modified_changed,
            ):
                signal.connect(self._refresh)
            view_state.curtain_moved.connect(self.map_ui.clear_seat_traces)
            self._show_central_widget()
        return self.map_ui

    # What is shown

    def _show_central_widget(self) -> None:
        view_state, map_ui = self.document.view_state, self.ensure_map_ui()
        widget: QWidget = self.start_page
        if view_state.is_open:
            widget = map_ui.curtain if view_state.is_curtain_down else map_ui.map_area
        self._stack.setCurrentWidget(widget)
        map_ui.set_bars_visible(widget is map_ui.map_area)
        (map_ui.canvas if widget is map_ui.map_area else widget).setFocus()
        self._refresh()

    def _refresh(self) -> None:
        storage = self.document.storage
        # Qt takes [*] for the position of the mark of unsaved work, and [*][*] for the text itself.
        title = _("{name} – Hexwright").format(name=storage.name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowTitle(title if storage.is_open else _("Hexwright") + "[*]")
        self.setWindowModified(storage.modified)
        self.menus.refresh()
        if self.map_ui:
            self.map_ui.refresh()

    # Commands

    def paste(self) -> None:
        """Paste into the map, or else open the file or image that is on the clipboard."""
        if not (self.document.storage.is_open and self.ensure_map_ui().paste()):
            self.files.open_mime_data(QGuiApplication.clipboard().mimeData())

    def rebuild(self) -> None:
        """Replace this window with one in the current language, with the game just as it is."""
        self.files.finish_typing()
        self._save_geometry()
        window = MainWindow()
        _rebuilt_windows.append(window)
        window.show()
        if self.document.storage.is_open:
            second_viewer = self.ensure_map_ui().second_screen.viewer
            hosted = self.ensure_map_ui().hosting_commands.running()
            window.document.take_over(self.document)
            if hosted:
                window.ensure_map_ui().hosting_commands.resume(*hosted)
            if second_viewer:
                window.ensure_map_ui().second_screen.show(second_viewer)
        self.close()
        self.deleteLater()

    # Events

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible() and self.map_ui:
            self.document.view_state.changed.emit()  # Rich text holds the old theme's colours.

    def focusNextPrevChild(self, forwards: bool) -> bool:
        focused = self.focusWidget()
        # Qt also calls this when the focused widget is hidden or disabled, which is no Tab.
        is_gone = focused is not None and not (focused.isVisible() and focused.isEnabled())
        if is_gone and self.map_ui and self.map_ui.canvas.isVisible():
            self.map_ui.canvas.setFocus()
            return True
        return move_focus(self, forwards=forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        is_unit = self.map_ui is not None and self.map_ui.unit_drop.accepts(data)
        event.setAccepted(is_unit or data.hasImage() or bool(local_file(data)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if self.map_ui and self.map_ui.unit_drop.accepts(event.mimeData()):
            event.setAccepted(self.map_ui.unit_drop.hover(event.position()))

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        if self.map_ui and self.map_ui.unit_drop.accepts(data):
            self.map_ui.unit_drop.drop(event.position())
        else:
            # Later, from a copy: the other program waits for as long as a drop takes.
            copy = QMimeData()
            copy.setUrls(data.urls())
            if data.hasImage():
                copy.setImageData(QImage(data.imageData()))
            QTimer.singleShot(0, self, lambda: self.files.open_mime_data(copy))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.confirm_close())
        if event.isAccepted():
            self._save_geometry()
            self.document.close()
