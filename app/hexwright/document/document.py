"""The open game as a whole: opening it, closing it, and showing one of its battles."""

import gc
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hexwright.document.clients import SeatClients
from hexwright.document.editor import GameEditor
from hexwright.document.storage import GameStorage
from hexwright.document.view_state import ViewSettings, ViewState
from hexwright.render.image_cache import ImageCache
from hexwright_engine.files import disk
from hexwright_engine.files.input_files import InputFiles
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.seats import GM_SEAT, first_seat, seats_of
from hexwright_engine.session.session import Session

_LARGE_GAME = 1000
"""The number of steps and units above which a game counts as large."""


def _initial_settings(state: State) -> ViewSettings:
    """Return how a game is first shown: behind the curtain, if players have begun it here."""
    playing = state.started or state.seating == "no-gm"
    seat = first_seat(state) if playing else GM_SEAT
    # One person alone has nobody to hide the game from. The GM's view is never opened unasked.
    is_alone = seat != GM_SEAT and set(seats_of(state)) - {GM_SEAT} == {seat}
    is_curtain_down = state.started and state.seating != "gm" and not is_alone
    return ViewSettings(seat, PUBLIC if is_curtain_down else seat.viewer, playing, is_curtain_down)


class Document(QObject):
    """A window's storage, editor and view state, which it keeps on the same game."""

    opening = Signal()
    """Emitted just before a file's game is opened."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        blank = Session(setup_edits.new_map("free"))  # So that there is always a view to draw.
        self.storage = GameStorage(blank, self)
        self.view_state = ViewState(
            SeatClients(blank).for_seat, ImageCache(blank.assets), _initial_settings(blank.state)
        )
        # Not its Qt parent, through which a widget could reach the whole game.
        self.destroyed.connect(self.view_state.deleteLater)
        self.editor = GameEditor(self.storage, self.view_state, self)

    def load(
        self,
        session: Session,
        path: Path | None,
        image_cache: ImageCache | None = None,
        *,
        modified: bool = False,
        stamp: disk.FileStamp | None = None,
        inputs: InputFiles | None = None,
    ) -> None:
        """Open a game in place of the open one.

        Give the file's `stamp` if it was read earlier, and the `inputs` that reading it recorded.
        """
        self.opening.emit()
        self.close()
        self.storage.open(session, path, stamp, inputs or InputFiles(), modified=modified)
        self._show("", image_cache or ImageCache(session.assets), _initial_settings(session.state))

    def take_over(self, other: "Document") -> None:
        """Move another document's game here, at the same seat and just as unsaved."""
        self.opening.emit()
        other.editor.commit_pending_edit()
        settings = other.view_state.settings
        self.storage.take_over(other.storage)
        other.close()
        self._show(other.editor.battle_key, other.view_state.image_cache, settings)

    def close(self) -> None:
        """Close the game without saving it."""
        self.storage.close()
        self.editor.close()
        gc.unfreeze()

    def save(self, path: Path) -> None:
        """Save the game, with any pending edit, asking nothing."""
        self.editor.commit_pending_edit()
        self.storage.mark_saved(path, self.storage.write(path).stamp)

    def rescue(self) -> bool:
        """Store whatever an unexpected error cut short, and return whether all work is safe."""
        if self.storage.is_open:
            self.editor.commit_pending_edit()
            self.storage.update_working_copy()
        return not self.storage.modified or self.storage.has_working_copy

    def show_battle(self, key: str) -> None:
        """Show a battle, or with no key the campaign. The curtain comes down for all but the GM."""
        self.editor.commit_pending_edit()
        if key == self.editor.battle_key:
            return
        view_state, state = self.view_state, self.editor.session_of(key).state
        settings = _initial_settings(state)
        is_gm = view_state.seat == GM_SEAT and not view_state.is_curtain_down
        if is_gm and state.seating != "no-gm":
            viewer = view_state.viewer if state.seating == "gm" else GM
            settings = settings._replace(seat=GM_SEAT, viewer=viewer, is_curtain_down=False)
        else:
            settings = settings._replace(viewer=PUBLIC, is_curtain_down=True)
        self._show(key, view_state.image_cache, settings)
        view_state.curtain_moved.emit()  # So that nothing of the other game is left in a panel.

    def leave_battle(self) -> None:
        """Go back to the campaign."""
        self.show_battle("")

    def _show(self, battle_key: str, image_cache: ImageCache, settings: ViewSettings) -> None:
        units = self.editor.session_of(battle_key).state.units
        if len(self.storage.root_session.steps) + len(units) > _LARGE_GAME:
            gc.freeze()  # Searching it for cycles would stop the window now and then.
        image_cache.never_wait()
        self.editor.open(battle_key, image_cache, settings)
        self.storage.update_working_copy()
