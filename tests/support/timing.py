"""Times whole processes and the window, and prints a row of the Speed table."""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HEXWRIGHT = [sys.executable, "-m", "hexwright"]
_TEMPORARY = tempfile.TemporaryDirectory()
clock = time.process_time if "--processor" in sys.argv else time.perf_counter


class Cost(NamedTuple):
    """The wall time, processor time and peak memory of a process."""

    seconds: float
    processor: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.processor:.2f} of processor), {self.megabytes:.0f} MB"


def time_process(command):
    """Run a command and return its cost. As when installed, the first run caches bytecode."""
    environment = {
        **os.environ,
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": os.environ.get("PYTHONPYCACHEPREFIX", _TEMPORARY.name),
        "HEXWRIGHT_HOME": str(Path(_TEMPORARY.name, "home")),
        "QT_QPA_PLATFORM": "offscreen",
    }
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        assert status == 0, (command, output.read())
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak)


def medians(commands, runs):
    """Return each command's median cost. They take turns, so that a busy moment hits all alike."""
    rounds = [[time_process(command) for command in commands] for _run in range(runs)]
    return [
        Cost(*map(statistics.median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)
    ]


def wait_until_drawn(window):
    """Skip any animation, and run the event loop until the map is whole and the panels painted."""
    from PySide6.QtCore import QCoreApplication, QEvent

    scene = window.map_ui.canvas.map_scene
    scene.animator.skip()
    # A scene's update takes one round to reach its view, and a layout's one to reach its widgets.
    for round_number in itertools.count(1):
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if round_number >= 3 and scene.tiles.complete:
            return


def print_verdict(work, own, baseline, target, met):
    """Print a row of the Speed table, and return whether its target was met."""
    print(f"| {work} | {own} | {baseline} | {target}: {'met' if met else 'MISSED'} |", flush=True)
    return met
