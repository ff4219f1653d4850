"""The menus, as a table."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from hexwright import user_data
from hexwright.ui.dialogs.about import AboutDialog
from hexwright.ui.dialogs.carry_over import carry_over_from_game
from hexwright.ui.dialogs.csv_dialog import export_csv, import_csv, import_csv_into_library
from hexwright.ui.dialogs.geo import import_actions
from hexwright.ui.widgets.basics import escape_mnemonic
from hexwright.ui.widgets.icons import icon
from hexwright.ui.widgets.language_menu import LanguageMenu
from hexwright_engine.ruleset.edits import geo_edits
from hexwright_engine.session.seats import GM_SEAT
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright.ui.tools.toolbox import ToolBox
    from hexwright.ui.window.main_window import MainWindow


class Command(NamedTuple):
    id: str
    text: str
    keys: str
    """Shortcuts, with "; " between them."""
    run: Callable[[], object]
    icon: str = ""
    needs_map: bool = True


def _table(window: "MainWindow") -> dict[str, list[Command | None]]:
    """The canvas and the panels are reached in lambdas, since they are built with the first map."""
    files, document, host = window.files, window.document, window.seat_controller

    def new(source: str, text: str, keys: str = "") -> Command:
        return Command(f"new-{source}", text, keys, partial(files.new_map, source), needs_map=False)

    def zoom(steps: int) -> None:
        from hexwright.ui.canvas.map_view import ZOOM_STEP

        window.canvas.zoom_by(ZOOM_STEP**steps)

    def rosters() -> None:
        from hexwright.ui.dialogs.rosters import show_rosters

        show_rosters(window, document)

    return {
        _("&File"): [
            new("file", _("&New map from an image…"), "Ctrl+N"),
            new("clipboard", _("New map from the clip&board…"), "Ctrl+Shift+V"),
            new("generated", _("New &generated map…"), "Ctrl+G"),
            new("white", _("New &white map…"), "Ctrl+Shift+N"),
            None,
            Command("open", _("&Open…"), "Ctrl+O", files.open, "open", needs_map=False),
            Command("save", _("&Save"), "Ctrl+S", files.save, "save"),
            Command("save-as", _("Save &as…"), "Ctrl+Shift+S", files.save_as),
            None,
            Command("publish", _("Publish the &turn…"), "Ctrl+Shift+E", window.publish),
            Command("export", _("&Export a picture…"), "Ctrl+E", window.export, "export"),
            Command("print", _("Export &for printing…"), "Ctrl+P", window.export_for_printing),
            Command("replay", _("Rep&lay the game…"), "Ctrl+Shift+R", window.replay),
            Command(
                "export-explanation",
                _("Export the e&xplanation…"),
                "Ctrl+Alt+E",
                window.export_explanation,
            ),
            Command(
                "copy-picture",
                _("Copy a &picture for the players"),
                "Ctrl+Shift+C",
                window.copy_picture,
            ),
            None,
            Command("close", _("&Close"), "Ctrl+W", files.close),
            Command("quit", _("&Quit"), "Ctrl+Q", window.close, needs_map=False),
        ],
        _("&Edit"): [
            Command("undo", _("&Undo"), "Ctrl+Z", document.undo, "undo"),
            Command("redo", _("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", document.redo, "redo"),
            None,
            Command("cut", _("Cu&t"), "Ctrl+X", lambda: window.edit_commands.cut()),
            Command("copy", _("&Copy"), "Ctrl+C", lambda: window.edit_commands.copy()),
            Command("paste", _("&Paste"), "Ctrl+V", window.paste, needs_map=False),
            Command("paste-posts", _("Paste players' p&osts"), "Ctrl+Alt+V", window.paste_posts),
            Command(
                "duplicate", _("Dupl&icate"), "Ctrl+D", lambda: window.edit_commands.duplicate()
            ),
            Command("delete", _("&Delete"), "Del", lambda: window.edit_commands.delete()),
            Command(
                "select-all", _("Select &all"), "Ctrl+A", lambda: window.edit_commands.select_all()
            ),
            None,
            Command("turn-left", _("Turn &left"), "Q", lambda: window.edit_commands.turn(-1)),
            Command("turn-right", _("Turn ri&ght"), "E", lambda: window.edit_commands.turn(1)),
        ],
        _("&Map"): [
            Command("settings", _("Title and h&ouse rules…"), "Ctrl+,", window.edit_settings),
            Command(
                "workshop",
                _("&Library, stores and goals…"),
                "",
                lambda: window.panels.library.open_type_editor(),
            ),
            Command("rosters", _("&Army lists…"), "", rosters),
            Command("carry", "", "", partial(carry_over_from_game, window, document)),
            None,
            Command(
                "read-csv",
                _("Read units or a library from &CSV…"),
                "",
                partial(import_csv, window, document),
            ),
            Command(
                "library-csv",
                _("Read CSV into m&y library…"),
                "",
                lambda: import_csv_into_library(window, window.panels.library.reload),
            ),
            Command(
                "write-csv",
                _("&Write units or a library to CSV…"),
                "",
                partial(export_csv, window, document),
            ),
            None,
            Command("tile-terrain", _("Terrain from &tiles…"), "", files.terrain_from_tiles),
            Command("find-grid", _("&Find grid"), "Ctrl+K", lambda: window.panels.grid.find_grid()),
            Command("replace-image", _("&Replace the image…"), "", files.replace_image),
            Command("remove-image", _("Remove the &image"), "", window.remove_image),
            None,
            Command(
                "heights",
                _("Add &heights from an elevation file…"),
                "",
                partial(import_actions.import_elevation, window, document),
            ),
            Command(
                "no-heights",
                _("Remo&ve the heights"),
                "",
                partial(document.edit, geo_edits.clear_heights),
            ),
            Command(
                "features",
                _("Add roads, terrain and names from Geo&JSON…"),
                "",
                partial(import_actions.import_features, window, document),
            ),
            None,
            Command("simulate", _("Sim&ulate…"), "F7", window.simulate),
        ],
        _("&Game"): [
            Command("switch-mode", _("Switch between Edit and &Play"), "F5", host.switch_mode),
            Command("move-on", _("Pass to the next &seat"), "F6", host.advance),
            Command("campaign", _("&Back to the campaign"), "F8", document.leave_battle),
            Command("next-unit", _("&Next unit with no order"), "N", window.next_unit),
        ],
        _("&View"): [
            Command("zoom-in", _("Zoom &in"), "Ctrl++; Ctrl+=", lambda: zoom(1)),
            Command("zoom-out", _("Zoom &out"), "Ctrl+-", lambda: zoom(-1)),
            Command("fit", _("Show the &whole map"), "Ctrl+0", lambda: window.canvas.fit(), "fit"),
            Command("panels", _("Show or hide the &panels"), "F9", lambda: window.panels.toggle()),
            None,
            Command(
                "cursor",
                _("&Keyboard cursor on the map"),
                "C",
                lambda: window.canvas.keyboard_cursor.toggle(),
            ),
            Command(
                "cursor-menu",
                _("&Menu at the cursor"),
                "Shift+F10",
                lambda: window.canvas.keyboard_cursor.right_click(),
            ),
            Command(
                "to-panels", _("&Go to the next panel"), "F4", lambda: window.panels.focus_next()
            ),
            None,
        ],
        _("&Help"): [
            Command("rules", _("&Rules"), "F1", partial(document.rule_wanted.emit, "")),
            Command(
                "about",
                _("&About Hexwright…"),
                "",
                lambda: AboutDialog(window).exec(),
                needs_map=False,
            ),
        ],
    }


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._need_map: list[QAction] = []
        menus = []
        for title, commands in _table(window).items():
            menus.append(menu := window.menuBar().addMenu(title))
            for command in commands:
                if command is None:
                    menu.addSeparator()
                else:
                    menu.addAction(self._action(command))
        file_menu, *_others, view_menu, help_menu = menus
        self.recent = QMenu(_("Open &recent"), window)
        self.recent.aboutToShow.connect(self._list_recent)
        file_menu.insertMenu(self.actions["save"], self.recent)
        self.second_screen = QMenu(_("Show on a &second screen"), window)
        self.second_screen.aboutToShow.connect(self._list_viewers)
        view_menu.addMenu(self.second_screen)
        self._need_map.append(self.second_screen.menuAction())
        self._tools = QMenu(_("&Tools"), window)
        self._tools.setEnabled(False)
        window.menuBar().insertMenu(help_menu.menuAction(), self._tools)
        window.menuBar().insertMenu(help_menu.menuAction(), LanguageMenu(window, window.rebuild))

    def add_tools(self, tools: "ToolBox") -> None:
        self._tools.setEnabled(True)
        for group in tools.groups:
            self._tools.addActions(group)
            self._tools.addSeparator()
        self._need_map += tools.actions.values()

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window)
        action.setObjectName(command.id)
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        action.triggered.connect(lambda: command.run())
        if command.icon:
            action.setIcon(icon(command.icon))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({keys})")
        self.actions[command.id] = action
        if command.needs_map:
            self._need_map.append(action)
        return action

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in user_data.recent_files():
            self.recent.addAction(
                escape_mnemonic(str(path)), partial(self._window.files.open_path, path)
            )
        if self.recent.isEmpty():
            self.recent.addAction(_("Nothing yet")).setEnabled(False)

    def _list_viewers(self) -> None:
        menu, screen = self.second_screen, self._window.second_screen
        menu.clear()
        for viewer, name in screen.viewer_choices():
            action = menu.addAction(escape_mnemonic(name), partial(screen.show, viewer))
            action.setCheckable(True)
            action.setChecked(viewer == screen.viewer)
        menu.addSeparator()
        menu.addAction(_("&Close it"), screen.close).setEnabled(screen.viewer is not None)

    def refresh(self) -> None:
        document, host = self._window.document, self._window.seat_controller
        shown = document.is_open and not document.is_curtain_down
        for action in self._need_map:
            action.setEnabled(shown)
        self.actions["close"].setEnabled(document.is_open)
        self.actions["paste"].setEnabled(not document.is_curtain_down)
        self.actions["rosters"].setVisible(
            document.is_open and bool(document.session.rules.rosters)
        )
        self.actions["campaign"].setVisible(document.is_open and bool(document.battle_key))
        carries = document.session.rules.carries if document.is_open else ""
        self.actions["carry"].setVisible(bool(carries))
        self.actions["carry"].setText(_(carries) if carries else "")
        if not shown:
            return
        self.actions["paste-posts"].setEnabled(self._window.panels.posts.is_available)
        self.actions["undo"].setEnabled(document.can_undo)
        self.actions["redo"].setEnabled(document.can_redo)
        self.actions["move-on"].setEnabled(bool(host.next_seat()) or host.is_unattended())
        for name in (
            "workshop",
            "read-csv",
            "find-grid",
            "replace-image",
            "tile-terrain",
        ):
            self.actions[name].setEnabled(document.seat == GM_SEAT)
        for name in ("heights", "features", "carry"):
            self.actions[name].setEnabled(document.seat == GM_SEAT)
        self.actions["simulate"].setEnabled(document.session.rules.has_bots)
        self.actions["no-heights"].setEnabled(bool(document.view.board.heights))
        self.actions["rosters"].setEnabled(bool(document.view.sides))
        self.actions["remove-image"].setEnabled(document.view.board.image is not None)
        for name in ("cut", "copy", "duplicate", "delete"):
            self.actions[name].setEnabled(bool(document.selection))

    def context_menu(self) -> QMenu:
        menu = QMenu(self._window)
        names = ("turn-left", "turn-right", "cut", "copy", "paste", "duplicate", "delete")
        menu.addActions([self.actions[name] for name in names])
        menu.aboutToHide.connect(menu.deleteLater)
        return menu
