"""Panning and zooming 200 × 200 hexes with 2,000 counters at 1080p, cold caches included."""

import os
import random
import statistics
import sys
import tempfile
import time

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from hexwright.canvas.view import ZOOM_STEP, MapView
from hexwright.document import Document
from hexwright.imagery import relief
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.files import images
from hexwright_engine.game.assets import Asset
from hexwright_engine.game.session import Session
from hexwright_engine.game.state import Side, State, Unit

TARGET_MS = 16
SIDE, COUNTERS, FRAMES = 200, 2000, 120
CELL_PIXELS = (5, 8, 12, 16, 24, 32, 48, 80, 160)


def large_game():
    land = relief.generate(7, 2048, 2364, "coast")
    asset = Asset("land.jpg", land.jpeg())
    grid = Grid("hex-flat", SIDE, SIDE).filling(2048, 2364)
    chance = random.Random(1)
    units = {}
    for number in range(COUNTERS):
        kind = chance.choice(["aircraft", "aircraft", "ground", "aa", "army"])
        values = {"facing": chance.randint(1, 6)} if kind == "aircraft" else {}
        at = chance.randrange(SIDE), chance.randrange(SIDE)
        units[f"U{number}"] = Unit(
            f"U{number}", kind, at, chance.choice(["blue", "red"]), "", values
        )
    board = Board(grid, images.measure(asset), terrain=land.terrain(grid))
    sides = Side("blue"), Side("red", role="enemy")
    return Session(State("air", board=board, sides=sides, units=units), {asset.key(): asset})


def timed(view, move):
    start = time.perf_counter()
    move()
    view.viewport().repaint()
    return (time.perf_counter() - start) * 1000


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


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
    owner = QGraphicsScene()
    document = Document(owner)
    view = MapView(document)
    view.resize(1920, 1080)
    view.show()
    document.load(session, None)
    QApplication.processEvents()

    def set_cell(cell):
        view.zoom_by(cell / view.frame.cell, QPointF(960, 540))

    results = {}
    for cell in CELL_PIXELS:
        times = pan_and_zoom(view, cell, set_cell, view.pan_by, view.zoom_by, FRAMES)
        sharpening = timed(view, lambda: view.zoom_by(1.01))
        while not view.map.tiles.complete:
            sharpening += timed(view, lambda: None)
        results[cell] = times, sharpening
    view.close()
    return results


def baseline(session):
    """One item for each hex and each counter, with no image and no labels."""
    grid, scene = session.state.board.grid, QGraphicsScene()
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

    results = {cell: pan_and_zoom(view, cell, set_cell, pan, zoom, 14) for cell in CELL_PIXELS}
    view.close()
    return results


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        application = QApplication.instance() or QApplication([])
        session = large_game()
        measured, plain = ours(session), baseline(session)
    print(f"Frames at 1080p on {application.platformName()}, in ms; target: 95% under {TARGET_MS}")
    print("px a hex  median     95%   worst  until sharp  baseline 95%")
    for cell, (times, sharpening) in measured.items():
        figures = statistics.median(times), p95(times), max(times)
        row = "".join(f"{figure:8.1f}" for figure in figures)
        print(f"{cell:8}{row}{sharpening:13.0f}{p95(plain[cell]):14.1f}")
    return all(p95(times) < TARGET_MS for times, _sharpening in measured.values())


if __name__ == "__main__":
    sys.exit(not main())
