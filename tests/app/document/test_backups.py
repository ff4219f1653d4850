"""Backups, damage, and the command line's last resort."""

import json
import os

import pytest

from hexwright.cli import main
from hexwright.document import recovery
from hexwright_engine.errors import FileError
from hexwright_engine.files import backups, formats, saving


@pytest.fixture
def session(examples):
    return formats.open_game(examples / "campaign-armies.toml")


def save_after_a_roll(session, file):
    session.order("gm dice d6")
    assert saving.save(session, file).is_backed_up


def heads(file):
    return [formats.open_copy(backup, file).head for backup in backups.list_backups(file)]


def test_the_newest_are_kept_and_one_for_each_earlier_day(session, tmp_path):
    file = tmp_path / "game.hexw"
    for day in (1, 1, 2, 2, 3, 3, 3, 3, 3):
        save_after_a_roll(session, file)
        for each in (file, backups.list_backups(file)[0]):
            os.utime(each, (day * 86400, day * 86400))
    assert heads(file) == [9, 8, 7, 6, 5, 4, 2]
    assert list(tmp_path.iterdir()) == [file]


def test_past_the_total_the_oldest_go_but_not_this_files_last_two(session, tmp_path, monkeypatch):
    save_after_a_roll(session, other := tmp_path / "other.hexw")
    monkeypatch.setattr(backups, "MAX_BYTES", 1)
    for _each in range(3):
        save_after_a_roll(session, file := tmp_path / "game.hexw")
    assert (heads(other), heads(file)) == ([], [4, 3])


def test_a_backup_that_fails_does_not_stop_the_save(session, tmp_path, own_home):
    (own_home / "backups").touch()
    assert not saving.save(session, tmp_path / "game.hexw").is_backed_up
    assert formats.open_game(tmp_path / "game.hexw").state == session.state


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:9000],
        lambda data: bytes(4096) + data[4096:],
        lambda data: data.replace(b'"size":4', b'"size":3'),
    ],
    ids=["cut off", "no header", "one digit"],
)
def test_a_command_names_the_damage_and_the_newest_good_backup(session, tmp_path, capsys, damage):
    for _each in range(2):
        save_after_a_roll(session, file := tmp_path / "game.hexw")
    newest, older = backups.list_backups(file)
    for each in (file, newest):
        each.write_bytes(damage(each.read_bytes()))
    assert main(["show", str(file)]) == 1
    [said] = capsys.readouterr().err.splitlines()
    assert said.startswith(f"{file}: The game file is cut off or damaged.")
    assert said.endswith(str(older))


def test_a_newer_format_is_not_taken_for_damage(session, tmp_path):
    save_after_a_roll(session, file := tmp_path / "game.toml")
    file.write_text(file.read_text("utf-8").replace("format = 2", "format = 3"), "utf-8")
    with pytest.raises(FileError, match=r"line 1: It is in format 3.*to open it\.$"):
        backups.open_or_suggest_backup(file)


def test_a_copy_killed_before_it_held_anything_is_not_offered(own_home):
    (own_home / "working").mkdir()
    for name in ("early.hexw", "early.hexw.lock"):
        (own_home / "working" / name).touch()
    assert recovery.find_unsaved_work() == []
    assert not list((own_home / "working").iterdir())


def test_a_commands_own_error_is_one_line_and_a_report(examples, own_home, monkeypatch, capsys):
    monkeypatch.setattr(formats, "open_with_warnings", lambda _path, **_options: 1 / 0)
    assert main(["show", str(examples / "air-turn.toml"), "--json"]) == 1
    out, err = capsys.readouterr()
    [report] = (own_home / "reports").iterdir()
    assert err == f"Hexwright ran into an error of its own. The report is in {report}\n"
    assert json.loads(out)["error"]["message"] == err.strip()
    assert "ZeroDivisionError" in report.read_text("utf-8")
