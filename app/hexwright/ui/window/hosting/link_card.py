"""One seat's link: its QR code, and the buttons that copy, renew and revoke it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QStackedWidget

from hexwright.host import LOOPBACK
from hexwright.host.server import Host
from hexwright.ui.widgets import basics, common_dialogs, theme
from hexwright.ui.window.hosting.hosting import Hosting
from hexwright.ui.window.hosting.qr_code import QrCode
from hexwright.ui.window.hosting.seat_list import is_run_by_game, seat_name
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.session.seats import Seat
from hexwright_engine.text import _


class LinkCard(theme.Card):
    """Shows one link at a time, so that nobody scans another's code."""

    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self._hosting, self._seat = hosting, Seat(PUBLIC)
        self.name, self.advice = theme.title(), basics.label(wrap=True, quiet=True)
        self.name.setWordWrap(True)
        self.code, self.no_code = QrCode(), basics.label(wrap=True, quiet=True)
        self.no_code.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._code_or_reason = QStackedWidget()
        self._code_or_reason.addWidget(self.code)
        self._code_or_reason.addWidget(self.no_code)
        self.link = QLineEdit(readOnly=True)
        self.link.setAccessibleName(_("Link"))
        self._copy = theme.with_role(basics.button(_("Copy the link"), self._copy_link), "primary")
        self._renew = basics.button(_("New link"), self._renew_link)
        self._revoke = basics.button(_("Revoke"), self._revoke_link)
        self.column.addWidget(self.name)
        self.column.addWidget(self.advice)
        self.column.addWidget(self._code_or_reason, 1)
        self.column.addWidget(self.link)
        self.column.addWidget(basics.row(self._copy, None, self._renew, self._revoke))

    def show_seat(self, seat: Seat) -> None:
        hosting, self._seat = self._hosting, seat
        state, link = hosting.document.storage.root_session.state, hosting.link(seat)
        self.name.setText(seat_name(seat, state))
        self.advice.setText(_advice(seat, state))
        if self.link.text() != (link or ""):
            self.link.setText(link or "")
            self.link.setCursorPosition(0)
        self._copy.setEnabled(bool(link))
        self._revoke.setEnabled(bool(link))
        self._renew.setEnabled(hosting.host is not None)
        reason = ""
        if not hosting.host:
            reason = _("The game is not being hosted.")
        elif not link:
            reason = _("This link is revoked. Make a new one to let them in again.")
        elif hosting.place.address == LOOPBACK and not hosting.place.url:
            reason = _(
                "This link opens on this computer alone. For phones, choose a local network."
            )
        else:
            self.code.set_text(link)
        self.no_code.setText(reason)
        self._code_or_reason.setCurrentWidget(self.no_code if reason else self.code)

    def _copy_link(self) -> None:
        QGuiApplication.clipboard().setText(self.link.text())
        self.link.selectAll()

    def _renew_link(self) -> None:
        self._end_link(Host.reissue, _("New link"))

    def _revoke_link(self) -> None:
        self._end_link(Host.revoke, _("Revoke"))

    def _end_link(self, action: Callable[[Host, Seat], None], verb: str) -> None:
        hosting, seat = self._hosting, self._seat
        question = _("The link that {name} has now will stop working at once.")
        question = question.format(name=self.name.text())
        if hosting.link(seat) and not common_dialogs.confirm(self, question, verb):
            return
        try:
            if hosting.host:
                action(hosting.host, seat)
        except HexwrightError as error:
            common_dialogs.show_error(self, error)
        hosting.changed.emit()


def _advice(seat: Seat, state: State) -> str:
    if seat.viewer == GM:
        return _("Keep this link to yourself. It shows every secret, and can give any order.")
    if seat.viewer == PUBLIC:
        return _("Anyone may have this link. It shows the public map, and gives no orders.")
    if is_run_by_game(seat, state):
        return _("The game runs this side. Its link shows that side's secrets.")
    return _("Show or send this to them alone. Whoever has the link has the seat.")
