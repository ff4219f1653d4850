"""The seats' part of the top bar: who sits at the computer, whose view is shown, and passing on."""

from typing import cast

from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from hexwright.render.strokes import contrast_colour
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.icons import swatch
from hexwright.ui.window.hotseat.seat_controller import SeatController
from hexwright_engine.model.state import SEATINGS, Seating, State
from hexwright_engine.session import seats
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT, Seat
from hexwright_engine.text import _

_NO_SIDE_COLOUR = "#495057"
_MAX_TITLE_LENGTH = 24
_MAX_SEAT_BOX_LENGTH = 16
_NARROW_WIDTH = 150


def short_title(seat: Seat, state: State) -> str:
    """Return a seat's title cut short, so that its button cannot push others out of the window."""
    title = seat.title(state)
    return title if len(title) <= _MAX_TITLE_LENGTH else f"{title[:_MAX_TITLE_LENGTH]}…"


def seat_icon(seat: Seat, state: State) -> QIcon:
    return swatch(seat.colour(state) or _NO_SIDE_COLOUR)


def highlight_button(button: QPushButton, colour: str, padding: int) -> None:
    """Style a button as the one to press, in a seat's colour."""
    colour = QColor(colour or _NO_SIDE_COLOUR).name()  # A style sheet can name files to load.
    sheet = (
        f"QPushButton {{ background: {colour}; color: {contrast_colour(colour)}; font-weight: bold;"
        f" border: 2px solid {colour}; border-radius: 6px; padding: {padding}px {4 * padding}px;"
        " outline: 0 }"
        "QPushButton:hover, QPushButton:focus { border-color: palette(window-text) }"
    )
    if sheet != button.styleSheet():  # Setting it lays out the whole window again.
        button.setStyleSheet(sheet)


class SeatBar(QWidget):
    """The lists of seatings, seats and viewers, and the button that passes the computer on."""

    def __init__(self, seat_controller: SeatController) -> None:
        super().__init__()
        self._seat_controller, self._view_state = seat_controller, seat_controller.view_state
        self._seats: list[Seat] = []
        self.seating = basics.Chooser((key, _(name)) for key, name in SEATINGS.items())
        self.seating.setSizeAdjustPolicy(self.seating.SizeAdjustPolicy.AdjustToContents)
        self.seating.setAccessibleName(_("Who sits at the computer"))
        self.seating.setToolTip(_("Who sits at the computer. Everyone is told of a change."))
        self.viewer, self.seat = basics.Chooser(), basics.Chooser()
        self._viewing = basics.row(basics.label(_("Seen by"), quiet=True), self.viewer)
        self._sitting = basics.row(basics.label(_("Seat"), quiet=True), self.seat)
        self.advance_button = basics.button("", seat_controller.advance)
        self.advance_button.setToolTip(
            _("The game is not waiting for you. Go on when you have read (F6).")
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 4, 0)
        for part in (self.advance_button, self._sitting, self._viewing, self.seating):
            row.addWidget(part)
        self.seating.chosen.connect(self._set_seating)
        self.viewer.chosen.connect(self._view_state.set_viewer)
        self.seat.chosen.connect(lambda index: seat_controller.pass_to(self._seats[int(index)]))

    def width_key(self) -> tuple[str, str]:
        """Return the values on which the bar's width depends."""
        return self.advance_button.text(), self.seating.key

    def set_narrow(self, narrow: bool) -> None:
        """Narrow the box of seatings, or widen it again. Its open list keeps its full width."""
        full_width = self.seating.sizeHint().width()
        self.seating.setMaximumWidth(min(full_width, _NARROW_WIDTH) if narrow else full_width)
        self.seating.view().setMinimumWidth(full_width)
        self.updateGeometry()

    def _set_seating(self, seating: str) -> None:
        self._seat_controller.set_seating(cast(Seating, seating))
        self.refresh()

    def refresh(self) -> None:
        view_state, view = self._view_state, self._view_state.view
        self.seating.set_key(view.seating)
        self._viewing.setVisible(view.seating == "gm")
        self.viewer.set_choices(seats.viewer_choices(view))
        self.viewer.set_key(view_state.viewer)
        self._sitting.setVisible(view.seating != "gm")
        self._seats = self._seat_controller.all_seats()
        self.seat.set_choices(
            (str(index), seat.title(view), seat_icon(seat, view))
            for index, seat in enumerate(self._seats)
        )
        longest = max(len(seat.title(view)) for seat in self._seats)
        self.seat.setMinimumContentsLength(min(longest, _MAX_SEAT_BOX_LENGTH))
        seated = view_state.seat in self._seats
        self.seat.set_key(str(self._seats.index(view_state.seat)) if seated else None)
        self._update_advance_button(view)

    def _update_advance_button(self, view: State) -> None:
        seat, colour = self._seat_controller.next_seat(), ""
        if self._seat_controller.is_unattended():
            text = _("Play on")  # Never the choice's own label, which is for the GM's eyes.
        elif seat is None:
            text = ""
        elif seat == PUBLIC_SEAT:
            text = _("Show everyone the result")
        elif seat == GM_SEAT:
            text = _("Pass to the GM")
        else:
            text = _("Pass to {name}").format(name=short_title(seat, view))
            colour = seat.colour(view)
        self.advance_button.setText(basics.escape_mnemonic(text))
        self.advance_button.setVisible(bool(text))
        highlight_button(self.advance_button, colour, 3)
