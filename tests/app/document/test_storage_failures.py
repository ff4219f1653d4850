"""Disks, other programs and other windows get in the way; and so do our own errors."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from hexwright.document import recovery
from hexwright_engine.files import backups
from hexwright_engine.files.formats import open_game, save_game
from support.paths import TESTS


@pytest.fixture
def file(examples, tmp_path):
    save_game(open_game(examples / "air-turn.toml"), path := tmp_path / "game.hexw")
    return path


@pytest.fixture
def gm(gm, file):
    """With one unsaved step."""
    gm.window.files.open_path(file)
    assert gm.view_state.give_order("gm dice d6")
    gm.settle()
    return gm


def test_a_read_only_folder_leads_to_another(gm, file, tmp_path_factory, monkeypatch):
    def touch(path, *more, real=Path.touch, **keys):
        if path.parent == file.parent:
            raise OSError(errno.EACCES, "")
        real(path, *more, **keys)

    monkeypatch.setattr(Path, "touch", touch)
    said = gm.expect_message("Save as…")
    gm.expect_file(other := tmp_path_factory.mktemp("other") / "game.hexw")
    gm.keys("Ctrl+S")
    assert "Permission is denied" in said[0]
    assert (open_game(file).head, open_game(other).head, gm.storage.modified) == (0, 1, False)


def test_a_full_disk_is_shown_until_the_working_copy_has_caught_up(gm):
    copy = gm.storage._working_copy.copy
    copy._database.execute("PRAGMA max_page_count = 1")
    gm.editor.set_reason(0, "long " * 5000)
    assert gm.notice.endswith("The disk is full.")
    assert gm.ui.status_bar.warning_label.text() == "No working copy: save often"
    copy._database.execute("PRAGMA max_page_count = 9999")
    gm.storage._retry_timer.start(0)
    gm.qtbot.waitUntil(lambda: not gm.ui.status_bar.warning_label.text())
    assert copy.recover().session.steps[0].reason.startswith("long")


def test_a_changed_file_is_replaced_only_if_asked_and_a_removed_one_is_saved_again(gm, file):
    theirs = open_game(file)
    for _each in range(3):
        theirs.order("gm dice d8")
    save_game(theirs, file)
    said = gm.expect_message("Cancel")
    gm.keys("Ctrl+S")
    assert "changed by another program" in said[0]
    assert open_game(file).head == 3
    gm.expect_message("Replace")
    gm.keys("Ctrl+S")
    assert [open_game(each).head for each in (file, *backups.list_backups(file))] == [1, 1, 3]

    file.unlink()
    said = gm.expect_message("Save")
    gm.keys("Ctrl+Q")
    assert "moved or deleted" in said[0]
    assert open_game(file).head == 1


def test_a_damaged_file_is_named_and_its_backup_offered(gm, file):
    gm.keys("Ctrl+S")
    gm.document.close()
    file.write_bytes(damaged := file.read_bytes()[:5000])
    said = gm.expect_message("Open the backup")
    gm.window.files.open_path(file)
    assert "game.hexw: The game file is cut off or damaged" in said[0]
    assert (gm.editor.session.head, gm.storage.modified) == (1, True)
    assert file.read_bytes() == damaged
    gm.settle()
    gm.keys("Ctrl+S")
    assert open_game(file).head == 1


HOLD = """
import sys
from pathlib import Path
from hexwright_engine.files import locks

lock = locks.lock_file(Path(sys.argv[1]))
print(lock.is_held_elsewhere, flush=True)
sys.stdin.read()
"""


def test_a_file_open_in_another_process_opens_as_a_copy_until_that_dies(gm, file):
    words = [sys.executable, "-c", HOLD, file]
    assert subprocess.run(words, input=b"", capture_output=True, check=True).stdout[:4] == b"True"
    gm.document.close()
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"False"
        said = gm.expect_message("Open a copy")
        gm.window.files.open_path(file)
        assert "already open in another window" in said[0]
        assert (gm.storage.is_open, gm.storage.path) == (True, None)
        gm.expect_file(file)
        gm.expect_message("Yes")
        said = gm.expect_message("Cancel")
        gm.window.files.save()
        assert "open in another window" in said[0]
        other.kill()
    gm.window.files.open_path(file)
    assert gm.storage.path == file


def test_unexpected_errors_are_reported_and_the_window_goes_on(file, own_home):
    """In a process of its own, since the hooks are global and a failure is a crash."""
    words = [sys.executable, TESTS / "support/window/error_injection.py", file]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == ["slot", "thread", "painting", "bounds", "showing", "closing"]
    [leftover] = recovery.find_unsaved_work()
    assert leftover.recovered.session.head == 7
    assert list((own_home / "reports").iterdir())
