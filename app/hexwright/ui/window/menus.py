"""The menu bar: its actions, and when each is enabled."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from hexwright import user_data
from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import theme
from hexwright.ui.widgets.basics import add_exclusive_actions, escape_mnemonic
from hexwright.ui.widgets.icons import icon
from hexwright.ui.widgets.language_menu import LanguageMenu
from hexwright.ui.window.hosting import may_invite
from hexwright.ui.window.menu_table import Command, Submenu, menu_table
from hexwright_engine.model.printed_counters import COUNTER
from hexwright_engine.session.seats import GM_SEAT
from hexwright_engine.text import _

Handlers = Mapping[str, Callable[[], object]]
"""What commands do, by their ids in the menu table."""

_FOR_THE_GM = (
    *("workshop", "read-csv", "find-grid", "replace-image"),
    *("tile-terrain", "heights", "features", "carry", "strengths"),
    *("rotate-right", "rotate-left"),
)
_FOR_A_SELECTION = ("cut", "copy", "duplicate", "delete")
_IN_THE_CONTEXT_MENU = ("turn-left", "turn-right", "cut", "copy", "paste", "duplicate", "delete")


def _appearance_menu(window: QMainWindow) -> QMenu:
    menu = QMenu(_("&Appearance"), window)
    names = {"": _("The same as the system"), "light": _("Light theme"), "dark": _("Dark theme")}
    add_exclusive_actions(menu, names.items(), theme.appearance, theme.set_appearance)
    return menu


class Menus(QObject):
    """Fills a window's menu bar from the menu table."""

    file_requested = Signal(object)
    """Emitted with the path of a recent file."""
    language_changed = Signal()

    def __init__(self, window: QMainWindow, editor: GameEditor) -> None:
        super().__init__(window)
        self._window, self._editor = window, editor
        self.actions: dict[str, QAction] = {}
        self._handlers: dict[str, Callable[[], object]] = {}
        self._map_actions: list[QAction] = []
        menu_bar = window.menuBar()
        file_menu, *_others, view_menu, help_menu = (
            self._fill(menu_bar.addMenu(title), entries) for title, entries in menu_table().items()
        )
        self.recent = QMenu(_("Open &recent"), window)
        self.recent.aboutToShow.connect(self._list_recent_files)
        file_menu.insertMenu(self.actions["save"], self.recent)
        self.second_screen = QMenu(_("Show on a &second screen"), window)
        view_menu.addMenu(self.second_screen)
        self._map_actions.append(self.second_screen.menuAction())
        view_menu.addMenu(_appearance_menu(window))
        self._tool_groups: list[list[QAction]] = []
        self._tools = QMenu(_("&Tools"), window)
        self._more_tools = QMenu(_("&More tools"), window)
        self._tools.setEnabled(False)
        menu_bar.insertMenu(help_menu.menuAction(), self._tools)
        menu_bar.insertMenu(
            help_menu.menuAction(), LanguageMenu(window, self.language_changed.emit)
        )

    def bind(self, handlers: Handlers) -> None:
        """Set what these commands do. Those that need a map are bound with the first map."""
        self._handlers.update(handlers)

    def add_tools(self, groups: list[list[QAction]]) -> None:
        """Fill the Tools menu."""
        self._tool_groups = groups
        self._tools.setEnabled(True)
        self._map_actions += chain(*groups)
        self.fold_tools([])

    def fold_tools(self, folded: list[QAction]) -> None:
        """List these tools under More tools, and the others in the Tools menu itself."""
        self._tools.clear()
        self._more_tools.clear()
        for group in self._tool_groups:
            for action in group:
                (self._more_tools if action in folded else self._tools).addAction(action)
            self._tools.addSeparator()
        if folded:
            self._tools.addMenu(self._more_tools)

    def refresh(self) -> None:
        """Show and enable the commands that suit the open game, the seat and the selection."""
        view_state, rules = self._editor.view_state, self._editor.session.rules
        actions = self.actions
        is_open, view = view_state.is_open, view_state.view
        is_map_shown = is_open and not view_state.is_curtain_down
        for action in self._map_actions:
            action.setEnabled(is_map_shown)
        actions["close"].setEnabled(is_open)
        actions["paste"].setEnabled(not view_state.is_curtain_down)
        actions["rosters"].setVisible(is_open and rules.rosters is not None)
        types = self._editor.state.types.values() if is_open else ()
        actions["strengths"].setVisible(any(each.kind == COUNTER for each in types))
        actions["campaign"].setVisible(is_open and bool(self._editor.battle_key))
        carry_text = rules.carry_over.label if is_open and rules.carry_over else ""
        actions["carry"].setVisible(bool(carry_text))
        actions["carry"].setText(_(carry_text) if carry_text else "")
        if not is_map_shown:
            return
        actions["undo"].setEnabled(view_state.can_undo)
        actions["redo"].setEnabled(view_state.can_redo)
        for name in _FOR_THE_GM:
            actions[name].setEnabled(view_state.seat == GM_SEAT)
        for name in _FOR_A_SELECTION:
            actions[name].setEnabled(bool(view_state.selection))
        actions["invite"].setEnabled(may_invite(view_state))
        actions["simulate"].setEnabled(rules.bots is not None)
        actions["no-heights"].setEnabled(bool(view.board.heights))
        actions["rosters"].setEnabled(bool(view.sides))
        actions["remove-image"].setEnabled(view.board.image is not None)

    def context_menu(self) -> QMenu:
        """Return a new menu of the commands on the selection, which deletes itself once hidden."""
        menu = QMenu(self._window)
        menu.addActions([self.actions[name] for name in _IN_THE_CONTEXT_MENU])
        menu.aboutToHide.connect(menu.deleteLater)
        return menu

    def _fill(self, menu: QMenu, entries: Iterable[Command | Submenu | None]) -> QMenu:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                self._fill(menu.addMenu(entry.title), entry.commands)
            else:
                menu.addAction(self._make_action(entry))
        return menu

    def _make_action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window)
        action.setObjectName(command.id)
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        action.triggered.connect(lambda: self._handlers[command.id]())
        if command.icon:
            action.setIcon(icon(command.icon))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({keys})")
        self.actions[command.id] = action
        if command.needs_map:
            self._map_actions.append(action)
        return action

    def _list_recent_files(self) -> None:
        self.recent.clear()
        for path in user_data.recent_files():
            self.recent.addAction(
                escape_mnemonic(str(path)), partial(self.file_requested.emit, path)
            )
        if self.recent.isEmpty():
            self.recent.addAction(_("Nothing yet")).setEnabled(False)
