"""The jobs of `kills.py` in which the victim hosts a game, while two seats give orders.

Once it is dead, every order that was answered must be stored. It is then started again as the GM
would start it, and the seats send all their requests again: each must count exactly once.
"""

import http.client
import io
import json
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import contextmanager, redirect_stderr, suppress
from itertools import count

from PySide6.QtCore import QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QMessageBox

from hexwright import cli
from hexwright.document import recovery
from hexwright.ui.window.hosting.places import Place
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.files import formats
from hexwright_engine.ruleset import order_dispatch
from support.games.campaigns import campaign
from support.hosting import Visitor, links_of

SIDES = ("blue", "red")
_PATIENCE_S = 120


def script():
    """Yield each side and order of an endless campaign, in which two armies march to and fro."""
    for turn in count(1):
        for side, cells in zip(SIDES, (["B3", "B2"], ["G7", "G6"]), strict=True):
            yield side, f'{side} dice d6 for "turn {turn}"'
            yield side, f"{side} {cells[turn % 2]} move {cells[1 - turn % 2]}"
            yield side, f"done {side}"


def serve(file, _chance, _is_restart):
    with redirect_stderr(io.StringIO()):  # It says who can reach the game.
        cli.main(["serve", str(file), "--json", "--port", "0"])


def host_in_window(file, chance, is_restart):
    """Its GM says yes to recovering the work and to hosting again, and may keep saving."""

    def agree():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            box.defaultButton().click()

    def print_links():
        if (hosting := window.map_ui and window.map_ui.hosting_commands.hosting) and hosting.host:
            seats = [{"name": s.viewer, "link": hosting.link(s)} for s in hosting.host.seats()]
            print(json.dumps({"seats": seats}), flush=True)
            watch.timeout.disconnect(print_links)
            if not is_restart and chance.random() < 0.5:
                saving.start()

    qInstallMessageHandler(lambda *_message: None)  # Of what cannot be done off screen.
    window = MainWindow()
    watch, saving = QTimer(interval=20), QTimer(interval=chance.randint(20, 100))
    watch.timeout.connect(agree)
    watch.timeout.connect(print_links)
    saving.timeout.connect(lambda: window.document.save(file))
    watch.start()
    window.show()
    window.files.open_path(file)
    if not is_restart:
        window.map_ui.hosting_commands.resume(file, Place(port=0))
    QApplication.exec()


JOBS = {"serve": serve, "hosting window": host_in_window}


@contextmanager
def started(job, file, chance, *, is_restart):
    """Yield a forked host's process id and its seats, and kill it at the end."""
    reading, writing = os.pipe()
    if not (victim := os.fork()):
        try:
            signal.alarm(_PATIENCE_S)
            sys.stdout = os.fdopen(writing, "w")
            JOBS[job](file, chance, is_restart)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    try:
        with os.fdopen(reading) as lines:
            links = links_of(json.loads(lines.readline()))
            yield victim, {side: Visitor(links[side]) for side in SIDES}
    finally:
        os.kill(victim, signal.SIGKILL)
        status = os.waitpid(victim, 0)[1]
    assert status == signal.SIGKILL, "it died of something else"


def stored_orders(file):
    """Return the sides' orders in the game that the GM would be offered, or else in the file."""
    offers = recovery.find_unsaved_work()
    assert len(offers) <= 1
    session = offers[0].recovered.session if offers else formats.open_game(file)
    steps = [step for step in session.done_steps if step.side in SIDES]
    return [order_dispatch.format_order(step.order, session.state) for step in steps]


def kill_one(job, chance, file):
    """Return where the kill fell, once all is found as it should be."""
    formats.save_game(campaign({"blue": "B2:2", "red": "G6:2"}, seating="no-gm"), file)
    orders, requests, replies = script(), [], []

    def send_next(seats, before_sending=lambda: None):
        side, text = next(orders)
        body = {"id": len(requests), "text": text, "revision": seats[side].state()["revision"]}
        requests.append((side, body))
        before_sending()
        replies.append(reply := seats[side].post("api/order", **body))
        assert reply.status == 200, reply.body

    def sent():
        return [body["text"] for _side, body in requests]

    with started(job, file, chance, is_restart=False) as (victim, seats):
        for _order in range(chance.randint(1, 12)):
            began = time.monotonic()
            send_next(seats)
        # Within about the time that an order takes, however busy the machine is.
        delay = chance.random() * (time.monotonic() - began)
        killer = threading.Timer(delay, os.kill, [victim, signal.SIGKILL])
        with suppress(OSError, http.client.HTTPException):
            send_next(seats, killer.start)
        killer.join()
    answered, stored = len(replies), stored_orders(file)
    assert stored in (sent()[:answered], sent()), f"{sent()[:answered]} answered, {stored} stored"
    moment = "order stored, not answered" if len(stored) > answered else "order not yet stored"
    moment = "order answered" if answered == len(requests) else moment

    with started(job, file, chance, is_restart=True) as (_victim, again):
        assert [each.headers for each in again.values()] == [s.headers for s in seats.values()]
        repeated = [again[side].post("api/order", **body) for side, body in requests]
        assert repeated[:answered] == replies, "a request that is sent again gets another answer"
        assert repeated[-1].status == 200, repeated[-1].body
        send_next(again)
    assert stored_orders(file) == sent(), "an order is lost or doubled"
    return moment
