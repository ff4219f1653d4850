"""The parts of the main window that only a map needs, and the connections between them."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from hexwright.document.document import Document
from hexwright.ui.canvas.map_view import ZOOM_STEP, MapView
from hexwright.ui.dialogs import history_corrections
from hexwright.ui.panels.gm.turn_strip import GmTurnStrip
from hexwright.ui.tools.edit.select import SelectTool
from hexwright.ui.tools.gm.move import GmMoveTool
from hexwright.ui.tools.toolbox import ToolBox
from hexwright.ui.window.battle_bar import BattleBar
from hexwright.ui.window.edit_commands import EditCommands
from hexwright.ui.window.export_commands import ExportCommands
from hexwright.ui.window.file_commands import FileCommands, local_file
from hexwright.ui.window.hosting.commands import HostingCommands
from hexwright.ui.window.hotseat.curtain import Curtain, clear_seat_traces
from hexwright.ui.window.hotseat.seat_controller import SeatController
from hexwright.ui.window.hotseat.second_screen import SecondScreen
from hexwright.ui.window.map_commands import MapCommands
from hexwright.ui.window.menus import Menus
from hexwright.ui.window.panel_dock import PanelDock
from hexwright.ui.window.seed_warning import SeedWarning
from hexwright.ui.window.status_bar import MapStatusBar
from hexwright.ui.window.top_bar import TopBar
from hexwright.ui.window.unit_drop import UnitDrop
from hexwright_engine.model.selection import Selection
from hexwright_engine.text import _


class MapUi(QObject):
    """The canvas with its tools, panels and bars, which are added to a window for its first map."""

    def __init__(
        self, window: QMainWindow, document: Document, menus: Menus, files: FileCommands
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._menus = window, document, menus
        editor = document.editor
        self._view_state = view_state = document.view_state
        self.seat_controller = SeatController(window, editor)
        self.second_screen = SecondScreen(window, editor, menus.second_screen)
        self.canvas = MapView(view_state)
        self.tools = ToolBox(self.canvas, editor)
        self.turn_strip = GmTurnStrip(self.canvas, editor)
        # Before the panels switch. The focus of a field that they hide moves on, and if it reaches
        # the canvas and not the strip, it brings out the keyboard cursor.
        view_state.mode_changed.connect(self._show_turn_strip)
        self.panels = PanelDock(window, self.canvas, document)
        self.battle_bar = BattleBar(document)
        self.top_bar = TopBar(self.seat_controller, self.tools, menus.actions)
        self.curtain = Curtain(self.seat_controller)
        self.status_bar = MapStatusBar(self.canvas, self.tools, view_state)
        self.seed_warning = SeedWarning(editor)
        self.unit_drop = UnitDrop(self.canvas, self.tools, view_state)
        self.edit_commands = EditCommands(self.canvas, self.tools, editor)
        self.map_commands = MapCommands(window, document, self.canvas, self.panels)
        self.export_commands = ExportCommands(self.canvas, document, files.finish_typing)
        self.hosting_commands = HostingCommands(window, document, files, self.second_screen)
        self.map_area = QWidget()
        """The canvas with the bars directly above it."""
        self._lay_out()
        self._bind_menus()
        self._connect_panels()
        self._connect_scenario()
        self._connect_tools()
        self._connect_messages(files)

    def _lay_out(self) -> None:
        column = QVBoxLayout(self.map_area)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.battle_bar)
        column.addWidget(self.turn_strip)
        column.addWidget(self.canvas, 1)
        self._window.addToolBar(self.top_bar)
        self._window.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self.tools.bar)
        self.status_bar.addPermanentWidget(self.seed_warning)
        self.status_bar.addPermanentWidget(self.hosting_commands.status_button)
        self._window.setStatusBar(self.status_bar)

    def _bind_menus(self) -> None:
        canvas, panels, menus = self.canvas, self.panels, self._menus
        menus.add_tools(self.tools.groups)
        self.tools.folded_changed.connect(menus.fold_tools)
        for commands in (self.edit_commands, self.map_commands, self.export_commands):
            menus.bind(commands.handlers())
        menus.bind(
            {
                "paste-posts": self.paste_posts,
                "switch-mode": self.seat_controller.switch_mode,
                "move-on": self.seat_controller.advance,
                "campaign": self._document.leave_battle,
                "next-unit": self.select_next_unit,
                "invite": self.hosting_commands.invite,
                "zoom-in": partial(canvas.zoom_by, ZOOM_STEP),
                "zoom-out": partial(canvas.zoom_by, 1 / ZOOM_STEP),
                "fit": canvas.fit,
                "panels": panels.toggle,
                "layers": panels.show_layers,
                "cursor": canvas.keyboard_cursor.toggle,
                "cursor-menu": canvas.keyboard_cursor.right_click,
                "to-panels": panels.focus_next,
                "rules": partial(panels.show_rule, ""),
            }
        )

    def _connect_panels(self) -> None:
        window, document, panels = self._window, self._document, self.panels
        history = panels.history
        self.seat_controller.turn_ended.connect(lambda: panels.show(history))
        history.take_back_requested.connect(
            partial(history_corrections.take_back, window, document.editor)
        )
        history.reason_requested.connect(
            partial(history_corrections.edit_reason, window, document.editor)
        )
        history.correction_requested.connect(
            partial(history_corrections.correct_step, window, document.editor)
        )
        panels.posts.publish_requested.connect(self.export_commands.publish)
        self.turn_strip.rule_requested.connect(self.panels.show_rule)
        self.turn_strip.unit_requested.connect(self._go_to_unit)

    def _connect_scenario(self) -> None:
        scenario, actions = self.panels.scenario, self._menus.actions
        scenario.map.menu.addActions([actions[name] for name in ("settings", "replace-image")])
        scenario.map.menu.addAction(actions["rotate-right"])
        for panel in (self.panels.grid, self.panels.terrain):
            scenario.map.menu.addAction(_(panel.title), partial(self.panels.show, panel))
        rules, tools = scenario.rules, self.tools
        rules.house_rules.clicked.connect(actions["settings"].trigger)
        rules.terrain.clicked.connect(tools.actions[tools.brush].trigger)
        rules.rivers.clicked.connect(tools.actions[tools.hexsides].trigger)
        rules.roads.clicked.connect(tools.actions[tools.roads].trigger)
        scenario.forces.army_lists.clicked.connect(actions["rosters"].trigger)
        scenario.units_requested.connect(self._offer_units)
        scenario.play_requested.connect(self._start_playing)

    def _connect_tools(self) -> None:
        panels, tools = self.panels, self.tools
        panels.library.chosen.connect(self._start_placing)
        panels.terrain.chosen.connect(self._start_painting)
        panels.terrain.guess_requested.connect(lambda: tools.activate(tools.guess, focus=True))
        panels.trays.picked.connect(self._take_from_tray)
        panels.trays.dropped.connect(lambda cell: self._counter_tool().drop(cell))
        tools.tool_changed.connect(self._show_tool_panel)
        tools.select.picked.connect(lambda: panels.show(panels.inspector))
        tools.place.design_placed.connect(lambda: panels.show(panels.inspector))
        tools.select.menu_requested.connect(self._show_context_menu)

    def _connect_messages(self, files: FileCommands) -> None:
        files.status_message.connect(self.status_bar.show_message)
        files.notice.connect(self.canvas.notice.show_message)
        self.hosting_commands.notice.connect(self.canvas.notice.show_message)
        self.export_commands.status_message.connect(self.status_bar.show_message)
        self._document.storage.working_copy_failed.connect(self._show_working_copy_error)

    # What is shown

    def set_bars_visible(self, visible: bool) -> None:
        """Show or hide all that lies around the map area."""
        for widget in (self.top_bar, self.tools.bar, self.panels.dock, self.status_bar):
            widget.setVisible(visible)

    def refresh(self) -> None:
        """Update the bars and the commands that depend on them. Call it after `Menus.refresh`."""
        view_state, actions = self._view_state, self._menus.actions
        self._show_turn_strip()
        self.status_bar.refresh()
        self.seed_warning.refresh()
        if view_state.is_open and not view_state.is_curtain_down:
            actions["paste-posts"].setEnabled(self.panels.posts.is_available)
            actions["move-on"].setEnabled(self.seat_controller.can_advance())

    def _show_turn_strip(self) -> None:
        self.turn_strip.setVisible(self._view_state.playing)

    def clear_seat_traces(self) -> None:
        """Remove all that the last seat left in the window, for the next one must not see it."""
        self.tools.activate_default()
        self.status_bar.clearMessage()
        clear_seat_traces(self.canvas)
        self.panels.discard_rule_reference()

    def _show_working_copy_error(self, cause: str) -> None:
        if cause:
            self.canvas.notice.show_message(cause)
        self.status_bar.set_working_copy_error(cause)

    def _show_context_menu(self) -> None:
        if pointer := self.tools.select.pointer:
            self._menus.context_menu().popup(self.canvas.screen_position(pointer.point))

    def _show_tool_panel(self) -> None:
        panels = self.panels
        panel_by_tool = {"place": panels.library, "grid": panels.grid, "guess": panels.terrain}
        if panel := panel_by_tool.get(self.tools.current.id):
            panels.show(panel)

    def _counter_tool(self) -> GmMoveTool | SelectTool:
        return self.tools.move if self._view_state.playing else self.tools.select

    def _take_from_tray(self) -> None:
        self.tools.activate_default()
        if not self._view_state.playing:
            self.panels.show(self.panels.inspector)

    def _start_playing(self) -> None:
        self.canvas.setFocus()
        self._view_state.select(Selection())  # So that play opens on the briefing.
        self.seat_controller.set_playing(True)

    def _offer_units(self, side: str, player: str) -> None:
        """Show the library, ready to place units for a side, and the first for this player."""
        library, self.tools.place.player = self.panels.library, player
        self.canvas.setFocus()  # Reached by Tab from a hidden button, it would show its cursor.
        self.panels.show(library)
        library.side.set_key(side)
        library.refresh()
        self.tools.activate_default()
        library.search.clear()
        library.search.setFocus()
        text = _("Choose a unit for {who}, and click the map.")
        who = player or self._view_state.view.side_title(side)
        self.canvas.notice.show_message(text.format(who=who))

    def _start_placing(self) -> None:
        if entry := self.panels.library.entry:
            self.tools.place.set_entry(entry, self.panels.library.side.key)
            self.tools.activate(self.tools.place, focus=True)

    def _start_painting(self, terrain: str) -> None:
        self.tools.set_paint(f"terrain:{terrain}")
        if self.tools.current is self.tools.guess:
            self.tools.guess.paint_chooser.set_key(terrain)
        elif self.tools.current is not self.tools.fill:
            self.tools.activate(self.tools.brush)

    def _go_to_unit(self, name: str) -> None:
        self.tools.activate(self.tools.move, focus=True)
        self._view_state.select(Selection.of(name))
        self.panels.follow_game()
        self.canvas.reveal(self._view_state.view.units[name].at)
        self.canvas.keyboard_cursor.go_to_unit(name)

    # Commands

    def select_next_unit(self) -> None:
        """Select the next unit that has no order yet."""
        if names := self.turn_strip.units_without_orders():
            selected = self._view_state.selection.units
            current = next((index for index, name in enumerate(names) if name in selected), -1)
            self._go_to_unit(names[(current + 1) % len(names)])

    def paste(self) -> bool:
        """Paste units, walls, notes or players' posts. Return False if the clipboard has none."""
        if self.edit_commands.paste():
            return True
        data = QGuiApplication.clipboard().mimeData()
        if not (self._view_state.playing and self.panels.posts.is_available and data):
            return False
        # A copied image may come with its address as text, and copied text with a picture of it.
        is_text = len(data.text().split()) > data.hasImage() and not local_file(data)
        if is_text:
            self.paste_posts()
        return is_text

    def paste_posts(self) -> None:
        """Switch to Play mode, and paste the clipboard into the Posts panel."""
        self.seat_controller.set_playing(True)
        self._view_state.select(Selection())
        self.panels.dock.show()
        self.panels.show(self.panels.posts)
        self.panels.posts.paste()
