"""Tests a built program, with no display and an empty PATH, on all that it imports lazily."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import system

from bundle import contents, smoke_inputs
from bundle.project import CHECKOUT, VERSION, BuildError

_SAMPLES = CHECKOUT / "maps/hexwright_maps"
_EXAMPLE = CHECKOUT / "tests/examples/air-turn.toml"
_PAGE = CHECKOUT / "app/hexwright/host/page"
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
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_command = partial(_run_program, program, folder)
        check_imports(run_command, folder)
        check_commands(run_command, folder)
        check_other_tools_files(run_command, folder)
        check_pdf(run_command, folder)
        check_pasted_html(run_command)
        check_wargame(run_command, folder)
        check_page([program], folder / "wargame.hexw", _environment(folder))


def check_imports(run_command: Callable[..., str], folder: Path) -> None:
    """Raise BuildError unless every module loads, with the window's, which no command needs."""
    modules = contents.own_modules()
    (folder / "modules").write_text("\n".join(modules))
    _expect("every module", run_command("--try-imports", "modules").split() == modules)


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

    orders = run_command("read", _EXAMPLE, "лечу в J17, направление 2", "--unit", "P1")
    _expect("a post in Russian", "P1 fly J17 facing 2" in orders)
    (folder / "orders").write_text("P2 fly D11 facing 3 speed 4\nP1 fly J17 facing 2\ndone blue")
    report = run_command("play", _EXAMPLE, "orders", "-o", "game.hexw")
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

    (folder / "place.tif").write_bytes(smoke_inputs.geotiff())
    output = run_command(
        "new", "place.hexw", "--image", "place.tif", "--cell-size", "1km", "--json"
    )
    _expect("a GeoTIFF", 12 <= json.loads(output)["columns"] <= 16)


def check_pdf(run_command: Callable[..., str], folder: Path) -> None:
    """Raise BuildError unless a PDF's page becomes a map of the same shape."""
    (folder / "page.pdf").write_bytes(smoke_inputs.PDF)
    run_command("new", "page.hexw", "--image", "page.pdf", "--columns", 8)
    image = json.loads(run_command("show", "page.hexw", "--json"))["image"]
    _expect("a map from a PDF", image["width"] == 2 * image["height"] > 0)


def check_other_tools_files(run_command: Callable[..., str], folder: Path) -> None:
    """Raise BuildError unless a VASSAL module and a Tiled map open."""
    (folder / "trial.vmod").write_bytes(smoke_inputs.vassal_module())
    units = json.loads(run_command("show", "trial.vmod", "--json"))["units"]
    _expect("a VASSAL module", len(units) == 4)
    (folder / "trial.tmx").write_text(smoke_inputs.TILED_MAP)
    grid = json.loads(run_command("show", "trial.tmx", "--json"))["grid"]
    _expect("a Tiled map", (grid["columns"], grid["rows"]) == (4, 3))


def check_pasted_html(run_command: Callable[..., str]) -> None:
    """Raise BuildError unless a forum's HTML gives its author's order, less what is struck out."""
    posts = json.loads(run_command("read", _EXAMPLE, smoke_inputs.THREAD, "--json"))["posts"]
    found = [(post["player"], order.split()[:3]) for post in posts for order in post["orders"]]
    _expect("pasted HTML", found == [("one", ["P1", "fly", "J17"])])


def check_wargame(run_command: Callable[..., str], folder: Path) -> None:
    """Raise BuildError unless a wargame's move is made. It leaves wargame.hexw in the folder."""
    (folder / "move").write_text("UI1 move N3")
    run_command("play", _SAMPLES / "10-the-crossing-of-the-len.toml", "move", "-o", "wargame.hexw")
    units = json.loads(run_command("show", "wargame.hexw", "--json"))["units"]
    _expect("a wargame's move", ("UI1", "N3") in [(unit["id"], unit["at"]) for unit in units])


def check_page(program: Sequence[str | Path], game: Path, environment: Mapping[str, str]) -> None:
    """Raise BuildError unless `serve` sends the players' page, and a seat's game and map."""
    command = [*program, "serve", game, "--host", "127.0.0.1", "--port", "0", "--json"]
    with subprocess.Popen(
        command, cwd=game.parent, env=environment, stdout=subprocess.PIPE
    ) as host:
        try:
            line = host.stdout.readline() if host.stdout else b""
            seats = json.loads(line or "{}").get("seats")
            _expect("a host", bool(seats))
            _check_answers(partial(_fetch, next(seat["link"] for seat in seats if seat["side"])))
        finally:
            host.kill()


def _check_answers(fetch: Callable[[str], bytes]) -> None:
    files = {f"/{file.relative_to(_PAGE).as_posix()}": file for file in _PAGE.rglob("*.*")}
    files["/"] = _PAGE / "index.html"
    _expect("the page", all(fetch(path) == file.read_bytes() for path, file in files.items()))
    _expect("Leaflet", all(b"leaflet" in fetch(f"/leaflet/leaflet.{end}") for end in ("js", "css")))
    strings = json.loads(fetch("/strings.json"))["strings"]
    _expect("the page in Russian", bool(re.search("[а-я]", str(strings))))
    _expect("a seat's game", b"UI1" in fetch("/api/page/state"))
    _expect("a tile of the map", _SIGNATURES["webp"] in fetch("/api/page/tile/1/0/0")[:16])


def _fetch(link: str, path: str) -> bytes:
    """Return what the host sends to a Russian browser that has opened a seat's link."""
    address = urlsplit(link)
    headers = {"Authorization": f"Bearer {address.fragment}", "Accept-Language": "ru"}
    with closing(HTTPConnection(address.netloc, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        if response.status != 200:
            raise BuildError(f"The bundle answered {path} with status {response.status}.")
        return response.read()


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
