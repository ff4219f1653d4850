"""Replacing a file as Windows and macOS need it done."""

import errno
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "game.toml").write_bytes(b"old")
    return path


def hold_open(monkeypatch, times):
    """Fail as Windows does while another program has the file open."""
    failures, real = iter(range(times)), Path.replace

    def replace(source, target):
        if next(failures, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda _seconds: None)


def test_a_file_that_is_held_open_for_a_moment_is_replaced(file, monkeypatch):
    hold_open(monkeypatch, 4)
    disk.write_bytes(file, b"new")
    assert file.read_bytes() == b"new"


def test_one_that_stays_open_is_left_whole_and_the_cause_is_named(file, monkeypatch):
    hold_open(monkeypatch, 999)
    with pytest.raises(FileError, match=r"game\.toml: .*Another program has it open"):
        disk.write_bytes(file, b"new")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old", [file])


@pytest.mark.parametrize("is_supported", [True, False])
def test_macos_gets_a_full_sync_where_its_file_system_can(file, monkeypatch, is_supported):
    syncs = []

    def fcntl(_handle, command):
        if not is_supported:
            raise OSError(errno.ENOTSUP, "")
        syncs.append((command, file.read_bytes()))

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda _handle: syncs.append(("plain", file.read_bytes())))
    disk.write_bytes(file, b"new")
    assert syncs[0] == ("full" if is_supported else "plain", b"old")


def test_a_change_that_keeps_the_size_and_the_time_changes_the_stamp(file):
    stamp = disk.file_stamp(file)
    file.write_bytes(b"new")
    os.utime(file, ns=(stamp.written_ns, stamp.written_ns))
    assert disk.file_stamp(file) != stamp
