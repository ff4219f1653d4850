"""A 16,384² image in the window and in an export, beside Qt's own load of all of it.

The JPEG is 76 MB of generated land, repeated, and the window is 1366 × 768. One process opens it,
zooms to its pixels, visits 30 places, saves, reopens, zooms and exports. The first picture is timed
in a window that is already open.

Each part runs in a process of its own, so that its peak memory is its own. Name other kinds to
try them too: `bench_huge.py jpg png tif`. Only the JPEG has targets.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

SIDE = 16384
FIRST_PICTURE, MEMORY, LONGEST_PAUSE = 1.0, 400, 0.5
SAVING = {"jpg": {"Q": 85}, "png": {"compression": 1}, "tif": {"compression": "jpeg", "tile": True}}
SCENARIO = """format = 1
rules = "free"
image = {{ file = "{name}" }}
grid = {{ kind = "hex-flat", columns = 100, rows = 87 }}
"""


def make(path, side):
    """Generated land, repeated: it compresses as a photograph does."""
    from hexwright.imagery import land_generator
    from hexwright_engine.files import images

    land = land_generator.generate(1, 1024, 1024, next(iter(land_generator.LANDSCAPES))).jpeg()
    tile = images.decode(land)[:3].copy_memory()
    whole = tile.replicate(int(side) // 1024, int(side) // 1024)
    whole.write_to_file(str(path), **SAVING[path.suffix[1:]])
    path.with_suffix(".toml").write_text(SCENARIO.format(name=path.name))
    return {}


def qt_load(path):
    from PySide6.QtGui import QImageReader

    QImageReader.setAllocationLimit(0)
    started = time.perf_counter()
    assert QImageReader(str(path)).read().width() == SIDE
    return {"seconds": time.perf_counter() - started}


def in_window(path):
    """Open, zoom to the pixels, roam, save, reopen, zoom again and export."""
    from PySide6.QtCore import QPointF, QTimer
    from PySide6.QtWidgets import QApplication

    from hexwright.export import picture, picture_settings
    from hexwright.ui.widgets import common_dialogs
    from hexwright.ui.window.launch import configure_application
    from hexwright.ui.window.main_window import MainWindow

    application = QApplication([])
    configure_application(application)
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    document, canvas, found, beats = window.document, window.ensure_map_ui().canvas, {}, []
    pulse = QTimer(interval=5, timeout=lambda: beats.append(time.perf_counter()))

    def timed(name, action, until="sharp"):
        started = time.perf_counter()
        action()
        canvas.viewport().repaint()
        while not getattr(canvas.map_scene.tiles, until):
            application.processEvents()
            time.sleep(0.001)
        application.processEvents()
        found[name] = time.perf_counter() - started

    def look(x, y):
        canvas.zoom_by(1 / canvas.transform().m11())
        canvas.look_at(QPointF(x, y))

    def export():
        picture.render_to_file(
            document.view_state.view,
            document.view_state.image_cache,
            picture_settings.PictureSettings(4096),
            out,
        )

    rest = time.perf_counter() + 1.5  # The start page draws its samples.
    while time.perf_counter() < rest:
        application.processEvents()
    pulse.start()
    game, out = path.with_suffix(".hexw"), path.with_name("out.png")
    timed("first picture", lambda: window.files.open_path(path), "complete")
    timed("sharp at the centre, first time", lambda: look(SIDE / 2, SIDE / 2))
    timed("sharp at the far corner", lambda: look(SIDE, SIDE))
    for step in range(30):
        timed("sharp anywhere, later", lambda step=step: look(step * 500, step * 7919 % SIDE))
    timed("first edit", lambda: document.view_state.give_order("gm dice d6"))
    document.storage.path = game
    timed("save", window.files.save)
    timed("reopen", lambda: window.files.open_path(game), "complete")
    timed("sharp again", lambda: look(SIDE / 2, SIDE / 2))
    timed(
        "export 4,096 px",
        lambda: common_dialogs.run_with_progress(window, "", lambda _progress: export()),
    )
    document.close()
    found["longest pause"] = max(b - a for a, b in pairwise(beats))
    return found


def measured(*arguments):
    """What it printed, its seconds, its seconds of CPU, and its peak in MB."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE)
    printed = process.stdout.read()
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return printed, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak


def main(folder, kinds):
    os.environ.update(HEXWRIGHT_HOME=str(folder / "home"), QT_QPA_PLATFORM="offscreen")
    met = True
    for kind in kinds:
        image = folder / f"huge-{kind}.{kind}"  # Saving over another kind's game would ask first.
        measured(__file__, "make", image, SIDE)
        print(f"{SIDE}² {kind}, {image.stat().st_size / 1e6:.0f} MB")
        if kind != "tif":
            text, _seconds, _cpu, peak = measured(__file__, "qt_load", image)
            print(f"  Qt's full load: {json.loads(text)['seconds']:.2f} s, {peak:.0f} MB")
        text, _seconds, _cpu, peak = measured(__file__, "in_window", image.with_suffix(".toml"))
        found = json.loads(text)
        for name, seconds in found.items():
            print(f"  {name}: {seconds:.2f} s")
        print(f"  the window's peak through all that: {peak:.0f} MB")
        if kind == "jpg":
            met = found["first picture"] < FIRST_PICTURE and peak < MEMORY
            met = met and found["longest pause"] < LONGEST_PAUSE
    print(f"Targets: first picture {FIRST_PICTURE} s, pause {LONGEST_PAUSE} s, {MEMORY} MB")
    return met


if __name__ == "__main__":
    parts = {part.__name__: part for part in (make, qt_load, in_window)}
    if sys.argv[1:] and sys.argv[1] in parts:
        print(json.dumps(parts[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            sys.exit(not main(Path(temporary), sys.argv[1:] or ["jpg"]))
