"""A host beside a window, whose thread alone may touch the game."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QObject, Qt, Signal

from hexwright.host import LOOPBACK
from hexwright.host.server import Host
from support.hosting import MemoryOwner, Table, shipped


class _Inbox(QObject):
    posted = Signal(object)


class WindowOwner(MemoryOwner):
    def __init__(self, session):
        super().__init__(session)
        self.threads, self.submitted, self._inbox = set(), threading.Event(), _Inbox()
        self._inbox.posted.connect(lambda work: work(), Qt.ConnectionType.QueuedConnection)

    def submit(self, work):
        self._inbox.posted.emit(work)
        self.submitted.set()

    def session(self):
        self.threads.add(threading.current_thread())
        return super().session()


@pytest.fixture
def table(tmp_path):
    owner = WindowOwner(shipped("2-harbour-strike"))
    host = Host(owner, tmp_path / "game.hexw", LOOPBACK, 0)
    yield Table(host, owner)
    host.stop()
    assert host.join(10)


def test_only_an_order_needs_the_windows_thread(table, qtbot):
    lead = table.visitor("Lead")  # These block the window's thread until they are answered.
    assert lead.ask("moves", units=["P1"])["destinations"]
    assert lead.get("api/page/tile/3/0/0").status == 200
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(lead.order, "done Lead")
        qtbot.waitUntil(reply.done)
    assert (reply.result().status, table.owner.session().head) == (200, 1)
    assert table.owner.threads == {threading.main_thread()}


def test_the_owners_own_change_reaches_the_seats_once_it_is_published(table):
    lead, session, heads = table.visitor("Lead"), table.owner.session(), []
    table.host.on_change(lambda snapshot: heads.append(snapshot.head))
    session.order("done Lead")
    assert lead.state()["your_turn"]
    table.host.publish(session)
    table.host.publish(session)
    assert (lead.state()["your_turn"], heads) == (False, [1])


def test_an_order_that_waits_as_the_host_stops_is_not_taken(table, qtbot):
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(table.visitor("Lead").order, "done Lead")
        assert table.owner.submitted.wait(10)
        table.host.stop()
        qtbot.waitUntil(reply.done)
    assert (reply.result().status, table.owner.session().head) == (503, 0)
