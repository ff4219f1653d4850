"""What a window shows of the open game, and to whom. It reaches the game through one client."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.messages import with_rule_names
from hexwright_engine.model.orders import Order
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import GM_SEAT, Seat, seats_of

ClientFactory = Callable[[Seat], SeatClient]


class ViewSettings(NamedTuple):
    """The values with which a view state starts to show a game."""

    seat: Seat
    viewer: str
    playing: bool
    is_curtain_down: bool = False
    selection: Selection = Selection()
    hidden_layers: frozenset[str] = frozenset()
    locked_layers: frozenset[str] = frozenset()


class ViewState(QObject):
    """The seat, mode, selection and layers of a window, and the view that follows from them.

    The canvas, the play tools and the play panels hold this and nothing else, so they cannot show
    a secret. Never give it a Qt parent from which the whole game can be reached.
    """

    opened = Signal()
    """Emitted when another game is shown: another file's, or one of this file's battles."""
    closed = Signal()
    changed = Signal()
    """Emitted when `view` and `render_model` may have changed."""
    selection_changed = Signal()
    mode_changed = Signal()
    """Emitted when `playing`, `viewer` or `seat` has changed."""
    layers_changed = Signal()
    curtain_moved = Signal()
    refused = Signal(str)
    """Emitted with the reason when an order, an undo or an edit is refused."""
    stepped = Signal(object)
    """Emitted with this seat's `StepSummary` after an order or an edit, but not an undo or redo."""
    pick_requested = Signal(object)
    """Emitted with a `MapPick` by a form that wants cells or units clicked on the map."""
    grid_doubted = Signal(object)
    """Emitted with the ends of a grid just found on the image that the GM should check, if any."""
    about_to_change = Signal()
    """Emitted before an order, an undo or a change of viewer, so that a pending edit goes first."""
    game_changed = Signal()
    """Emitted when the client has changed the game, so that it is stored before it is shown."""

    def __init__(
        self,
        client_for: ClientFactory,
        image_cache: ImageCache,
        settings: ViewSettings,
        *,
        read_only: bool = False,
    ) -> None:
        super().__init__()
        self._read_only = read_only
        self.is_open = False
        self.has_pending_edit = False
        """Whether `view` shows an edit of the GM's that is not in the history yet."""
        self._set_game(client_for, image_cache, settings)

    # Opening and closing

    def open(
        self, client_for: ClientFactory, image_cache: ImageCache, settings: ViewSettings
    ) -> None:
        """Show another game."""
        self._set_game(client_for, image_cache, settings)
        self.is_open = True
        self.opened.emit()
        self.changed.emit()
        self.mode_changed.emit()
        self.layers_changed.emit()
        self.selection_changed.emit()

    def close(self) -> None:
        """Stop showing the game, and free its images."""
        self.is_open = self.is_curtain_down = False
        self.image_cache.release()
        self.closed.emit()

    @property
    def settings(self) -> ViewSettings:
        """The values with which another view state would show just the same."""
        return ViewSettings(
            self._seat,
            self.viewer,
            self.playing,
            self.is_curtain_down,
            self.selection,
            self.hidden_layers,
            self.locked_layers,
        )

    def _set_game(
        self, client_for: ClientFactory, image_cache: ImageCache, settings: ViewSettings
    ) -> None:
        self._client_for, self.image_cache = client_for, image_cache
        self._seat = settings.seat
        self.viewer = settings.viewer
        """Whose view is shown: the GM, the public, or a side's id."""
        self.playing = settings.playing
        """Whether the window is in Play mode, and not in Edit mode."""
        self.is_curtain_down = settings.is_curtain_down
        """Whether the curtain hides the game. Nothing may then show it or change it."""
        self.selection = settings.selection
        self.hidden_layers, self.locked_layers = settings.hidden_layers, settings.locked_layers
        self._update_view()

    # The view

    def _update_view(self) -> None:
        seat = self._seat if self._seat.viewer == self.viewer else Seat(self.viewer)
        self.client = self._client_for(seat)
        """The viewer's client. It is replaced with the viewer or the game, so do not keep it."""
        self.viewer = self.client.seat.viewer  # The public, if the side is no longer in the game.
        self.view = self.client.view
        """The state as the viewer knows it."""
        self.render_model = RenderModel(self.view, self.image_cache, self.hidden_layers)

    def refresh(self) -> None:
        """Get the view anew from the client, and deselect whatever is no longer in it."""
        self._update_view()
        selected, self.selection = self.selection, self.selection.within(self.view)
        self.changed.emit()
        if selected != self.selection:
            self.selection_changed.emit()

    def announce_step(self) -> None:
        """Emit `stepped` for the step that has just been made."""
        self.stepped.emit(self.client.latest_step())

    def report_refusal(self, error: HexwrightError) -> None:
        """Emit `refused` for a change that was not made."""
        self.refused.emit(with_rule_names(str(error)))
        self.changed.emit()  # So that a form puts back the value that it had.

    # Orders and undo

    def give_order(self, order: Order | str) -> bool:
        """Give an order as the viewer, and return whether it was taken. If not, report why."""
        is_done = self._request(lambda: self.client.order(order))
        if is_done:
            self.announce_step()
        return is_done

    @property
    def can_undo(self) -> bool:
        """Whether to offer Undo. Always true for a player, so that hidden steps do not show."""
        return self.has_pending_edit or self.client.can_undo()

    @property
    def can_redo(self) -> bool:
        """Whether to offer Redo. Always true for a player, so that hidden steps do not show."""
        return self.client.can_redo()

    def undo(self) -> None:
        """Undo the last step, or report why the viewer may not."""
        self._request(lambda: self.client.undo())

    def redo(self) -> None:
        """Redo the next step, or report why the viewer may not."""
        self._request(lambda: self.client.redo())

    def _request(self, request: Callable[[], object]) -> bool:
        if self._read_only:
            return False
        self.about_to_change.emit()
        try:
            request()
        except HexwrightError as error:
            self.report_refusal(error)
            return False
        self.game_changed.emit()
        self.refresh()
        return True

    # The selection and the layers

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def filter_selectable(self, selection: Selection) -> Selection:
        """Return the selection without what lies on a hidden or locked layer."""
        blocked = self.hidden_layers | self.locked_layers
        return Selection(
            frozenset() if "units" in blocked else selection.units,
            frozenset() if "walls" in blocked else selection.walls,
            frozenset() if "notes" in blocked else selection.notes,
        )

    def set_layers(self, hidden: frozenset[str], locked: frozenset[str]) -> None:
        """Hide and lock these layers, and deselect what is on them."""
        self.hidden_layers, self.locked_layers = hidden, locked
        self.select(self.filter_selectable(self.selection))
        self.layers_changed.emit()
        self.refresh()

    # The mode and the seat. The window's `SeatController` decides who may take which.

    @property
    def seat(self) -> Seat:
        """The seat of whoever is at the computer, or is expected while the curtain is down."""
        if self.is_curtain_down:
            return self._seat
        if self.view.seating == "gm":
            return GM_SEAT  # Whichever side's view the GM is looking at.
        if self._seat.viewer == self.viewer:
            return self._seat
        side_seats = (seat for seat in seats_of(self.view) if seat.viewer == self.viewer)
        return next(side_seats, Seat(self.viewer))

    def set_playing(self, playing: bool) -> None:
        """Switch to Play mode, or to Edit mode and the GM's view."""
        if playing != self.playing:
            self.about_to_change.emit()
            self.playing = playing
            if not playing:
                self.set_viewer(GM)
            self.mode_changed.emit()

    def set_viewer(self, viewer: str) -> None:
        """Show another viewer's view, with no curtain first."""
        if viewer != self.viewer:
            self.about_to_change.emit()
            # Notes are numbered afresh in each view.
            self.viewer, self.selection = viewer, Selection(self.selection.units)
            self.refresh()
            self.mode_changed.emit()

    def lower_curtain(self, expected: Seat) -> None:
        """Hide the game until somebody takes a seat."""
        self.about_to_change.emit()
        self.select(Selection())
        self._seat, self.viewer, self.is_curtain_down = expected, PUBLIC, True
        self.refresh()
        self.mode_changed.emit()
        self.curtain_moved.emit()

    def take_seat(self, seat: Seat, *, playing: bool = True) -> None:
        """Show this seat's view, and raise the curtain if it is down."""
        was_down, self.is_curtain_down = self.is_curtain_down, False
        self._seat, self.viewer, self.playing = seat, seat.viewer, playing
        self.select(Selection(self.selection.units))
        self.refresh()
        self.mode_changed.emit()
        if was_down:
            self.curtain_moved.emit()
