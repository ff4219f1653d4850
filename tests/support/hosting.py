"""Hosts games on loopback for tests, and talks to them as a script would."""

import gzip
import http.client
import json
import subprocess
import sys
import uuid
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

import hexwright_maps
from hexwright.host import LOOPBACK
from hexwright.host.file_owner import FileOwner
from hexwright.host.owner import GameOwner
from hexwright.host.server import Host
from hexwright_engine.files import formats


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        packed = self.headers.get("content-encoding") == "gzip"
        return json.loads(gzip.decompress(self.body) if packed else self.body)


class Visitor:
    """Whoever holds a link."""

    def __init__(self, link, **headers):
        self.address = urlsplit(link)
        self.headers = {"Authorization": f"Bearer {self.address.fragment}", **headers}

    def connect(self):
        return http.client.HTTPConnection(self.address.netloc, timeout=40)

    def request(self, method, path, body=None):
        with closing(self.connect()) as connection:
            connection.request(method, self.address.path + path, body, self.headers)
            reply = connection.getresponse()
            headers = {name.lower(): value for name, value in reply.getheaders()}
            del headers["date"]
            return Reply(reply.status, headers, reply.read())

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **body):
        return self.request("POST", path, json.dumps(body))

    def ask(self, name, **body):
        reply = self.post(f"api/page/ask/{name}", **body)
        assert reply.status == 200, reply.body
        return reply.json

    def state(self):
        return self.get("api/page/state").json

    def change(self, path, **body):
        fresh = {"id": uuid.uuid4().hex} | body
        if "revision" not in fresh:
            fresh["revision"] = self.state()["revision"]
        return self.post(path, **fresh)

    def order(self, text, **body):
        return self.change("api/order", text=text, **body)

    def undo(self):
        return self.change("api/page/undo")


def shipped(name):
    return formats.open_game(hexwright_maps.FOLDER / f"{name}.toml")


def saved(session, folder):
    formats.save_game(session, path := folder / "game.hexw")
    return path


class Table(NamedTuple):
    """A running host."""

    host: Host
    owner: GameOwner

    def seat(self, name):
        return next(seat for seat in self.host.seats() if name == (seat.player or seat.viewer))

    def link(self, name):
        return self.host.link(self.seat(name))

    def visitor(self, name, **headers):
        return Visitor(self.link(name), **headers)


@contextmanager
def hosting(path, **options):
    """Host a file in this process."""
    with closing(FileOwner(path, **options)) as owner:
        host = Host(owner, path, LOOPBACK, 0)
        try:
            yield Table(host, owner)
        finally:
            host.stop()
            host.join()


@contextmanager
def serving(path, *options, port=0):
    """Run `hexwright serve`, and yield its process and the line that it prints."""
    command = [sys.executable, "-m", "hexwright", "serve", path, "--json", "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, *options], **pipes) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def links_of(line):
    return {seat["name"]: seat["link"] for seat in line["seats"]}


class MemoryOwner(GameOwner):
    """Holds a session as a window would, with no file. It works on the caller's thread."""

    def __init__(self, session):
        self._session = session

    def submit(self, work):
        work()

    def session(self):
        return self._session

    def store(self):
        pass


@contextmanager
def hosting_session(session, path):
    """Host a session that is never saved. The path only names its tokens."""
    host = Host(owner := MemoryOwner(session), path, LOOPBACK, 0)
    try:
        yield Table(host, owner)
    finally:
        host.stop()  # Not joined, since that takes 0.2 s.
