"""From starting the process until the start page is painted, beside a bare PySide6 window.

The figure is the median of nine. The start page's menus and buttons work by then. The samples'
pictures follow one by one, and the tools and panels are built when the first map opens.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.timing import medians, print_verdict, time_process

MOST_TIMES = 3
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
OWN = "from hexwright.cli.entry_point import main; main()"
BARE = "application = QApplication([]); window = QMainWindow(); window.show(); application.exec()"

if __name__ == "__main__":
    print(__doc__)
    commands = [[sys.executable, "-c", UNTIL_PAINTED + start] for start in (OWN, BARE)]
    time_process(commands[0])
    own, bare = medians(commands, 9)
    print(f"Hexwright: {own}\nBare: {bare}")
    times = own.seconds / bare.seconds
    figures = f"{own.seconds:.2f} s, {times:.1f} times", f"A bare window: {bare.seconds:.2f} s"
    met = print_verdict(
        "Start to a usable window", *figures, f"{MOST_TIMES} times", times <= MOST_TIMES
    )
    sys.exit(not met)
