"""Panning and zooming 1000 × 1000 hexes with 2,000 counters at 1080p, cold caches included.

The window is dragged for 80 frames and zoomed for 40 at each of eleven sizes from 1 to 160 px a
hex. Two thirds of the hexes have terrain, and the counters crowd the middle, where the view goes. A
frame may show a coarser picture while tiles are painted. The baseline has an item for each of 200 ×
200 hexes, with no image or labels, and its figure is the median at its worst zoom.

On a busy machine, `--processor` counts processor time. `--printed` takes 1,000 printed counters,
no two alike, stacked in 60 × 60 hexes among rivers.
"""

import os
import random
import statistics
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

sys.path.insert(0, str(Path(__file__).parents[1]))

from hexwright.imagery import land_generator
from hexwright.ui.canvas.map_view import ZOOM_STEP
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.hexsides import pairs_between
from hexwright_engine.files import images
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.printed_counters import UNIT_SYMBOLS
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.ruleset.edits import hexside_edits
from hexwright_engine.session.session import Session
from support.timing import clock, print_verdict

TARGETS_MS = {95: 16, 99: 50}
SIDE, BASELINE_SIDE, COUNTERS, FRAMES = 1000, 200, 2000, 80
CELL_PIXELS = (1, 2, 5, 8, 12, 16, 24, 32, 48, 80, 160)


def large_game():
    """The counters crowd the middle 200 × 200 hexes, which is where the view goes."""
    land = land_generator.generate(7, 2048, 2364, "coast")
    asset = Asset("land.jpg", land.jpeg())
    grid = Grid("hex-flat", SIDE, SIDE).stretched_to_fill(2048, 2364)
    # Asking the land about a million cells would take longer than all the rest.
    patches = land.terrain(Grid("hex-flat", SIDE // 5, SIDE // 5).stretched_to_fill(2048, 2364))
    terrain = {
        (5 * column + across, 5 * row + down): name
        for (column, row), name in patches.items()
        for across in range(5)
        for down in range(5)
    }
    chance, middle = random.Random(1), range((SIDE - BASELINE_SIDE) // 2, SIDE)[:BASELINE_SIDE]
    units = {}
    for number in range(COUNTERS):
        kind = chance.choice(["aircraft", "aircraft", "ground", "aa", "army"])
        values = {"facing": chance.randint(1, 6)} if kind == "aircraft" else {}
        at = chance.choice(middle), chance.choice(middle)
        units[f"U{number}"] = Unit(
            f"U{number}", kind, at, chance.choice(["blue", "red"]), "", values
        )
    board = Board(grid, images.measure(asset), terrain=terrain)
    sides = Side("blue"), Side("red", role="enemy")
    return Session(State("air", board=board, sides=sides, units=units), {asset.key(): asset})


def printed_game():
    session, chance = large_game(), random.Random(2)
    grid, middle = session.state.board.grid, range(SIDE // 2 - 30, SIDE // 2 + 30)
    cells = [(chance.choice(middle), chance.choice(middle)) for _ in range(500)]
    units = {}
    for number in range(1000):
        values = {key: chance.randint(1, 9) for key in ("attack", "defence", "movement")}
        values |= {"name": f"{number}th", "symbol": chance.choice(list(UNIT_SYMBOLS))}
        side, at = ("blue", "red")[number % 2], chance.choice(cells)
        units[f"U{number}"] = Unit(f"U{number}", "counter", at, side, "", values)
    state = replace(session.state, rules="free", units=units)
    for column in middle[::6]:
        ends = (grid.corners((column, row))[0] for row in (middle[0], middle[-1]))
        state = hexside_edits.draw(state, pairs_between(grid, *ends), "river").state
    return Session(state, session.assets)


def timed(view, move):
    """One frame, with whatever else the move has made the window draw."""
    start = clock()
    move()
    view.viewport().update()
    QApplication.sendPostedEvents()
    return (clock() - start) * 1000


def percentile(times, share):
    return statistics.quantiles(times, n=100, method="inclusive")[share - 1]


def pan_and_zoom(view, cell, set_cell, pan, zoom, frames):
    """A drag to and fro at 1,800 px a second, then the wheel turned both ways about this zoom."""
    times = [timed(view, lambda: set_cell(cell))]
    for frame in range(frames):
        step = QPoint(26 if frame % 80 < 40 else -26, 14 if frame % 60 < 30 else -14)
        times.append(timed(view, lambda step=step: pan(step)))
    for frame in range(frames // 2):
        factor = ZOOM_STEP ** (0.5 if frame % 12 in (0, 1, 2, 9, 10, 11) else -0.5)
        times.append(timed(view, lambda factor=factor: zoom(factor)))
    return times


def ours(session):
    window = MainWindow()
    window.showNormal()
    window.resize(1920, 1080)
    QApplication.processEvents()
    view = window.ensure_map_ui().canvas
    opening = timed(view, lambda: window.document.load(session, None))
    assert window.map_ui.panels.minimap.isVisible()

    def set_cell(cell):
        view.zoom_by(cell / view.frame.cell_size)
        view.centre_on((SIDE // 2, SIDE // 2))

    results = {}
    for cell in CELL_PIXELS:
        times = pan_and_zoom(view, cell, set_cell, view.pan_by, view.zoom_by, FRAMES)
        sharpening = timed(view, lambda: view.zoom_by(1.01))
        while not view.map_scene.tiles.complete:
            sharpening += timed(view, lambda: None)
        results[cell] = times, sharpening
    window.close()
    return results, opening


def baseline(session):
    """One item for each hex and each counter, with no image and no labels."""
    corner = (SIDE - BASELINE_SIDE) // 2
    grid = Grid("hex-flat", BASELINE_SIDE, BASELINE_SIDE, corner=(corner, corner))
    scene = QGraphicsScene()
    pen = QPen(QColor("black"), 0)
    for cell in grid.cells():
        scene.addPolygon(QPolygonF([QPointF(x, y) for x, y in grid.corners(cell)]), pen)
    for unit in session.state.units.values():
        x, y = grid.centre(unit.at)
        scene.addEllipse(x - 0.3, y - 0.3, 0.6, 0.6, pen, QColor("red"))
    view = QGraphicsView(scene)
    view.setRenderHint(QPainter.RenderHint.Antialiasing)
    view.resize(1920, 1080)
    view.show()
    QApplication.processEvents()

    def zoom(factor):
        view.scale(factor, factor)

    def pan(by):
        view.horizontalScrollBar().setValue(view.horizontalScrollBar().value() - by.x())
        view.verticalScrollBar().setValue(view.verticalScrollBar().value() - by.y())

    def set_cell(cell):
        zoom(cell / view.transform().m11())

    results = {cell: pan_and_zoom(view, cell, set_cell, pan, zoom, 4) for cell in CELL_PIXELS}
    view.close()
    return results


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        application = QApplication.instance() or QApplication([])
        session = printed_game() if "--printed" in sys.argv else large_game()
        (measured, opening), plain = ours(session), baseline(session)
    print(f"Frames of a 1080p window on {application.platformName()}, in ms")
    print(f"{len(session.state.board.terrain):,} hexes of terrain; opened in {opening:.0f}")
    print("px a hex  median     95%   worst  until sharp  baseline median, at 200 × 200")
    for cell, (times, sharpening) in measured.items():
        figures = statistics.median(times), percentile(times, 95), max(times)
        row = "".join(f"{figure:8.1f}" for figure in figures)
        print(f"{cell:8}{row}{sharpening:13.0f}{statistics.median(plain[cell]):17.1f}")
    frames = [frame for times, _sharpening in measured.values() for frame in times]
    for share, most in TARGETS_MS.items():
        print(f"{share}% of {len(frames)} frames: {percentile(frames, share):.1f}; target {most}")
    return print_verdict(
        f"Pan and zoom, 1000 × 1000 hexes, {len(session.state.units):,} counters",
        ", ".join(f"{share}% under {percentile(frames, share):.0f} ms" for share in TARGETS_MS),
        f"An item for each of 200 × 200: {max(map(statistics.median, plain.values())):.0f} ms",
        " and ".join(f"{most} ms" for most in TARGETS_MS.values()),
        all(percentile(frames, share) < most for share, most in TARGETS_MS.items()),
    )


if __name__ == "__main__":
    sys.exit(not main())
