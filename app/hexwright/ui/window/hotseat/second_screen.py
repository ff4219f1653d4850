"""Opening and closing the second screen, and choosing whose view it shows."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QMenu, QWidget

from hexwright.document.clients import SeatClients
from hexwright.document.editor import GameEditor
from hexwright.document.view_state import ViewSettings, ViewState
from hexwright.ui.widgets.basics import escape_mnemonic
from hexwright.ui.window.hotseat.second_screen_window import SecondScreenWindow
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.session import seats
from hexwright_engine.session.seats import GM_SEAT, Seat
from hexwright_engine.text import _


class SecondScreen(QObject):
    """Manages a main window's one second screen, fills its menu, and keeps it up to date."""

    def __init__(self, main_window: QWidget, editor: GameEditor, menu: QMenu) -> None:
        super().__init__(main_window)
        self._main_window, self._editor, self._menu = main_window, editor, menu
        self.window: SecondScreenWindow | None = None
        self._shown_state: State | None = None
        menu.aboutToShow.connect(self._fill_menu)
        editor.view_state.closed.connect(self.close)
        editor.view_state.opened.connect(self._follow_battle)
        editor.view_state.changed.connect(self._follow_change)
        editor.view_state.stepped.connect(self._follow_step)

    @property
    def viewer(self) -> str | None:
        """Whose view is shown, or None if the second screen is closed."""
        window = self.window
        return window.view_state.viewer if window and window.isVisible() else None

    def viewer_choices(self) -> list[tuple[str, str]]:
        """Return the viewers that the current seat may show, each with its name.

        The screen stays open when the seat changes, so a player may show only the public view.
        """
        view_state = self._editor.view_state
        view = view_state.view
        choices = [choice for choice in seats.viewer_choices(view) if choice[0] != GM]
        if view_state.seat == GM_SEAT:
            return choices
        knows_public_view = view.viewer in (PUBLIC, *view.player_sides())
        return [choice for choice in choices if knows_public_view and choice[0] == PUBLIC]

    def show(self, viewer: str) -> None:
        """Show a viewer's view on another screen, or on this one if there is no other."""
        self.close()
        session = self._editor.session
        view_state = ViewState(
            SeatClients(session).for_seat,
            self._editor.view_state.image_cache,
            ViewSettings(Seat(viewer), viewer, playing=True),
            read_only=True,
        )
        self._shown_state = session.state
        self.window = SecondScreenWindow(view_state)
        screen = self._other_screen()
        self.window.setScreen(screen)
        self.window.setGeometry(screen.geometry())
        self.window.showFullScreen()

    def close(self) -> None:
        if self.window:
            self.window.close()
            self.window.deleteLater()
        self.window = self._shown_state = None

    def _other_screen(self) -> QScreen:
        own = self._main_window.screen()
        return next((screen for screen in own.virtualSiblings() if screen is not own), own)

    def _fill_menu(self) -> None:
        menu = self._menu
        menu.clear()
        for viewer, name in self.viewer_choices():
            action = menu.addAction(escape_mnemonic(name), partial(self.show, viewer))
            action.setCheckable(True)
            action.setChecked(viewer == self.viewer)
        menu.addSeparator()
        menu.addAction(_("&Close it"), self.close).setEnabled(self.viewer is not None)

    def _follow_battle(self) -> None:
        """Go into a battle with the main window, or back out of it."""
        if viewer := self.viewer:
            self.show(viewer)
        else:
            self.close()  # One that was closed with Esc still has the other session.

    def _follow_change(self) -> None:
        state = self._editor.session.state
        if self.window and state is not self._shown_state:
            self._shown_state = state
            self.window.view_state.refresh()

    def _follow_step(self) -> None:
        if self.window:
            self.window.view_state.announce_step()
