"""Tests a built program, with no display and an empty PATH, on all that it imports lazily."""

import json
import os
import re
import struct
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import system

from bundle.project import CHECKOUT, VERSION, BuildError

_SAMPLES = CHECKOUT / "maps/hexwright_maps"
_SIGNATURES = {
    "png": b"PNG",
    "jpg": b"\xff\xd8",
    "webp": b"WEBP",
    "gif": b"GIF8",
    "svg": b"<svg",
    "pdf": b"%PDF",
}


def check(program: Path) -> None:
    """Raise BuildError if the program fails any of the smoke tests."""
    with tempfile.TemporaryDirectory() as folder:
        check_commands(partial(_run_program, program, Path(folder)), Path(folder))
        check_page([program], Path(folder))


def check_commands(run_command: Callable[..., str], folder: Path) -> None:
    """Raise BuildError if a command gives a wrong answer.

    `run_command` runs a command in `folder`, and returns what it printed.
    """
    _expect("its version", run_command("--version").split() == ["Hexwright", VERSION])
    games = ("simulate", _SAMPLES / "1-first-flight.toml", "--games", 2, "--jobs", 2, "--json")
    _expect("two workers", json.loads(run_command(*games))["games"] == 2)
    for sample in ("4-first-campaign", "7-the-customs-yard"):
        _expect(
            sample,
            bool(json.loads(run_command("show", _SAMPLES / f"{sample}.toml", "--json"))["units"]),
        )

    example = CHECKOUT / "tests/examples/air-turn.toml"
    orders = run_command("read", example, "лечу в J17, направление 2", "--unit", "P1")
    _expect("a post in Russian", "P1 fly J17 facing 2" in orders)
    (folder / "orders").write_text("P2 fly D11 facing 3 speed 4\nP1 fly J17 facing 2\ndone blue")
    report = run_command("play", example, "orders", "-o", "game.hexw")
    _expect("a turn", "J17" in report)
    for suffix, signature in _SIGNATURES.items():
        run_command(
            "export", "game.hexw", f"turn.{suffix}", *([] if suffix == "pdf" else ["--width=400"])
        )
        _expect(f"a .{suffix}", signature in (folder / f"turn.{suffix}").read_bytes()[:200])
    run_command("export", "game.hexw", "turn.md", "--language", "ru")
    _expect(
        "a report in Russian",
        bool(re.search("[а-я]", (folder / "turn.md").read_text(encoding="utf-8"))),
    )

    (folder / "place.tif").write_bytes(_geotiff())
    output = run_command(
        "new", "place.hexw", "--image", "place.tif", "--cell-size", "1km", "--json"
    )
    _expect("a GeoTIFF", 12 <= json.loads(output)["columns"] <= 16)


def check_page(program: Sequence[str | Path], folder: Path) -> None:
    """Raise BuildError unless `serve` sends the players' page, for the folder's game.hexw."""
    command = [*program, "serve", "game.hexw", "--port", "0", "--json"]
    environment = _environment(folder)
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as host:
        try:
            line = host.stdout.readline() if host.stdout else b""
            _expect("a host", bool(line))
            address = urlsplit(json.loads(line)["url"]).netloc
            for path in ("/", "/play/planner.js", "/leaflet/leaflet.js", "/leaflet/leaflet.css"):
                with closing(HTTPConnection(address, timeout=60)) as connection:
                    connection.request("GET", path)
                    _expect(f"the page's {path}", connection.getresponse().status == 200)
        finally:
            host.kill()


def _expect(what: str, holds: bool) -> None:
    if not holds:
        raise BuildError(f"The bundle got this wrong: {what}.")
    system.say(f"  ok: {what}")


def _environment(folder: Path) -> dict[str, str]:
    kept = {key: os.environ[key] for key in ("SYSTEMROOT", "TEMP") if key in os.environ}
    own = dict.fromkeys(("PATH", "HOME", "USERPROFILE", "HEXWRIGHT_HOME"), str(folder))
    return {**kept, **own, "LANG": "C.UTF-8"}


def _run_program(program: Path, folder: Path, *words: object) -> str:
    done = subprocess.run(
        [program, *map(str, words)],
        cwd=folder,
        env=_environment(folder),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    if done.returncode or "Traceback" in done.stderr:
        reports = (file.read_text(encoding="utf-8") for file in folder.glob("reports/*"))
        heading = f"The bundle failed at “{' '.join(map(str, words))}”:"
        raise BuildError("\n".join([heading, done.stderr, *reports]))
    return done.stdout


def _geotiff() -> bytes:
    """Return a grey GeoTIFF of 12 × 9 km in UTM zone 33.

    Its coordinate system is given by number, so PROJ must look it up.
    """
    width, height = 120, 90
    pixels = bytes(range(width)) * height
    keys = (1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32633)
    georeference = struct.pack("<9d12H", 100, 100, 0, 0, 0, 0, 500_000, 5_000_000, 0, *keys)
    long_tags = {
        256: width,
        257: height,
        258: 8,
        262: 1,
        273: 8 + len(georeference),
        279: len(pixels),
    }
    tags = [(tag, 4, 1, value) for tag, value in long_tags.items()]
    tags += [(33550, 12, 3, 8), (33922, 12, 6, 32), (34735, 3, len(keys), 80)]
    directory = struct.pack("<H", len(tags)) + b"".join(struct.pack("<HHII", *tag) for tag in tags)
    header = b"II*\0" + struct.pack("<I", 8 + len(georeference) + len(pixels))
    return header + georeference + pixels + directory + bytes(4)
