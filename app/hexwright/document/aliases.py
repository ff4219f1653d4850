"""TEMPORARY: the old attributes of Document, until their users have moved."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal, SignalInstance

from hexwright.document.editor import GameEditor
from hexwright.document.storage import GameStorage
from hexwright.document.view_state import ViewState
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright_engine.files import disk
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits.selection_edits import Selection
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session


class DocumentAliases(QObject):
    rule_wanted = Signal(str)
    storage: GameStorage
    editor: GameEditor
    view_state: ViewState

    def _add_aliases(self) -> None:
        self.explained: tuple[str, str] | None = None
        self.view_state.changed.connect(lambda: setattr(self, "explained", None))
        self.give_order = self.view_state.give_order
        self.undo = self.view_state.undo
        self.redo = self.view_state.redo
        self.select = self.view_state.select
        self.filter_selectable = self.view_state.filter_selectable
        self.set_layers = self.view_state.set_layers
        self.set_playing = self.view_state.set_playing
        self.set_viewer = self.view_state.set_viewer
        self.lower_curtain = self.view_state.lower_curtain
        self.take_seat = self.view_state.take_seat
        self.check_can_edit = self.editor.check_can_edit
        self.edit = self.editor.edit
        self.apply_change = self.editor.apply_change
        self.preview_edit = self.editor.preview_edit
        self.commit_pending_edit = self.editor.commit_pending_edit
        self.discard_pending_edit = self.editor.discard_pending_edit
        self.go_to_step = self.editor.go_to_step
        self.set_reason = self.editor.set_reason
        self.is_from = self.storage.is_from
        self.mark_saved = self.storage.mark_saved
        self.mark_unsaved = self.storage.mark_unsaved

    @property
    def opened(self) -> SignalInstance:
        return self.view_state.opened

    @property
    def closed(self) -> SignalInstance:
        return self.view_state.closed

    @property
    def changed(self) -> SignalInstance:
        return self.view_state.changed

    @property
    def selection_changed(self) -> SignalInstance:
        return self.view_state.selection_changed

    @property
    def mode_changed(self) -> SignalInstance:
        return self.view_state.mode_changed

    @property
    def layers_changed(self) -> SignalInstance:
        return self.view_state.layers_changed

    @property
    def curtain_moved(self) -> SignalInstance:
        return self.view_state.curtain_moved

    @property
    def refused(self) -> SignalInstance:
        return self.view_state.refused

    @property
    def stepped(self) -> SignalInstance:
        return self.view_state.stepped

    @property
    def threatened(self) -> SignalInstance:
        return self.view_state.threatened

    @property
    def view(self) -> State:
        return self.view_state.view

    @property
    def render_model(self) -> RenderModel:
        return self.view_state.render_model

    @property
    def image_cache(self) -> ImageCache:
        return self.view_state.image_cache

    @property
    def viewer(self) -> str:
        return self.view_state.viewer

    @property
    def seat(self) -> Seat:
        return self.view_state.seat

    @property
    def playing(self) -> bool:
        return self.view_state.playing

    @property
    def is_curtain_down(self) -> bool:
        return self.view_state.is_curtain_down

    @property
    def selection(self) -> Selection:
        return self.view_state.selection

    @property
    def hidden_layers(self) -> frozenset[str]:
        return self.view_state.hidden_layers

    @property
    def locked_layers(self) -> frozenset[str]:
        return self.view_state.locked_layers

    @property
    def can_undo(self) -> bool:
        return self.view_state.can_undo

    @property
    def can_redo(self) -> bool:
        return self.view_state.can_redo

    @property
    def state(self) -> State:
        return self.editor.state

    @property
    def session(self) -> Session:
        return self.editor.session

    @property
    def root_session(self) -> Session:
        return self.editor.root_session

    @property
    def battle_key(self) -> str:
        return self.editor.battle_key

    @property
    def path(self) -> Path | None:
        return self.storage.path

    @property
    def stamp(self) -> disk.FileStamp | None:
        return self.storage.stamp

    @property
    def name(self) -> str:
        return self.storage.name

    @property
    def modified(self) -> bool:
        return self.storage.modified

    @property
    def is_open(self) -> bool:
        return self.storage.is_open

    @property
    def has_working_copy(self) -> bool:
        return self.storage.has_working_copy

    @property
    def working_copy_failed(self) -> SignalInstance:
        return self.storage.working_copy_failed
