"""The open game, as the window's parts share it. They show `view`, and change it only here."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.document import backups, locks
from hexwright.document.recovery import LockedWorkingCopy
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import disk
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import Edit, setup_edits
from hexwright_engine.ruleset.edits.selection_edits import Selection
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.session import seats
from hexwright_engine.session.seats import GM_SEAT, Seat
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _

Args = ParamSpec("Args")
_SETTLE_MS = 700
_LARGE_GAME = 1000
"""In steps and units."""
_RETRY_MS = 5000


class Document(QObject):
    opening = Signal()
    """A file's game is about to be taken up."""
    opened = Signal()
    """Another game took this one's place: another file's, or one of this file's battles."""
    closed = Signal()
    curtain_moved = Signal()
    changed = Signal()
    selection_changed = Signal()
    mode_changed = Signal()
    layers_changed = Signal()
    saved = Signal()
    working_copy_failed = Signal(str)
    """With why the working copy cannot be written, and with nothing once it can again."""
    refused = Signal(str)
    stepped = Signal(object)
    """An order or an edit has just made this step. Undo and redo do not say so."""
    threatened = Signal(object)
    """With the cells that the choice under the pointer would hit."""
    rule_wanted = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._claim: LockedWorkingCopy | None = None
        self._lock: locks.Lock | None = None
        self.stamp: disk.FileStamp | None = None
        """Of the file, when it was last opened or saved here."""
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._keep_copy)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.commit_pending_edit)
        self.is_open = False
        self._take(Session(setup_edits.new_map("free")), None, None)

    def _take(self, session: Session, path: Path | None, gallery: ImageCache | None) -> None:
        self.root_session, self.path = session, path
        """The file's own game, which holds its battles. `session` is the one that is shown."""
        self.image_cache = gallery or ImageCache(session.assets)
        self.image_cache.never_wait()
        self._saved_at: list[object] | None = self._standing()
        self._saved_ends = self._ends()
        self._copy_failed = False
        self._turn_to("")

    def _turn_to(self, battle: str) -> None:
        self.battle_key = battle
        """The key of the one that is shown, if any."""
        self.session = self.root_session.battles[battle] if battle else self.root_session
        state = self.session.state
        self.playing = state.started or state.seating == "no-gm"
        self._seat = seats.first_seat(state) if self.playing else GM_SEAT
        self.is_curtain_down = state.started and state.seating != "gm"
        """The curtain is down: nothing of the game may be shown, and nothing may change it."""
        self.viewer = PUBLIC if self.is_curtain_down else self._seat.viewer
        self.selection = Selection()
        self.hidden_layers: frozenset[str] = frozenset()
        self.locked_layers: frozenset[str] = frozenset()
        self._trial: Edit | None = None
        self._call_roll()
        self._redraw()

    # Files

    def load(
        self,
        session: Session,
        path: Path | None,
        gallery: ImageCache | None = None,
        *,
        modified: bool = False,
        stamp: disk.FileStamp | None = None,
    ) -> None:
        """`stamp` is of the file as it was read, if that was not just now."""
        self.opening.emit()
        self.close()
        self._take(session, path, gallery)
        self._hold(path, stamp)
        if modified:
            self._saved_at = None
        self._open()

    def take_over(self, other: "Document") -> None:
        """Go on with its game: at the same seat, behind the same curtain, and just as unsaved."""
        self.opening.emit()
        other.commit_pending_edit()
        self._take(other.root_session, other.path, other.image_cache)
        self._turn_to(other.battle_key)
        self.playing, self.is_curtain_down = other.playing, other.is_curtain_down
        self._seat, self.viewer, self._saved_at = other._seat, other.viewer, other._saved_at
        self.selection, self.hidden_layers, self.locked_layers = (
            other.selection,
            other.hidden_layers,
            other.locked_layers,
        )
        self._claim, other._claim = other._claim, None
        self._saved_ends = other._saved_ends
        self._lock, other._lock, self.stamp = other._lock, None, other.stamp
        other.close()
        self._redraw()
        self._open()

    def show_battle(self, key: str) -> None:
        """With no key, the campaign. Anyone but the GM finds the curtain down."""
        self.commit_pending_edit()
        if key == self.battle_key:
            return
        was_gm, viewer = self.seat == GM_SEAT and not self.is_curtain_down, self.viewer
        self._turn_to(key)
        if was_gm and self.state.seating != "no-gm":
            self._seat, self.is_curtain_down = GM_SEAT, False
            self.viewer = viewer if self.state.seating == "gm" else GM
        else:
            self.viewer, self.is_curtain_down = PUBLIC, True
        self._redraw()
        self._open()
        self.curtain_moved.emit()  # So that nothing of the other game is left in a panel.

    def leave_battle(self) -> None:
        self.show_battle("")

    def _open(self) -> None:
        self.is_open = True
        if len(self.root_session.steps) + len(self.state.units) > _LARGE_GAME:
            gc.freeze()  # Searching it for cycles would stop the window now and then.
        self.opened.emit()
        for signal in (
            self.changed,
            self.mode_changed,
            self.layers_changed,
            self.selection_changed,
        ):
            signal.emit()
        self._keep_copy()

    def close(self) -> None:
        self._settle.stop()
        self.is_open = self.is_curtain_down = False
        self._drop_copy()
        self._hold(None)
        self.image_cache.release()
        gc.unfreeze()
        self.closed.emit()

    def save(self, path: Path) -> None:
        self.commit_pending_edit()
        backups.save_with_backups(self.root_session, path)
        self.mark_saved(path)

    def mark_saved(self, path: Path) -> None:
        self.path, self._saved_at = path, self._standing()
        self._saved_ends = self._ends()
        self._hold(path)
        self._keep_copy()
        if self._copy_failed:
            self._drop_copy()  # It is older than the file now.
        self.saved.emit()

    def mark_unsaved(self) -> None:
        """The file no longer holds this game."""
        self._saved_at = None
        self._keep_copy()
        self.changed.emit()

    def _hold(self, path: Path | None, stamp: disk.FileStamp | None = None) -> None:
        if self._lock:
            self._lock.release()
        self._lock = locks.lock_file(path) if path else None
        self.stamp = stamp or (disk.file_stamp(path) if path else None)

    def is_from(self, path: Path) -> bool:
        return self.is_open and self.path is not None and self.path.resolve() == path.resolve()

    def rescue(self) -> bool:
        """After an unexpected error, which may have cut an action short. True if all is safe."""
        if self.is_open:
            self.commit_pending_edit()
            self._keep_copy()
        return not self.modified or self.has_working_copy

    def _standing(self) -> list[object]:
        """Each of the file's games, and its last step. They are compared by identity."""
        games = self.root_session, *self.root_session.battles.values()
        return [(game, game.steps[game.head - 1] if game.head else None) for game in games]

    def _ends(self) -> list[list[Step]]:
        return [
            game.steps[-1:] for game in (self.root_session, *self.root_session.battles.values())
        ]

    @property
    def modified(self) -> bool:
        return self.is_open and (self._trial is not None or self._saved_at != self._standing())

    @property
    def name(self) -> str:
        state = self.root_session.state if self.battle_key else self.state
        return self.path.name if self.path else state.title or _("Untitled")

    @property
    def has_working_copy(self) -> bool:
        return self._claim is not None and not self._copy_failed

    def _keep_copy(self) -> None:
        # What has been undone is not worth a question on closing, but is worth offering back.
        is_ahead = self.modified or self._saved_ends != self._ends()
        if self._claim is None and not is_ahead:
            return  # Nothing could be lost yet.
        self._claim = self._claim or LockedWorkingCopy()
        try:
            self._claim.copy.update(self.root_session, self.path, is_ahead, self.stamp)
        except FileError as error:
            if not self._copy_failed:  # Once is enough, until it has worked again.
                self.refused.emit(error.message)
                self.working_copy_failed.emit(error.message)
            self._copy_failed = True
            self._retry.start()
        else:
            self._clear_failure()

    def _clear_failure(self) -> None:
        self._retry.stop()
        if self._copy_failed:
            self._copy_failed = False
            self.working_copy_failed.emit("")

    def _drop_copy(self) -> None:
        self._clear_failure()
        if self._claim:
            self._claim.discard()
        self._claim = None

    # What is shown

    @property
    def state(self) -> State:
        """The whole truth, for the GM's edits. Nothing that is shown comes from here."""
        return self._trial.state if self._trial else self.session.state

    def _redraw(self) -> None:
        if self.viewer not in (GM, PUBLIC) and not self.state.side(self.viewer):
            self.viewer = PUBLIC
        self.view = view_of(self.state, self.viewer)
        self.render_model = RenderModel(self.view, self.image_cache, self.hidden_layers)
        self.explained: tuple[str, str] | None = None
        """The unit and the target of the last verdict explained in this view."""

    def _announce(self) -> None:
        self._redraw()
        selected, self.selection = self.selection, self.selection.within(self.view)
        self.changed.emit()
        if selected != self.selection:
            self.selection_changed.emit()

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def set_playing(self, playing: bool) -> None:
        if playing != self.playing:
            self.commit_pending_edit()
            self.playing = playing
            if not playing:
                self.set_viewer(GM)
            self.mode_changed.emit()

    def set_viewer(self, viewer: str) -> None:
        if viewer != self.viewer:
            self.commit_pending_edit()
            # Notes are numbered afresh in each view.
            self.viewer, self.selection = viewer, Selection(self.selection.units)
            self._announce()
            self.mode_changed.emit()

    # Seats. `hotseat.host` decides who may take which.

    @property
    def seat(self) -> Seat:
        """Who sits at the computer; or, while the curtain is down, who is expected."""
        if self.is_curtain_down:
            return self._seat
        if self.state.seating == "gm":
            return GM_SEAT  # Whichever side's eyes the GM is looking through.
        if self._seat.viewer == self.viewer:
            return self._seat
        of_side = (seat for seat in seats.seats_of(self.state) if seat.viewer == self.viewer)
        return next(of_side, Seat(self.viewer))

    def lower_curtain(self, expected: Seat) -> None:
        """Let the curtain down."""
        self.commit_pending_edit()
        self.select(Selection())
        self._seat, self.viewer, self.is_curtain_down = expected, PUBLIC, True
        self._announce()
        self.mode_changed.emit()
        self.curtain_moved.emit()

    def take_seat(self, seat: Seat, *, playing: bool = True) -> None:
        """Show this seat's view, and raise the curtain if it is down."""
        was_covered, self.is_curtain_down = self.is_curtain_down, False
        self._seat, self.viewer, self.playing = seat, seat.viewer, playing
        self.select(Selection(self.selection.units))
        self._announce()
        self.mode_changed.emit()
        if was_covered:
            self.curtain_moved.emit()

    # Layers

    def set_layers(self, hidden: frozenset[str], locked: frozenset[str]) -> None:
        self.hidden_layers, self.locked_layers = hidden, locked
        self.select(self.filter_selectable(self.selection))
        self.layers_changed.emit()
        self._announce()

    def filter_selectable(self, selection: Selection) -> Selection:
        """Less what lies on a layer that is hidden or locked."""
        out = self.hidden_layers | self.locked_layers
        return Selection(
            frozenset() if "units" in out else selection.units,
            frozenset() if "walls" in out else selection.walls,
            frozenset() if "notes" in out else selection.notes,
        )

    def check_can_edit(self, layer: str = "") -> bool:
        """Says why, if not."""
        if self.viewer != GM:
            self.refused.emit(_("Only the GM can edit. Switch to the GM's view first."))
        elif layer in self.locked_layers | self.hidden_layers:
            self.refused.emit(_("That layer is locked or hidden. Free it under Layers first."))
        else:
            return True
        return False

    # Changes. A refusal is told to the user, and changes nothing.

    def edit(
        self, make: Callable[Concatenate[State, Args], Edit], *args: Args.args, **more: Args.kwargs
    ) -> bool:
        self.commit_pending_edit()
        return self.check_can_edit() and self.apply_change(
            lambda: self.session.edit(make(self.state, *args, **more))
        )

    def give_order(self, order: Order | str) -> bool:
        self.commit_pending_edit()
        return self.apply_change(lambda: self.session.order(order, by=self.viewer))

    def apply_change(self, action: Callable[[], object]) -> bool:
        """Anything that changes the session."""
        try:
            step = action()
        except HexwrightError as error:
            self.refused.emit(str(error))
            self.changed.emit()  # So that a form puts back the value that it had.
            return False
        self._call_roll()
        self._keep_copy()
        self._announce()
        if isinstance(step, Step):
            self.stepped.emit(step)
        return True

    def _call_roll(self) -> None:
        """Tell the session who is here to be asked a question."""
        state = self.session.state
        gm = [] if state.seating == "no-gm" else [GM]
        self.session.present = frozenset([*gm, *(side.id for side in state.sides)])

    def set_reason(self, place: int, reason: str) -> None:
        if reason != self.session.steps[place].reason:
            self._saved_at = None  # No undo leads back to what was saved.
            self.apply_change(lambda: self.session.set_reason(place, reason))

    def preview_edit(self, edit: Edit, *, auto_commit: bool = True) -> None:
        """Show an edit while a value is still being dialled in. It becomes one step at rest."""
        try:
            validation.check_state(edit.state, units=())
        except HexwrightError as error:
            self.refused.emit(str(error))
            self.changed.emit()
            return
        self._trial = edit
        if auto_commit:
            self._settle.start()
        self._announce()

    def commit_pending_edit(self) -> None:
        self._settle.stop()
        trial, self._trial = self._trial, None
        if trial and not self.apply_change(lambda: self.session.edit(trial)):
            self._announce()

    def discard_pending_edit(self) -> None:
        self._trial = None
        self._announce()

    def go_to_step(self, head: int) -> None:
        self.commit_pending_edit()
        if not self.check_can_edit():
            return
        if head < self.session.head and not self.session.has_gm_at(head):
            message = _("That would hide from the players that a GM came in. Use Take back.")
            self.refused.emit(message)
        else:
            self.apply_change(lambda: self.session.go_to(head))

    # For a player these two are always true: a step that they cannot see must make no difference.

    @property
    def can_undo(self) -> bool:
        return self.viewer != GM or self._trial is not None or self.session.can_undo()

    @property
    def can_redo(self) -> bool:
        return self.viewer != GM or self.session.can_redo()

    def undo(self) -> None:
        self.commit_pending_edit()
        if self.viewer == GM:
            self.go_to_step(max(0, self.session.head - 1))
        elif self.session.can_undo(self.viewer):
            self.apply_change(self.session.undo)
        else:
            self.refused.emit(
                _("A player undoes only their own orders, and never a roll or a reveal.")
            )

    def redo(self) -> None:
        self.commit_pending_edit()
        if self.session.can_redo(self.viewer):
            self.apply_change(self.session.redo)
        elif self.viewer != GM:
            self.refused.emit(_("There is no order of yours to redo."))
