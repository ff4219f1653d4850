"""Runs the benchmarks, each beside its baseline. Exit status 1 if any misses its target."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FOLDER = Path(__file__).parent
SPEED = (
    *("tiled", "start", "questions", "frames", "orders", "history", "threads", "growth"),
    *("publish", "skirmish", "hosting", "wargame", "vassal"),
)
HEADING = "| Work | Hexwright | Baseline | Target |\n| --- | --- | --- | --- |"


def run(name, bytecode):
    """How it went, and any rows of the Speed table. Its figures are printed as they come."""
    print(f"== {name}", flush=True)
    # An installed program has its bytecode, so no figure should include compiling it.
    cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    environment = {**os.environ, **cached, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
    command, rows, failed = [sys.executable, FOLDER / f"bench_{name}.py"], [], False
    joined = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment, **joined) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            failed = failed or line.startswith("Traceback")
            if line.rstrip().endswith((": met |", ": MISSED |")):
                rows.append(line.rstrip())
    outcome = "met" if process.returncode == 0 else "FAILED to run" if failed else "MISSED"
    print(f"== {name}: {outcome}\n", flush=True)
    return outcome, rows


def main():
    every = sorted(path.stem.removeprefix("bench_") for path in FOLDER.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true", help="only the rows of the Speed table")
    parser.add_argument("--only", nargs="+", choices=every, metavar="NAME", help=", ".join(every))
    arguments, started = parser.parse_args(), time.perf_counter()
    names = arguments.only or (SPEED if arguments.speed else dict.fromkeys([*SPEED, *every]))
    with tempfile.TemporaryDirectory() as bytecode:
        results = {name: run(name, bytecode) for name in names}
    if rows := [row for _outcome, own in results.values() for row in own]:
        print(HEADING, *rows, "", sep="\n")
    for name, (outcome, _rows) in results.items():
        print(f"{name:14}{outcome}")
    print(f"It took {time.perf_counter() - started:.0f} s.")
    return all(outcome == "met" for outcome, _rows in results.values())


if __name__ == "__main__":
    sys.exit(not main())
