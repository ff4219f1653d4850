"""Starts and stops the host of a window's game, and keeps the two in step."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.document.document import Document
from hexwright.host import announcer
from hexwright.host.game_copy import Snapshot
from hexwright.host.server import Host
from hexwright.ui.window.hosting import places
from hexwright.ui.window.hosting.places import Place
from hexwright.ui.window.hosting.window_owner import WindowOwner
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.state import GM
from hexwright_engine.session import stories
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Step
from hexwright_engine.text import _

_CONNECTED_MS = 1000
_RESTART_MS = 50
_stopping: list[Host] = []
"""The hosts, of any window, that may still hold their ports."""


class Hosting(QObject):
    """The host of one window's game, and its Discord webhook. Nothing here waits."""

    changed = Signal()
    """Emitted when hosting starts or stops, or the links, who is connected or what waits change."""
    notice = Signal(str)
    """Emitted with something that the GM should be told at once."""
    _webhook_answered = Signal(str)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.host: Host | None = None
        self.place = Place()
        self.game_file: Path | None = None
        """The file that the links belong to. None while the game is not to be hosted."""
        self.connected: set[Seat] = set()
        self.error = self.webhook_error = self.webhook = ""
        self._owner: WindowOwner | None = None
        self._announcer: announcer.Announcer | None = None
        self._shown_head = 0
        self._connected_timer = QTimer(self, interval=_CONNECTED_MS)
        self._connected_timer.timeout.connect(self._update_connected)
        self._start_timer = QTimer(self, singleShot=True, interval=_RESTART_MS)
        self._start_timer.timeout.connect(self._listen)
        self._webhook_answered.connect(self._show_webhook_answer)
        document.view_state.changed.connect(self._publish)
        document.view_state.closed.connect(self.stop)

    # Starting and stopping

    def start(self, game_file: Path, place: Place) -> None:
        """Host the game there, in place of anywhere else. A failure is left in `error`."""
        self._stop_host()
        self.game_file, self.place, self.error = game_file, place, ""
        self._listen()

    def _listen(self) -> None:
        assert self.game_file
        _stopping[:] = [host for host in _stopping if not host.join(0)]
        if _stopping:
            self._start_timer.start()
        else:
            self._owner = WindowOwner(self.document, self._show_change)
            self._owner.queue.held_changed.connect(self.changed)
            try:
                self.host = Host(self._owner, self.game_file, *self.place[:2])
            except HexwrightError as error:
                self.error = str(error)
            else:
                self.host.on_change(self._announce)
                self.document.storage.root_session.is_hosted = True
                places.remember(self.game_file, self.place)
                self._connected_timer.start()
                self._publish()
                self._start_announcer()
        self.changed.emit()

    def stop(self) -> None:
        """Stop hosting. The links work again once the game is hosted again."""
        self._stop_host()
        if self.game_file:
            places.forget(self.game_file)
        self.game_file = None
        self.changed.emit()

    def _stop_host(self) -> None:
        self._start_timer.stop()
        self._connected_timer.stop()
        self._stop_announcer()
        if self.host and self._owner:
            self.host.stop()
            self._owner.queue.flush()
            _stopping.append(self.host)
            self.document.storage.root_session.is_hosted = False
        self.host, self.connected = None, set()

    @property
    def has_waiting_orders(self) -> bool:
        """Whether a player's order is held back by a dialog that the GM has open."""
        return bool(self.host and self._owner and self._owner.queue.is_held)

    # Links

    def link(self, seat: Seat) -> str | None:
        """Return a seat's link, or None if it is revoked or nothing is hosted."""
        return self.host.link(seat, self.place.url) if self.host else None

    def _update_connected(self) -> None:
        if self.host and (connected := self.host.connected()) != self.connected:
            self.connected = connected
            self.changed.emit()

    # Following the game

    def _publish(self) -> None:
        if self.host:
            session = self.document.storage.root_session
            self._shown_head = session.head
            self.host.publish(session)

    def _show_change(self) -> None:
        """Show a change that came from a browser, as one made in the window would be."""
        view_state, session = self.document.view_state, self.document.storage.root_session
        is_new_step = session.head > self._shown_head
        self.document.editor.show_outside_change()
        if not is_new_step or view_state.is_curtain_down:
            return
        if stories.is_story(step := session.steps[session.head - 1]):
            self._show_story(step)
        elif not self.document.editor.battle_key and view_state.client.latest_step().motions:
            view_state.announce_step()

    def _show_story(self, step: Step) -> None:
        values = step.events[0].values
        if self.document.view_state.viewer == GM and values["text"]:
            self.notice.emit(_("A line of story from {name}: {text}").format(**values))

    # Discord

    def set_webhook(self, address: str) -> None:
        """Post to this webhook from now on, or to none. A failure is left in `webhook_error`."""
        assert self.game_file
        self._stop_announcer()
        try:
            announcer.set_webhook(self.game_file, address)
        except HexwrightError as error:
            self._start_announcer()
            self.webhook_error = str(error)
        else:
            self._start_announcer()
        self.changed.emit()

    def _start_announcer(self) -> None:
        assert self.game_file
        self.webhook = self.webhook_error = ""
        try:
            channel = announcer.read_channel(self.game_file)
            if channel.address:
                report = self._webhook_answered.emit
                self._announcer = announcer.Announcer(self.game_file, channel, report)
                self._announcer.follow(self.document.storage.root_session)
                self.webhook = channel.address
        except HexwrightError as error:
            self.webhook_error = str(error)

    def _stop_announcer(self) -> None:
        if self._announcer:
            self._announcer.close()
        self._announcer = None

    def _announce(self, _snapshot: Snapshot) -> None:
        if self._announcer:
            self._announcer.follow(self.document.storage.root_session)

    def _show_webhook_answer(self, error: str) -> None:
        if error != self.webhook_error:
            self.webhook_error = error
            self.changed.emit()
            if error:
                self.notice.emit(error)
