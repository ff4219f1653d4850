"""Steps for editing a map in the window, and for checking the edits."""

from contextlib import contextmanager

from hexwright_engine.files import formats
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.views import values_of

MARKUP = "<b>&x"


def start_blank(gm, kind="square"):
    gm.document.load(
        formats.new_game(setup_edits.new_map("free", kind=kind, columns=14, rows=10)), None
    )
    gm.settle()


def start_from(gm, path):
    gm.document.load(formats.open_game(path), None)
    gm.settle()


def value(gm, unit, key):
    return values_of(gm.state, gm.state.units[unit]).get(key)


@contextmanager
def steps(gm, count):
    """Check that what is done inside takes this many undos to take back, and as many redos."""
    before, head = gm.state, gm.editor.session.head
    yield
    gm.editor.commit_pending_edit()
    after = gm.state
    assert gm.editor.session.head == head + count, gm.notice
    if count:
        gm.canvas.setFocus()
        gm.keys(*["Ctrl+Z"] * count)
        assert gm.state == before
        gm.keys(*["Ctrl+Y"] * count)
    assert gm.state == after


def reopened(gm, folder):
    gm.document.save(folder / "again.toml")
    return formats.open_game(folder / "again.toml").state


def put_counters(gm, *places):
    gm.take_from_library("Counter", "blue")
    for place in places:
        gm.click(place)
    gm.keys("V", "Escape")
