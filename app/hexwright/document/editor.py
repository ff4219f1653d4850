"""The GM's access to the whole of the open game: edits, pending edits and the history."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, QTimer

from hexwright.document.clients import SeatClients
from hexwright.document.storage import GameStorage
from hexwright.document.view_state import ViewSettings, ViewState
from hexwright.render.image_cache import ImageCache
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import validation
from hexwright_engine.session import gm_undo
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _

Args = ParamSpec("Args")
_AUTO_COMMIT_MS = 700


class GameEditor(QObject):
    """Changes the whole game for the GM. Each change is stored first, and then shown.

    A change that is refused changes nothing, and is reported by `view_state.refused`.
    """

    def __init__(self, storage: GameStorage, view_state: ViewState, parent: QObject) -> None:
        super().__init__(parent)
        self._storage, self.view_state = storage, view_state
        self.session = storage.root_session
        """The session that is shown: the root session, or one of its battles."""
        self.battle_key = ""
        """The key of the battle that is shown, or "" for the root session."""
        self._pending_edit: Edit | None = None
        self._commit_timer = QTimer(self, singleShot=True, interval=_AUTO_COMMIT_MS)
        self._commit_timer.timeout.connect(self.commit_pending_edit)
        view_state.about_to_change.connect(self.commit_pending_edit)
        view_state.game_changed.connect(self._store_change)

    def open(self, battle_key: str, image_cache: ImageCache, settings: ViewSettings) -> None:
        """Edit and show one of the stored game's battles, or with no key the game itself."""
        self.battle_key, self.session = battle_key, self.session_of(battle_key)
        self._update_present()
        clients = SeatClients(self.session, self._pending_state)
        self.view_state.open(clients.for_seat, image_cache, settings)

    def close(self) -> None:
        """Drop the pending edit, and stop showing the game."""
        self._commit_timer.stop()
        self._set_pending_edit(None)
        self.view_state.close()

    @property
    def root_session(self) -> Session:
        """The game that is saved. A campaign's session holds those of its battles."""
        return self._storage.root_session

    def session_of(self, battle_key: str) -> Session:
        """Return a battle's session, or with no key the root session."""
        return self.root_session.battles[battle_key] if battle_key else self.root_session

    @property
    def state(self) -> State:
        """The whole state, with any pending edit. It holds secrets: show `view_state.view`."""
        return self._pending_state() or self.session.state

    # Changes

    def check_can_edit(self, layer: str = "") -> bool:
        """Return whether the layer can be edited now. If not, show the user why."""
        view_state = self.view_state
        if view_state.viewer != GM:
            reason = _("Only the GM can edit. Switch to the GM's view first.")
        elif layer in view_state.locked_layers | view_state.hidden_layers:
            reason = _("That layer is locked or hidden. Free it under View → Layers first.")
        else:
            return True
        view_state.refused.emit(reason)
        return False

    def edit(
        self,
        make_edit: Callable[Concatenate[State, Args], Edit],
        *args: Args.args,
        **kwargs: Args.kwargs,
    ) -> bool:
        """Apply `make_edit(state, *args, **kwargs)` as one step, and return whether it was done."""
        self.commit_pending_edit()
        return self.check_can_edit() and self.apply_change(
            lambda: self.session.edit(make_edit(self.state, *args, **kwargs))
        )

    def apply_change(self, action: Callable[[], object]) -> bool:
        """Run anything that changes the session, and return whether it was done.

        If the action returns a step, that is announced as a new one.
        """
        try:
            result = action()
        except HexwrightError as error:
            self.view_state.report_refusal(error)
            return False
        self._store_change()
        self.view_state.refresh()
        if isinstance(result, Step):
            self.view_state.announce_step()
        return True

    def show_outside_change(self) -> None:
        """Show a change that a host has made and stored."""
        self._update_present()
        self.view_state.refresh()

    def _store_change(self) -> None:
        self._update_present()
        self._storage.update_working_copy()

    def _update_present(self) -> None:
        """Set who is at this computer, and so can be asked a question by the rules."""
        state = self.session.state
        gm = [] if state.seating == "no-gm" else [GM]
        self.session.present = frozenset([*gm, *(side.id for side in state.sides)])

    # Pending edits

    def preview_edit(self, edit: Edit, *, auto_commit: bool = True) -> None:
        """Show an edit whose value is still being chosen, in place of any other pending edit.

        With `auto_commit`, it becomes one step as soon as the value stays the same for a moment.
        """
        try:
            validation.check_state(edit.state, units=())
        except HexwrightError as error:
            self.view_state.report_refusal(error)
            return
        self._set_pending_edit(edit)
        if auto_commit:
            self._commit_timer.start()
        self.view_state.refresh()

    def commit_pending_edit(self) -> None:
        """Make the pending edit a step, if there is one."""
        self._commit_timer.stop()
        edit = self._pending_edit
        self._set_pending_edit(None)
        if edit and not self.apply_change(lambda: self.session.edit(edit)):
            self.view_state.refresh()

    def discard_pending_edit(self) -> None:
        self._set_pending_edit(None)
        self.view_state.refresh()

    def _set_pending_edit(self, edit: Edit | None) -> None:
        self._pending_edit = edit
        self._storage.has_pending_edit = self.view_state.has_pending_edit = edit is not None

    def _pending_state(self) -> State | None:
        return self._pending_edit.state if self._pending_edit else None

    # The history

    def go_to_step(self, head: int) -> None:
        """Undo or redo until this many steps are done."""
        self.commit_pending_edit()
        if self.check_can_edit():
            self.apply_change(lambda: gm_undo.go_to(self.session, head))

    def set_reason(self, index: int, reason: str) -> None:
        """Set the GM's note on the step with this index."""
        if reason != self.session.steps[index].reason:
            self.apply_change(lambda: self.session.set_reason(index, reason))
            self._storage.mark_unsaved()  # No undo leads back to what was saved.
