"""`hexwright serve` with 20 seats connected: first load, previews, news and memory.

It runs on Linux, over loopback, and the clients share the server's cores. The game is *The depot at
Saltmere* with 20 players on one side, each with a long poll open. The first map is the page's
files, its data, and the 15 tiles that cover 390 × 844 px at three device pixels each. An order's
time includes its save, and ends when a seat has the new state, so repainting the seat's tiles comes
after.

The baseline is `strings.json`, which the same server answers without the game.
"""

import json
import math
import os
import random
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from msgspec.structs import replace

from hexwright.host.page_strings import PAGE_FOLDER
from hexwright_engine.model.state import Player
from support.hosting import Visitor, links_of, saved, serving, shipped
from support.timing import print_verdict

MISSION, SEATS = "2-harbour-strike", 20
PHONE, PIXEL_RATIO, ZOOM = (390, 844), 3, 5
PACKED = {"Accept-Encoding": "gzip"}


def crowded_mission():
    session = shipped(MISSION)
    players = session.state.players
    more = (Player(f"Guest {n}", players[0].side) for n in range(SEATS - len(players)))
    session.state = replace(session.state, players=(*players, *more))
    return session


def timed(work):
    started = time.perf_counter()
    reply = work()
    assert reply.status == 200, reply
    return (time.perf_counter() - started) * 1000


def percentile_95(times):
    return statistics.quantiles(times, n=20)[-1]


def first_load(visitor):
    """Return the bytes of the page and Leaflet, its data, and a phone's screen of tiles."""
    files = [path for path in PAGE_FOLDER.rglob("*") if path.suffix in (".html", ".css", ".js")]
    paths = [path.relative_to(PAGE_FOLDER).as_posix() for path in files]
    paths += ["leaflet/leaflet.js", "leaflet/leaflet.css"]
    columns, rows = (range(math.ceil(side / 256) + 1) for side in PHONE)
    paths += [f"api/page/tile/{ZOOM}/{x}/{y}?ratio={PIXEL_RATIO}" for x in columns for y in rows]
    replies = [visitor.get(path) for path in (*paths, "strings.json", "api/page/state")]
    assert {reply.status for reply in replies} == {200}
    return sum(len(reply.body) for reply in replies)


class Watcher(threading.Thread):
    """A seat that keeps a long poll open, and notes when each revision reaches it."""

    def __init__(self, visitor):
        super().__init__(daemon=True)
        self.visitor, self.arrivals = visitor, {}

    def run(self):
        revision = 0
        try:
            while True:
                revision = self.visitor.get(f"api/page/state?after={revision}").json["revision"]
                self.arrivals[revision] = time.perf_counter()
        except OSError:
            pass  # The server has stopped.


def preview_times(visitors, rng):
    """Each seat in turn picks up an aircraft, and tries five of its cells."""
    times = []
    for visitor in visitors * 3:
        unit = rng.choice(
            [each["id"] for each in visitor.state()["units"] if each["own"]] or ["P1"]
        )
        for end in rng.sample(visitor.ask("moves", units=[unit])["destinations"], 5):
            body = json.dumps({"units": [unit], "cell": end["cell"]})
            times.append(timed(lambda: visitor.request("POST", "api/page/ask/preview", body)))  # noqa: B023
    return times


def news_times(lead, watchers, rng):
    """From sending an order until the last of the other seats has it."""
    times = []
    for end in rng.sample(lead.ask("moves", units=["P1"])["destinations"], 20):
        text = lead.ask("preview", units=["P1"], cell=end["cell"])["plan"]["order"]["text"]
        before, started = lead.state()["revision"], time.perf_counter()
        revision = lead.order(text, revision=before).json["revision"]
        while not all(revision in each.arrivals for each in watchers):
            time.sleep(0.005)
        times.append((max(each.arrivals[revision] for each in watchers) - started) * 1000)
    return times


def processor_ms(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * 4096 / 1e6


def memory_over_requests(process, visitors, rng):
    """Return the resident memory before and after 10,000 mixed requests, once it is warm."""
    ends = [end["cell"] for end in visitors[0].ask("moves", units=["P1"])["destinations"]]
    sizes = []
    for count in (2000, 10_000):
        for number in range(count):
            visitor, kind = visitors[number % len(visitors)], rng.random()
            if kind < 0.005:
                reply = visitor.order(f"{visitor.name} dice d6")
            elif kind < 0.2:
                reply = visitor.get(f"api/page/tile/5/{rng.randrange(4)}/{rng.randrange(3)}")
            elif kind < 0.4:
                reply = visitor.get("api/page/state")
            else:
                reply = visitor.post("api/page/ask/preview", units=["P1"], cell=rng.choice(ends))
            assert reply.status == 200, reply
        sizes.append(megabytes(process))
    return sizes


def main():
    rng, session = random.Random(1), crowded_mission()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEXWRIGHT_HOME"] = folder
        with serving(saved(session, Path(folder))) as (process, line):
            visitors = []
            for player in session.state.players:
                visitors.append(Visitor(links_of(line)[player.name], **PACKED))
                visitors[-1].name = json.dumps(player.name)
            size = first_load(visitors[0]) / 1000
            whole = len(visitors[0].get("api/map.png").body) / 1000
            watchers = [Watcher(visitor) for visitor in visitors]
            for watcher in watchers:
                watcher.start()
            bare = percentile_95(
                [timed(lambda: visitors[0].get("strings.json")) for _ in range(99)]
            )
            preview = percentile_95(preview_times(visitors, rng))
            spent = processor_ms(process)
            news = news_times(visitors[0], watchers[1:], rng)
            spent = (processor_ms(process) - spent) / len(news)
            warm, last = memory_over_requests(process, visitors, rng)
    baseline = f"A request with no game: {bare:.0f} ms"
    rows = [
        (
            "a phone's first map",
            f"{size:.0f} KB",
            f"`map.png`: {whole:.0f} KB",
            "1 MB",
            size < 1000,
        ),
        ("a preview, 95%", f"{preview:.0f} ms", baseline, "100 ms", preview < 100),
        (
            "an order on the 19 other seats",
            f"median {statistics.median(news):.0f} ms, slowest {max(news):.0f} ms; "
            f"{spent:.0f} ms of the server's processor time",
            baseline,
            "500 ms",
            max(news) < 500,
        ),
        (
            "memory after 10,000 requests",
            f"{last:.0f} MB",
            f"Before: {warm:.0f} MB",
            "5% more",
            last < warm * 1.05,
        ),
    ]
    return all([print_verdict(f"Hosting 20 seats: {work}", *rest) for work, *rest in rows])  # noqa: C419


if __name__ == "__main__":
    sys.exit(not main())
