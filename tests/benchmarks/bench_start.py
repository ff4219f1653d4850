"""From starting the process to the start page, and to a shipped mission, beside a bare window.

Each figure is the median of nine. The start page is timed until it is painted: its menus work by
then, and the samples' pictures follow one by one. The mission is *The depot at Saltmere*,
named on the command line, and is timed until its whole map and its panels are painted.

What limits the mission is importing some 560 modules, and building and styling the tools and
panels. Each is about a third of its time.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import hexwright_maps
from support.timing import medians, print_verdict

MOST_TIMES = {"Start to a usable window": 3, "Start to a shipped mission, ready for a click": 4}
UNTIL_PAINTED = """
import os, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

def until_painted(application, loop=QApplication.exec):
    (window,) = (each for each in application.topLevelWidgets() if each.isVisible())
    window.installEventFilter(Watch(window))
    loop()

QApplication.exec = until_painted
"""
UNTIL_READY = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def until_ready(application, loop=QApplication.exec):
    (window,) = (each for each in application.topLevelWidgets() if each.isVisible())

    def check():
        if window.document.view_state.is_open and window.map_ui.canvas.map_scene.tiles.complete:
            application.processEvents()
            os._exit(0)

    timer = QTimer(interval=1, timeout=check)
    timer.start()
    loop()

QApplication.exec = until_ready
"""
# The scripts above import PySide before the program can, so that is first done in its way.
LOAD_QT = "from hexwright.qt_offscreen import load_qt; load_qt()"
OWN = "from hexwright.cli.entry_point import main; main()"
BARE = "application = QApplication([]); window = QMainWindow(); window.show(); application.exec()"

if __name__ == "__main__":
    print(__doc__)
    scripts = [LOAD_QT + until + OWN for until in (UNTIL_PAINTED, UNTIL_READY)]
    scripts.append(UNTIL_PAINTED + BARE)
    commands = [[sys.executable, "-c", script] for script in scripts]
    commands[1].append(hexwright_maps.FOLDER / "2-harbour-strike.toml")
    medians(commands, 1)
    *costs, bare = medians(commands, 9)
    print(f"Bare: {bare}")
    met = []
    for (work, most), own in zip(MOST_TIMES.items(), costs, strict=True):
        print(f"{work}: {own}")
        times = own.seconds / bare.seconds
        figures = f"{own.seconds:.2f} s, {times:.1f} times", f"A bare window: {bare.seconds:.2f} s"
        met.append(print_verdict(work, *figures, f"{most} times", times <= most))
    sys.exit(not all(met))
