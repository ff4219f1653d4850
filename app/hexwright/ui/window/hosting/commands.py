"""The Invite players command. It loads the host only when it is first used."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.host import DEFAULT_PORT
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.window.hosting import may_invite, places
from hexwright.ui.window.hosting.places import Place
from hexwright.ui.window.hotseat.second_screen import SecondScreen
from hexwright.ui.window.save_commands import SaveCommands
from hexwright_engine.model.state import PUBLIC
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright.ui.window.hosting.hosting import Hosting
    from hexwright.ui.window.hosting.invite_dialog import InviteDialog


class HostingCommands(QObject):
    """Opens the dialog, and shows in the status bar that the game is hosted."""

    notice = Signal(str)

    def __init__(
        self, window: QWidget, document: Document, files: SaveCommands, second_screen: SecondScreen
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._files = window, document, files
        self._second_screen = second_screen
        self.hosting: Hosting | None = None
        self.dialog: InviteDialog | None = None
        self.status_button = basics.text_button("", self.invite)
        self.status_button.hide()
        document.view_state.mode_changed.connect(self._refresh)
        document.view_state.changed.connect(self._refresh)
        # Queued, so that the game is on the screen behind the question.
        document.view_state.opened.connect(
            self._offer_to_resume, Qt.ConnectionType.QueuedConnection
        )

    def invite(self) -> None:
        """Show the links. If the game is not hosted yet, host it for this computer alone."""
        if not (self.hosting and self.hosting.game_file):
            if not (game_file := self._saved_game()):
                return
            self._start(game_file)
        assert self.dialog
        self.dialog.present()

    def running(self) -> tuple[Path, Place] | None:
        """Return what `resume` needs in order to host the game from another window."""
        hosting = self.hosting
        return (hosting.game_file, hosting.place) if hosting and hosting.game_file else None

    def resume(self, game_file: Path, place: Place) -> None:
        self._start(game_file, place)

    def _offer_to_resume(self) -> None:
        """Offer to host a game as before, if a crash ended its hosting."""
        path = self._document.storage.path
        if not path or self.running() or not (place := places.remembered(path)):
            return
        places.forget(path)
        question = _(
            "This game was hosted at {address} when Hexwright was interrupted. "
            "Host it there again, so that the players' links work?"
        ).format(address=f"{place.address}:{place.port}")
        if common_dialogs.confirm(self._window, question, _("Host it again"), is_safe=True):
            self.resume(path, place)
            if self.hosting and self.hosting.error:
                self.notice.emit(self.hosting.error)

    def _saved_game(self) -> Path | None:
        """Return the game's .hexw, to which its links belong. If it has none, offer to make one."""
        path = self._document.storage.path
        if path and path.suffix.lower() == ".hexw":
            return path
        question = _("Save the game first. The players' links belong to its file.")
        if common_dialogs.confirm(self._window, question, _("Save as…"), is_safe=True):
            return self._document.storage.path if self._files.save_as(as_game=True) else None
        return None

    def _start(self, game_file: Path, place: Place | None = None) -> None:
        from hexwright.ui.window.hosting.hosting import Hosting
        from hexwright.ui.window.hosting.invite_dialog import PORT_SETTING, InviteDialog

        if self.hosting is None:
            self.hosting = Hosting(self._document, self)
            self.hosting.changed.connect(self._refresh)
            self.hosting.notice.connect(self.notice)
            self.dialog = InviteDialog(self._window, self.hosting, self._show_public_map)
        port = user_data.settings().value(PORT_SETTING, DEFAULT_PORT, int)
        assert isinstance(port, int)
        self.hosting.start(game_file, place or Place(port=port))

    def _show_public_map(self) -> None:
        self._second_screen.show(PUBLIC)

    def _refresh(self) -> None:
        if not (self.hosting and self.dialog):
            return
        view_state, hosting = self._document.view_state, self.hosting
        is_allowed = may_invite(view_state)
        if not (is_allowed and hosting.game_file):
            self.dialog.hide()
        count = len(hosting.connected - {GM_SEAT, PUBLIC_SEAT})
        text = _("Hosting. Players connected: {count}").format(count=count)
        if hosting.has_waiting_orders:
            text = _("Players' orders are waiting for you to close the dialog.")
        self.status_button.setText(_("The game is not being hosted.") if hosting.error else text)
        self.status_button.setVisible(hosting.game_file is not None)
        self.status_button.setEnabled(is_allowed)
