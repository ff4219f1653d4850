"""The main window. It puts the parts together and connects them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
)
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.ui.canvas import keyboard_cursor
from hexwright.ui.panels.edit.unit_library import UNIT_MIME
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.keyboard_focus import EnterKeyFilter, move_focus
from hexwright.ui.window.file_commands import FileCommands, local_file
from hexwright.ui.window.hotseat.seat_controller import SeatController
from hexwright.ui.window.hotseat.second_screen import SecondScreen
from hexwright.ui.window.menus import Menus
from hexwright.ui.window.start_page import StartPage
from hexwright_engine.board import geo_transform
from hexwright_engine.board.board import terrain_name
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.ruleset.edits.selection_edits import Selection
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright.ui.canvas.map_scene import Pointer
    from hexwright.ui.canvas.map_view import MapView

_TOLD_MS = 6000
_SIZE = QSize(1500, 900)
_FOR_A_MAP = {"canvas", "tools", "docks", "strip", "battle_bar", "editing", "top_bar", "curtain"}
_successors: list["MainWindow"] = []
"""Python would collect a window that nothing holds."""


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.seat_controller = SeatController(self, self.document)
        self.second_screen = SecondScreen(self, self.document)
        self.files = FileCommands(self, self.document)
        self.menus = Menus(self)
        self.start_page = StartPage()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.setCentralWidget(self._pages)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        EnterKeyFilter(self)
        geometry = user_data.settings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(_SIZE.boundedTo(room))
            if self.size() != _SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.start_page.new_requested.connect(self.files.new_map)
        self.start_page.open_requested.connect(self.files.open)
        self.start_page.file_requested.connect(self.files.open_path)
        self.start_page.recovery_requested.connect(self.files.recover)
        self.start_page.discard_requested.connect(self.files.discard)
        self.files.unsaved_work_changed.connect(self.start_page.list_unsaved_work)
        self._furnished = False
        self.document.opening.connect(self._furnish)
        self.start_page.setFocus()
        self._refresh()

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in _FOR_A_MAP and not self._furnished:
                self._furnish()
            return object.__getattribute__(self, name)

    def _furnish(self) -> None:
        """Build what only a map needs. The start page comes up much sooner without it."""
        from hexwright.ui.canvas.map_view import MapView
        from hexwright.ui.panels.play.turn_strip import TurnStrip
        from hexwright.ui.tools.toolbox import ToolBox
        from hexwright.ui.window.battle_bar import BattleBar
        from hexwright.ui.window.edit_commands import EditCommands
        from hexwright.ui.window.hotseat.curtain import Curtain
        from hexwright.ui.window.panel_dock import PanelDock
        from hexwright.ui.window.top_bar import TopBar

        if self._furnished:
            return
        self._furnished = True
        self.canvas = MapView(self.document)
        self.tools = ToolBox(self.canvas)
        self.panels = PanelDock(self, self.canvas)
        self.turn_strip = TurnStrip(self.document)
        self.battle_bar = BattleBar(self.document)
        self.edit_commands = EditCommands(self.canvas, self.tools)
        self.menus.add_tools(self.tools)
        self.top_bar = TopBar(self.seat_controller, self.tools, self.menus.actions)
        self.curtain = Curtain(self.seat_controller)
        self._lay_out()
        self._connect()
        self._show_page()

    def _lay_out(self) -> None:
        self._table = QWidget()
        column = QVBoxLayout(self._table)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.battle_bar)
        column.addWidget(self.turn_strip)
        column.addWidget(self.canvas, 1)
        self._pages.addWidget(self._table)
        self._pages.addWidget(self.curtain)
        self.addToolBar(self.top_bar)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self.tools.bar)
        self.usage_label, self.cell_label = basics.label(), basics.label()
        self.usage_label.setMinimumWidth(1)
        self.statusBar().addWidget(self.usage_label, 1)
        self.warning_label = basics.label(bold=True)
        self.statusBar().addPermanentWidget(self.warning_label)
        self.statusBar().addPermanentWidget(self.cell_label)

    def _connect(self) -> None:
        from hexwright.ui.dialogs import history_corrections

        document, docks, tools = self.document, self.panels, self.tools
        for signal in (document.opened, document.curtain_moved, self.files.closed):
            signal.connect(self._show_page)
        for signal in (document.changed, document.selection_changed, document.saved):
            signal.connect(self._refresh)
        for signal in (document.mode_changed, tools.tool_changed, self.canvas.pointer_moved):
            signal.connect(self._refresh)
        document.curtain_moved.connect(self._sweep)
        self.seat_controller.turn_ended.connect(lambda: docks.show(docks.history))
        docks.history.take_back_requested.connect(
            partial(history_corrections.take_back, self, document)
        )
        docks.history.reason_requested.connect(
            partial(history_corrections.edit_reason, self, document)
        )
        docks.history.correction_requested.connect(
            partial(history_corrections.correct_step, self, document)
        )
        docks.posts.publish_requested.connect(self.publish)
        self.files.status_message.connect(self._tell)
        document.working_copy_failed.connect(self._raise_alarm)
        self.turn_strip.unit_requested.connect(self._go_to_unit)
        docks.library.chosen.connect(self._take_from_library)
        docks.terrain.chosen.connect(self._take_paint)
        docks.terrain.guess_requested.connect(lambda: tools.activate(tools.guess, focus=True))
        tools.tool_changed.connect(self._show_tool_panel)
        tools.select.picked.connect(lambda: docks.show(docks.inspector))
        tools.select.menu_requested.connect(self._offer_menu)
        self.canvas.keyboard_cursor.toggled.connect(self._refresh)

    # What is shown

    def _show_page(self) -> None:
        game = self.curtain if self.document.is_curtain_down else self._table
        page = game if self.document.is_open else self.start_page
        self._pages.setCurrentWidget(page)
        for part in (self.top_bar, self.tools.bar, self.panels.dock, self.statusBar()):
            part.setVisible(page is self._table)
        (self.canvas if page is self._table else page).setFocus()
        self._refresh()

    def _sweep(self) -> None:
        from hexwright.ui.window.hotseat.curtain import clear_seat_traces

        self.tools.activate_default()
        self.statusBar().clearMessage()
        clear_seat_traces(self.canvas)
        if self.panels.reference:  # It remembers what was looked up.
            self.panels.reference.deleteLater()
            self.panels.reference = None

    def _refresh(self) -> None:
        document, view = self.document, self.document.view
        # Qt takes [*] for the place of the mark of unsaved work, and [*][*] for the text itself.
        title = _("{name} – Hexwright").format(name=document.name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowTitle(title if document.is_open else _("Hexwright") + "[*]")
        self.setWindowModified(document.modified)
        self.menus.refresh()
        if not self._furnished:
            return
        self.turn_strip.setVisible(document.playing)
        by_keys = self.canvas.keyboard_cursor.point is not None
        self.usage_label.setText(_(keyboard_cursor.USAGE if by_keys else self.tools.current.usage))
        self.usage_label.setToolTip(self.usage_label.text())  # A narrow window cuts it short.
        cell, facts = self.canvas.pointed_cell, []
        if cell is not None and cell in view.board.grid:
            facts = [view.board.grid.name(cell), terrain_name(view.board.terrain.get(cell, ""))]
            facts.append(view.side_title(view.owners.get(cell, "")))
            facts += geo_transform.describe_cell_geography(view.board, cell)
        self.cell_label.setText(" · ".join(filter(None, facts)))

    def _tell(self, text: str) -> None:
        self.statusBar().showMessage(text, _TOLD_MS)

    def _raise_alarm(self, cause: str) -> None:
        self.warning_label.setText(_("No working copy: save often") if cause else "")
        self.warning_label.setToolTip(basics.plain_tooltip(cause) if cause else "")

    def _offer_menu(self) -> None:
        if pointer := self.tools.select.pointer:
            at = self.canvas.frame.point(pointer.point).toPoint()
            self.menus.context_menu().popup(self.canvas.viewport().mapToGlobal(at))

    def _show_tool_panel(self) -> None:
        docks = self.panels
        panels = {"place": docks.library, "grid": docks.grid, "guess": docks.terrain}
        if panel := panels.get(self.tools.current.id):
            self.panels.show(panel)

    def _take_from_library(self) -> None:
        if entry := self.panels.library.entry:
            self.tools.place.set_entry(entry, self.panels.library.side.key)
            self.tools.activate(self.tools.place, focus=True)

    def _take_paint(self, terrain: str) -> None:
        self.tools.set_paint(f"terrain:{terrain}")
        if self.tools.current is self.tools.guess:
            self.tools.guess.paint_chooser.set_key(terrain)
        elif self.tools.current is not self.tools.fill:
            self.tools.activate(self.tools.brush)

    def _go_to_unit(self, name: str) -> None:
        self.tools.activate(self.tools.move, focus=True)
        self.document.select(Selection.of(name))
        self.canvas.reveal(self.document.view.units[name].at)
        self.canvas.keyboard_cursor.go_to_unit(name)

    # Commands. Each loads its dialog when it is first used, so that the window starts sooner.

    def next_unit(self) -> None:
        if owed := self.turn_strip.units_without_orders():
            places = (
                place for place, name in enumerate(owed) if name in self.document.selection.units
            )
            self._go_to_unit(owed[(next(places, -1) + 1) % len(owed)])

    def paste(self) -> None:
        document, data = self.document, QGuiApplication.clipboard().mimeData()
        if document.is_open and self.edit_commands.paste():
            return
        gathering = document.is_open and document.playing and self.panels.posts.is_available
        # A copied image may come with its address as text, and copied text with a picture of it.
        if (
            gathering
            and data
            and len(data.text().split()) > data.hasImage()
            and not local_file(data)
        ):
            self.paste_posts()
        else:
            self.files.open_mime_data(data)

    def paste_posts(self) -> None:
        self.seat_controller.set_playing(True)
        self.document.select(Selection())
        self.panels.dock.show()
        self.panels.show(self.panels.posts)
        self.panels.posts.paste()

    def remove_image(self) -> None:
        if self.document.check_can_edit("image"):
            self.document.edit(board_edits.set_image, None)

    def edit_settings(self) -> None:
        from hexwright.ui.dialogs.house_rules.dialog import HouseRulesDialog

        dialog = HouseRulesDialog(self, self.document)
        dialog.exec()
        dialog.deleteLater()
        if dialog.wants_type_editor:
            self.panels.library.open_type_editor()

    def rebuild(self) -> None:
        """Give way to a window whose words are made anew, with the game just as it is here."""
        self.files.finish_typing()
        user_data.settings().setValue("geometry", self.saveGeometry())
        window, projected = MainWindow(), self.second_screen.viewer
        _successors.append(window)
        window.show()
        if self.document.is_open:
            window.document.take_over(self.document)
        if projected:
            window.second_screen.show(projected)
        self.close()
        self.deleteLater()

    def simulate(self) -> None:
        from hexwright.ui.dialogs.simulation.dialog import show_simulation

        show_simulation(self.canvas)

    def export(self) -> None:
        from hexwright.ui.dialogs.export.picture_dialog import PictureDialog

        self._run(PictureDialog)

    def publish(self) -> None:
        from hexwright.ui.dialogs.export.publish_dialog import PublishDialog

        self._run(PublishDialog)

    def export_for_printing(self) -> None:
        from hexwright.ui.dialogs.export.print_dialog import PrintDialog

        self._run(PrintDialog)

    def replay(self) -> None:
        from hexwright.ui.dialogs.replay import ReplayDialog

        self._run(ReplayDialog)

    def _run(self, kind: Callable[["MapView"], Any]) -> None:
        self.files.finish_typing()
        dialog = kind(self.canvas)
        dialog.exec()
        self._tell(dialog.outcome)
        dialog.deleteLater()

    def export_explanation(self) -> None:
        from hexwright.ui.dialogs.export import attack_explanation

        self._tell(attack_explanation.save_explanation(self, self.document))

    def copy_picture(self) -> None:
        from hexwright.export import picture
        from hexwright.export.picture_settings import PictureSettings
        from hexwright.ui.dialogs.export.picture_dialog import remembered_width

        document = self.document
        self.files.finish_typing()
        view = document.session.view(PUBLIC if document.viewer == GM else document.viewer)
        plan = PictureSettings(remembered_width(), hidden=document.hidden_layers)
        image = common_dialogs.run_with_progress(
            self,
            _("Drawing the picture…"),
            lambda progress: picture.render(view, document.image_cache, plan, progress),
        )
        if image is not None:
            QGuiApplication.clipboard().setImage(image)
            self._tell(_("The picture is on the clipboard."))

    # Events

    def _dropped_at(self, event: QDropEvent) -> "Pointer | None":
        from hexwright.ui.canvas.map_scene import Pointer

        at = self.canvas.viewport().mapFrom(self, event.position())
        grid, point = self.document.view.board.grid, self.canvas.frame.to_grid(at)
        on_map = (
            self.canvas.viewport().rect().contains(at.toPoint()) and grid.cell_at(point) in grid
        )
        return Pointer(point, grid.cell_at(point), True) if on_map else None

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards=forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(data.hasFormat(UNIT_MIME) or data.hasImage() or bool(local_file(data)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if event.mimeData().hasFormat(UNIT_MIME):
            pointer = self._dropped_at(event)
            self.tools.place.hover(pointer)
            self.canvas.map_scene.update()
            event.setAccepted(pointer is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        if data.hasFormat(UNIT_MIME):
            if pointer := self._dropped_at(event):
                self.tools.place.place_at(pointer.cell)
                self.tools.activate(self.tools.select, focus=True)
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
            user_data.settings().setValue("geometry", self.saveGeometry())
            self.document.close()
