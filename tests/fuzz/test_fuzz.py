"""A taste of `window.py` and `parsers.py`, and the cases in which they once found a fault."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from fuzz import parsers
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats
from support.files import tiled_maps
from support.paths import SAVED, TESTS


@pytest.mark.skipif(sys.platform == "win32", reason="its watch for hangs needs SIGPROF")
def test_a_random_user_meets_no_error_and_undoes_it_all():
    """In a process of its own, as the user may change the language, or quit."""
    command = [sys.executable, "-m", "fuzz.window", "--actions", "75", "9"]
    environment = {**os.environ, "PYTHONHASHSEED": "0"}
    run = subprocess.run(command, cwd=TESTS, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert re.search(r"wargame: 75 actions, \d\d changed the game", run.stdout)


@pytest.mark.parametrize("reader", parsers.READERS, ids=lambda reader: reader.__name__)
def test_spoilt_input_is_refused_or_can_be_used(reader, tmp_path_factory, qapp):
    if reader in (parsers.world_file, parsers.geojson, parsers.kml):
        pytest.importorskip("rasterio")
    for seed in range(3 if reader in (parsers.hexw, parsers.orders, parsers.posts) else 5):
        parsers.accepts(reader, seed, tmp_path_factory.mktemp("spoilt"))


def test_a_tile_layer_may_hold_what_tiled_never_puts_there(tmp_path):
    layer = tiled_maps.layer([[1, 2, 3], [4, 0, 1]])
    layer = layer.replace("<data", '<image source="sheet.png"/><data type="x"')
    assert formats.open_game(tiled_maps.write(tmp_path, layer)).state.board.grid.columns == 3


@pytest.mark.parametrize(
    "change",
    [
        "snapshots SET state = json_set(state, '$.walls.9', json('{\"points\":[[0,0],[0,1e99]]}'))",
        "steps SET record = json_set(record, '$.events', json('[[\"done\", {}, []]]'))",
    ],
)
def test_a_game_changed_by_hand_fails_on_opening_and_not_later(change, tmp_path):
    path = shutil.copy(SAVED / "skirmish-1.hexw", tmp_path / "game.hexw")
    with closing(sqlite3.connect(path)) as database:
        database.executescript("DELETE FROM facts")
        assert formats.open_game(path).steps
        database.executescript(f"UPDATE {change}")
    with pytest.raises(FileError, match="damaged"):
        formats.open_game(path)
