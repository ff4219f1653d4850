"""What a crash leaves behind, and getting it back."""

import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QLabel

from hexwright.document import recovery
from hexwright_engine.errors import FileError
from hexwright_engine.files.gamefile.working_copy import WorkingCopy

UNTIL_KILLED = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from hexwright.document.document import Document
from hexwright_engine.files.formats import open_game

document = Document(application := QCoreApplication())
file = Path(sys.argv[1])
document.load(open_game(file), file if sys.argv[2] == "named" else None)
for order in ("P1 fly J17 facing 2", "P2 fly D11 facing 3 speed 4", "done blue"):
    assert document.view_state.give_order(order)
print("flown", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def file(examples, tmp_path):
    return shutil.copyfile(examples / "air-turn.toml", tmp_path / "бой.toml")


def crash(file, *, named=True):
    """Fly P1 from E20 to J17 in another process, and kill it."""
    words = [sys.executable, "-c", UNTIL_KILLED, file, "named" if named else "never saved"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"flown"
        assert not recovery.find_unsaved_work(), "work that is still open is not on offer"
        process.kill()


def offers(gm):
    labels = [label for label in gm.window.start_page.findChildren(QLabel) if label.isVisible()]
    return [label.text() for label in labels if "interrupted" in label.text()]


@pytest.mark.parametrize(("named", "name"), [(True, "бой.toml"), (False, "Two against two")])
def test_work_comes_back_with_its_history(start_window, file, named, name):
    crash(file, named=named)
    gm = start_window()
    assert offers(gm) == [f"Hexwright was interrupted with unsaved work in “{name}”."]
    gm.push("Recover")
    assert (gm.place_of("P1"), gm.storage.modified) == ("J17", True)
    assert gm.storage.path == (file if named else None)
    assert not recovery.find_unsaved_work()
    gm.keys("Ctrl+Z")
    assert gm.place_of("P1") == "E20"


@pytest.mark.parametrize(("answer", "place", "left"), [("Yes", "J17", 0), ("No", "E20", 1)])
def test_opening_the_file_offers_its_unsaved_work(gm, file, answer, place, left):
    crash(file)
    gm.expect_file(file)
    gm.expect_message(answer)
    gm.keys("Ctrl+O")
    assert (gm.place_of("P1"), len(recovery.find_unsaved_work())) == (place, left)


def test_discarding_asks_first(start_window, file, own_home):
    crash(file)
    gm = start_window()
    gm.expect_message("Cancel")
    gm.push("Discard…")
    assert offers(gm)
    gm.expect_message("Discard")
    gm.push("Discard…")
    assert not offers(gm)
    assert not list((own_home / "working").iterdir())


def test_only_one_window_recovers_it(start_window, file):
    crash(file)
    first, second = start_window(), start_window()
    second.push("Recover")
    second.window.hide()
    second.finish()
    said = first.expect_message()
    first.push("Recover")
    assert "Another window" in said[0]
    assert (first.storage.is_open, offers(first)) == (False, [])


def test_the_old_copy_stays_if_a_new_one_cannot_be_written(start_window, file, monkeypatch):
    def refuse(*_arguments):
        raise FileError("The disk is full.")

    crash(file)
    monkeypatch.setattr(WorkingCopy, "update", refuse)
    gm = start_window()
    gm.push("Recover")
    assert (gm.place_of("P1"), gm.notice) == ("J17", "The disk is full.")
    assert len(recovery.find_unsaved_work()) == 1


def test_a_damaged_copy_can_be_discarded(start_window, own_home):
    damaged = own_home / "working" / "damaged.hexw"
    damaged.parent.mkdir()
    damaged.write_bytes(b"not a game" * 100)
    gm = start_window()
    gm.expect_message("Discard")
    gm.push("Discard…")
    assert not damaged.exists()


def test_closing_leaves_no_working_copy(gm, file, own_home):
    gm.open(file)
    gm.drag("E20", "F20", "G20")
    assert list((own_home / "working").iterdir())
    gm.expect_message("Discard")
    gm.keys("Ctrl+Q")
    assert not list((own_home / "working").iterdir())
