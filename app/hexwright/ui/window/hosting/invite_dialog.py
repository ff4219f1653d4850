"""The Invite players dialog, which stays open beside the game."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from hexwright import user_data
from hexwright.host import LOOPBACK, networks
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.window.hosting.hosting import Hosting
from hexwright.ui.window.hosting.link_card import LinkCard
from hexwright.ui.window.hosting.seat_list import SeatList
from hexwright_engine.session.seats import PUBLIC_SEAT
from hexwright_engine.text import _

PORT_SETTING = "host-port"
_MAX_URL_LENGTH = 300


class InviteDialog(Dialog):
    """Where the game is hosted, each seat's link, and the webhook."""

    def __init__(
        self, parent: QWidget, hosting: Hosting, show_public_map: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Invite players"))
        self._hosting = hosting
        self.network, self.port = basics.Chooser(), basics.spin_box(1024, 65535)
        self.reach = basics.label(wrap=True)
        self.seats, self.card = SeatList(hosting), LinkCard(hosting)
        self.url = QLineEdit(maxLength=_MAX_URL_LENGTH)
        self.url.setPlaceholderText(_("Only with a tunnel or a proxy"))
        self.webhook = QLineEdit(echoMode=QLineEdit.EchoMode.PasswordEchoOnEdit)
        self.webhook.setPlaceholderText(_("Gets each public turn, and who is awaited"))
        self.problem = theme.with_role(basics.label(wrap=True), "fatal")
        self._url_error = ""
        self._lay_out(show_public_map)
        self.network.chosen.connect(self._move)
        self.port.valueChanged.connect(self._move)
        self.url.editingFinished.connect(self._set_url)
        self.webhook.editingFinished.connect(self._set_webhook)
        self.seats.currentItemChanged.connect(self.refresh)
        hosting.changed.connect(self.refresh)
        hosting.document.view_state.changed.connect(self.refresh)

    def _lay_out(self, show_public_map: Callable[[], None]) -> None:
        self.network.setAccessibleName(_("Who can reach the game"))
        self.port.setAccessibleName(_("Port"))
        where = QHBoxLayout()
        where.addWidget(self.network, 1)
        where.addWidget(basics.label(_("Port")))
        where.addWidget(self.port)
        internet = basics.form()
        internet.addRow(_("Public address"), self.url)
        internet.addRow(_("Discord webhook"), self.webhook)
        left = QVBoxLayout()
        left.addWidget(theme.heading(_("Who can reach the game")))
        left.addLayout(where)
        left.addWidget(self.reach)
        left.addSpacing(theme.GAP)
        left.addWidget(self.seats, 1)
        left.addSpacing(theme.GAP)
        left.addWidget(theme.heading(_("Over the internet")))
        left.addLayout(internet)
        left.addWidget(self.problem)
        columns = QHBoxLayout()
        columns.setSpacing(2 * theme.MARGIN)
        columns.addLayout(left, 6)
        columns.addWidget(self.card, 5)
        whole = QVBoxLayout(self)
        whole.setSpacing(theme.MARGIN)
        whole.addLayout(columns, 1)
        whole.addWidget(
            basics.row(
                basics.button(_("Show the public map on a TV"), show_public_map),
                None,
                basics.button(_("Stop hosting"), self._hosting.stop),
                basics.button(_("Back to the game"), self.close),
            )
        )
        self.resize(860, 540)

    def present(self) -> None:
        """Show the dialog, with the networks that this computer is on now."""
        place = self._hosting.place
        addresses = networks.local_addresses()
        if place.address != LOOPBACK:
            addresses.setdefault(place.address, "?")
        text = _("The local network: {address} ({adapter})")
        self.network.set_choices(
            [
                (LOOPBACK, _("This computer alone")),
                *((key, text.format(address=key, adapter=name)) for key, name in addresses.items()),
            ]
        )
        self.network.set_key(place.address)
        with basics.signals_blocked(self.port):
            self.port.setValue(place.port)
        self.url.setText(place.url)
        self._url_error = ""
        self.show()
        self.refresh()
        self.raise_()
        self.activateWindow()
        self.seats.setFocus()

    def refresh(self) -> None:
        hosting = self._hosting
        if not (self.isVisible() and hosting.game_file):
            return
        self.reach.setText(hosting.error or self._describe_reach())
        is_open = hosting.place.address != LOOPBACK or hosting.place.url
        theme.with_role(self.reach, "fatal" if hosting.error else "risky" if is_open else "")
        self.seats.refresh()
        self.card.show_seat(self.seats.seat or PUBLIC_SEAT)
        if not (self.webhook.isModified() or hosting.webhook_error):
            self.webhook.setText(hosting.webhook)
        self.problem.setText(self._url_error or hosting.webhook_error)
        self.problem.setVisible(bool(self.problem.text()))

    def _describe_reach(self) -> str:
        place = self._hosting.place
        if place.address != LOOPBACK:
            return _(
                "Anyone on this network can open the page, and with a link can play. Nothing is "
                "encrypted, so use a network that you trust. Your firewall may ask to let them in."
            )
        if place.url:
            return _(
                "Anyone who can reach the public address can open the page, and with a link "
                "can play."
            )
        if self.network.count() == 1:
            return _(
                "Only programs on this computer can reach the game. It is on no local network."
            )
        return _("Only programs on this computer can reach the game.")

    def _move(self) -> None:
        hosting = self._hosting
        if hosting.game_file:
            user_data.settings().setValue(PORT_SETTING, self.port.value())
            place = hosting.place._replace(address=self.network.key, port=self.port.value())
            hosting.start(hosting.game_file, place)

    def _set_url(self) -> None:
        url, self._url_error = self.url.text().strip(), ""
        if url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
            self._url_error = _("Write the public address like https://example.org/game/.")
        else:
            self._hosting.place = self._hosting.place._replace(url=url and url.rstrip("/") + "/")
        self.refresh()

    def _set_webhook(self) -> None:
        if self.webhook.isModified() and self._hosting.host:
            self.webhook.setModified(False)
            self._hosting.set_webhook(self.webhook.text())
