"""The view state gives one seat's part of the game, and leads to nothing more."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QObject

from hexwright.document.document import Document
from hexwright.document.editor import GameEditor
from hexwright.document.storage import GameStorage
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.session.answers import StepSummary
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session
from support.games.hotseat import begun_mission


@pytest.fixture
def document(qapp):
    owner = QObject()
    document = Document(owner)
    document.load(begun_mission("hotseat"), None)
    document.view_state.take_seat(Seat("blue", "Ann"))
    yield document
    document.close()


def public_values(holder):
    return [getattr(holder, name) for name in dir(holder) if not name.startswith("_")]


def test_nothing_public_leads_to_the_whole_game(document):
    view_state = document.view_state
    reached = [*public_values(view_state), *public_values(view_state.client), view_state.parent()]
    whole_game = (Document, GameEditor, GameStorage, Session)
    assert [value for value in reached if isinstance(value, whole_game)] == []
    assert "Z9" in document.editor.state.units
    assert "Z9" not in view_state.view.units


def test_an_order_is_stored_before_it_is_shown(document):
    was_stored = []
    document.view_state.changed.connect(
        lambda: was_stored.append(document.storage.has_working_copy)
    )
    assert not document.storage.has_working_copy
    assert document.view_state.give_order("P2 fly E14 facing 1")
    assert was_stored == [True]


def test_a_hidden_step_is_announced_with_nothing_in_it(document):
    summaries, editor = [], document.editor
    document.view_state.stepped.connect(summaries.append)
    assert editor.apply_change(lambda: editor.session.order("gm move Z9 U2"))
    assert summaries == [StepSummary((), (), handed_in=False)]


def test_a_pending_edit_is_shown_and_becomes_a_step_before_the_viewer_changes(document):
    view_state, editor = document.view_state, document.editor
    view_state.set_playing(False)
    head, columns = editor.session.head, view_state.view.board.grid.columns
    wider = replace(editor.state.board.grid, columns=columns + 1)
    editor.preview_edit(board_edits.set_grid(editor.state, wider), auto_commit=False)
    assert (view_state.view.board.grid.columns, editor.session.head) == (columns + 1, head)
    assert document.storage.modified
    view_state.set_viewer("blue")
    assert (view_state.view.board.grid.columns, editor.session.head) == (columns + 1, head + 1)
