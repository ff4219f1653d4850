"""Kills a process at seeded moments while it edits, plays and saves, and checks what is left.

    python -m support.kills [KILLS] [JOB…], from tests/

Each victim is forked from this process, and works through a `Document` as the window does. It
announces each action's outcome through a pipe before storing it, and again once it is finished.
Every finished action must be offered back or be in the file, and the file must be the whole old one
or the whole new one. Where the kills fall varies with the machine. `host_kills.py` has the jobs in
which the victim is a host.
"""

import hashlib
import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import cache
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QApplication

import hexwright_maps
from hexwright.document import recovery
from hexwright.document.document import Document
from hexwright_engine.files import backups, formats, locks, saving
from hexwright_engine.model import records
from hexwright_engine.ruleset.edits import board_edits, setup_edits
from hexwright_engine.session import autoplay
from hexwright_engine.session.session import Session
from support import host_kills
from support.games.nested_battles import stage_battle, two_fronts

JOBS = (
    *("editing", "never saved", "air", "skirmish", "campaign", "battle", "editing a .toml"),
    *host_kills.JOBS,
)
MAPS = {
    "editing": "1-first-flight",
    "editing a .toml": "4-first-campaign",
    "air": "1-first-flight",
    "skirmish": "7-the-customs-yard",
    "campaign": "4-first-campaign",
}


@cache
def first_game(job):
    """Only victims change it, each in its own memory."""
    if job == "never saved":
        return Session(setup_edits.new_map("air"))
    if job == "battle":
        stage_battle(campaign := two_fronts())
        return campaign
    return formats.open_game(hexwright_maps.FOLDER / f"{MAPS[job]}.toml")


def digest(whole, job):
    """Of each game's state and history. A .toml has no history, and is edited in terrain alone."""
    if job.endswith(".toml"):
        facts = sorted(whole.state.board.terrain.items())
    else:
        facts = [
            (key, records.to_records(game.state), game.head, [step.change for step in game.steps])
            for key, game in [("", whole), *whole.battles.items()]
        ]
    text = json.dumps(facts, sort_keys=True, default=sorted)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def work(job, file, chance, saves, pipe):
    def say(word):
        os.write(pipe, f"{word} {digest(root_session, job)}\n".encode())

    def paint():
        state = document.editor.state
        cells = chance.sample(list(state.board.grid.cells()), 4)
        return document.editor.session.edit(board_edits.paint_terrain(state, cells, "forest"))

    def act(action):
        assert document.editor.apply_change(lambda: (action(), say("acting")))
        say("finished")

    document = Document(QApplication.instance())
    root_session = first_game(job)
    say("acting")
    document.load(root_session, file, modified=file is None)
    if job == "battle":
        document.show_battle(next(iter(root_session.battles)))
    say("finished")
    session = document.editor.session
    plays = job in ("air", "skirmish", "campaign", "battle")
    moves = autoplay.play_out(session) if plays else iter(())
    for number in count(1):
        act(lambda: next(moves, None) or paint())
        if chance.random() < 0.2:
            act(session.undo)
            if plays or chance.random() < 0.5:
                act(session.redo)
        if file and number % saves == 0:
            say("saving")
            document.save(file)
            say("saved")


def kill_one(job, seed, folder):
    """What it was doing, once all is found as it should be."""
    chance = random.Random(seed)
    os.environ["HEXWRIGHT_HOME"] = str(folder / "home")
    (folder / "games").mkdir()
    if job in host_kills.JOBS:
        return job, host_kills.kill_one(job, chance, folder / "games/game.hexw")
    file = folder / "games" / ("game.toml" if job.endswith(".toml") else "game.hexw")
    if job == "never saved":
        file = None
    else:
        formats.save_game(first_game(job), file)
    first = digest(first_game(job), job)
    # The moment: a short while after the victim has said a certain word so many times.
    word = "saving" if file and chance.random() < 1 / 3 else "acting"
    times = chance.randint(1, 3 if word == "saving" else 12)
    delay = chance.random() ** 2 * (0.03 if word == "saving" else 0.01)

    reading, writing = os.pipe()
    if not (victim := os.fork()):
        try:
            os.close(reading)
            work(job, file, chance, chance.randint(2, 5), writing)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    said = []
    with os.fdopen(reading) as lines:
        for line in lines:
            said.append(line.split())
            if (times := times - (said[-1][0] == word)) == 0:
                break
        time.sleep(delay)
        os.kill(victim, signal.SIGKILL)
        assert os.waitpid(victim, 0)[1] == signal.SIGKILL, "it died of something else"
        said += [line.split() for line in lines]
    check(job, file, first, said)
    return job, {"acting": "storing an action", "saving": "saving"}.get(said[-1][0], "working")


def check(job, file, first, said):
    def last(word, otherwise):
        return next((what for each, what in reversed(said) if each == word), otherwise)

    doing, under_way = said[-1]
    on_disk = None
    if file:
        on_disk = digest(formats.open_game(file), job)
        old = last("saved", first)
        assert on_disk in (old, under_way if doing == "saving" else old), "the file is a mixture"
        assert not locks.is_locked(file), "the dead still hold the file"
        for backup in backups.list_backups(file):
            formats.open_copy(backup, file)
    offers = recovery.find_unsaved_work()
    assert len(offers) <= 1
    assert all(offer.recovered and offer.recovered.file == file for offer in offers), offers
    offered = digest(offers[0].recovered.session, job) if offers else on_disk
    finished = last("finished", on_disk)
    assert offered in (finished, under_way), "a finished action is lost"
    if file:
        saving.save(offers[0].recovered.session if offers else first_game(job), file)
        assert not list(file.parent.glob(".*")), "half a file is left after the next save"


def main(kills, jobs):
    os.environ.update(QT_QPA_PLATFORM="offscreen", LANGUAGE="en")
    application = QApplication([])
    tally, failures = Counter(), 0
    for seed in range(kills):
        with tempfile.TemporaryDirectory() as folder:
            try:
                tally.update(kill_one(jobs[seed % len(jobs)], seed, Path(folder)))
            except Exception:
                failures += 1
                print(f"Seed {seed}:", traceback.format_exc(), file=sys.stderr, flush=True)
    print(json.dumps({"kills": kills, "failures": failures, **tally}))
    application.shutdown()
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2:] or JOBS))
