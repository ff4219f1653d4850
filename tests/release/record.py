"""Collects what the commands and the library answer, and records the answers of a release.

To record, run this file with the release's source ahead of the installed package:

    PYTHONPATH=R/app:R/engine:R/maps:R/resources python tests/release/record.py

where R is a checkout of the release. It uses only public interfaces, so that the same file runs
against every version.
"""

import csv
import dataclasses
import hashlib
import inspect
import io
import json
import os
import re
import tempfile
import tomllib
from collections import defaultdict
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from shutil import copy

import hexwright_engine
from hexwright.cli import main
from hexwright_engine import HexwrightError, open_game

ROOT = Path(__file__).parents[2]
EXPECTED = Path(__file__).with_name("expected")
NAMES = sorted(path.stem for path in EXPECTED.glob("*.json") if path.stem != "library")
SAMPLES = Path(os.environ.get("HEXWRIGHT_SAMPLES") or ROOT.parent / "shared/samples")
SAVED_GAMES = SAMPLES.parent / "faults/games"

SENTENCE_KEYS = {"message", "notes_text", "question", "questions", "reply", "report", "why"}
"""Keys whose values are worded for people. So is the `text` of a post's `details`."""
MAPPING_KEYS = {
    *("deaths", "goals", "intervals", "owners", "stores", "survived", "terrain", "types"),
    *("kills", "pilots", "rolls", "standings[][]", "trails", "used", "wins"),
}
"""Keys of objects that map names to values. One more entry there is a change, not a new key."""
POSTS = {
    "air": "Holding speed, over to D11 facing 3, two bombs on the tanks. Rolls: 7, 15.",
    "campaign": "Army {at} builds a defence. Army B4 moves to F4.",
}


def game_files():
    """Return the path of each pinned game, by the name of its file of expectations."""
    scenarios = [*ROOT.glob("tests/examples/*.toml"), *ROOT.glob("maps/hexwright_maps/*.toml")]
    saved = {f"saved-{r}": SAVED_GAMES / f"{r}.hexw" for r in ("air", "campaign", "skirmish")}
    # A shipped scenario that has changed since is pinned as the release had it.
    scenarios = [*sorted(scenarios), *ROOT.glob("tests/release/scenarios/*.toml")]
    return {path.stem: path for path in scenarios} | saved


def digests(answer):
    """Return a digest for each key of an answer, at any depth.

    A key is named by its path, such as `units[aircraft].speed`. Its digest covers its values in all
    the items of that kind in the lists above it, so a key that is added later changes no other
    key's digest. Sentences may be reworded, so theirs is empty: they need only be there.
    """
    values = defaultdict(list)

    def visit(value, path, indices):
        if isinstance(value, dict) and path.rpartition(".")[2] not in MAPPING_KEYS:
            for key, inner in value.items():
                visit(inner, f"{path}.{key}", indices)
        elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
            values[path].append((indices, len(value)))
            for index, item in enumerate(value):
                kind = item.get("kind", "") if isinstance(item, dict) else ""
                visit(item, f"{path}[{kind}]", (*indices, index))
        else:
            values[path].append((indices, value))

    # The last digits of a float differ between processors.
    visit(json.loads(json.dumps(answer), parse_float=lambda text: round(float(text), 6)), "", ())
    result = {}
    for path, entries in values.items():
        is_sentence = SENTENCE_KEYS & set(re.findall(r"\w+", path)) or "details[].text" in path
        digest = hashlib.sha256(json.dumps(entries, sort_keys=True).encode()).hexdigest()[:6]
        result[path.lstrip(".")] = "" if is_sentence else digest
    return result


def run(*words):
    """Run a command, and return its exit status and its JSON."""
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        status = main([*words, "--json"])
    return {"status": status, "json": json.loads(output.getvalue())}


def export(file, out, *options):
    """Run `export` to a text format, and add what it wrote to its answer."""
    answer = run("export", file, out, *options)
    if answer["status"] == 0:
        text = Path(out).read_text("utf-8-sig")
        if out.endswith(".csv"):
            answer["rows"] = list(csv.DictReader(io.StringIO(text)))
        elif out.endswith(".toml"):
            answer["scenario"] = tomllib.loads(text)
        else:
            answer["report"] = text
    return answer


def attempt(call, *arguments):
    """Return what a call to the library returns, or a description of its refusal."""
    try:
        return call(*arguments)
    except HexwrightError as error:
        return {"error": type(error).__name__, "rule": error.rule, "message": error.message}


def active_units(position, side=None):
    """Return the living units that can move, of one side or of all."""
    units = (unit for unit in position["units"] if side in (None, unit["side"]))
    kinds = ("aircraft", "army", "character", "counter")
    return [unit for unit in units if unit["kind"] in kinds and not unit["destroyed"]]


def viewers(position):
    """Return the word for `--as` of each viewer, by a label that holds nothing of the game."""
    sides = {f"side {n}": side["id"] for n, side in enumerate(position["sides"], 1)}
    return {"gm": "gm", "public": "public"} | sides


def command_answers(file):
    """Yield the name and the answer of each question about one position, for each viewer."""
    position = run("show", file)["json"]
    rules, sides = position["rules"], [side["id"] for side in position["sides"]]
    for label, viewer in viewers(position).items():
        view = ("--as", viewer)
        yield f"show as {label}", run("show", file, *view)
        yield f"export md as {label}", export(file, "out.md", *view)
        units = active_units(position, viewer if viewer in sides else None)
        for unit in units[-1:] if viewer == "public" else units[:1]:
            name = unit["at"] if rules == "campaign" else unit["id"]
            for command in ("moves", "targets"):
                yield f"{command} as {label}", run(command, file, name, *view)
            if viewer in sides and rules in POSTS:
                post = POSTS[rules].format(at=unit["at"])
                yield f"read as {label}", run("read", file, post, "--unit", name, *view)
        if rules == "campaign" or viewer == "gm":
            answer = run("supply", file, viewer if viewer in sides else sides[0], *view)
            yield f"supply as {label}", answer | {"json": [*map(list, answer["json"].items())]}
    yield "check", run("check", file)
    yield "export csv", export(file, "out.csv")
    yield "export toml as side 1", export(file, "out.toml", "--as", sides[0])
    cells = [unit["at"] for unit in position["units"]]
    yield "sight between cells", run("sight", file, cells[0], cells[-1])


def library_answers(file):
    """Yield the name and the answer of each call to each seat, and then play on by one order."""
    game = open_game(file)
    position = game.gm().data()
    seats = {"gm": game.gm(), "public": game.public()}
    labels = {label: side for label, side in viewers(position).items() if label not in seats}
    seats |= {label: game.side(side) for label, side in labels.items()}
    players = [name for wait in game.gm().waiting() for name in wait.players]
    seats |= {f"player {n}": game.player(name) for n, name in enumerate(players, 1)}
    unit = position["units"][0]
    post = POSTS.get(position["rules"], "Hold.").format(at=unit["at"])
    orders = ["nonsense", f"gm move {unit['id']} ZZ99", f"{unit['id']} eject", "done gm gm"]
    yield "seats' data", [seat.data() for seat in seats.values()]
    for label, seat in seats.items():
        reading = attempt(seat.read_post, post)
        if not isinstance(reading, dict):
            reading = {
                "orders": reading.orders,
                "questions": reading.questions,
                "notes_text": reading.notes,
                "counts": [len(reading.questions), len(reading.notes)],
            }
        waits = [dataclasses.asdict(wait) for wait in seat.waiting()]
        answer = {"waiting": waits, "report": seat.report(since=1), "reading": reading}
        yield f"seat of {label}", answer
    replies = []
    for seat in reversed(seats.values()):
        ready = [order for wait in seat.waiting() for order in wait.answers[:1]]
        for order in [*orders, *ready[:1]]:
            reply = attempt(seat.order, order)
            replies.append(reply if isinstance(reply, dict) else {"report": reply})
    yield "seats' orders", {"replies": replies, "after": game.gm().data()}


def bot_orders(file):
    """Return orders that let bots play every side for a few turns.

    One side is always a human's, so that the game stops; that side changes after each turn.
    """
    gm = open_game(file).gm()
    sides = [side["id"] for side in gm.data()["sides"]]
    accepted = []
    for human in (sides * 2)[:4]:
        bots = (f"gm control {side} bot" for side in sides if side != human)
        for order in (f"gm control {human} human", *bots, "done gm", "gm battles roll"):
            if isinstance(attempt(gm.order, order), str):
                accepted.append(order)
    return accepted


def game_answers(path):
    """Yield the name and the answer of everything that is pinned about one game."""
    file = f"game{path.suffix}"
    if path.suffix == ".toml":
        for image in path.parent.glob("*.jpg"):
            copy(image, ".")
        text = path.read_text("utf-8")
        Path(file).write_text(
            text if "seed" in tomllib.loads(text) else f"seed = 1\n{text}", "utf-8"
        )
    else:
        Path(file).write_bytes(path.read_bytes())
    yield from command_answers(file)
    yield from library_answers(file)
    position = run("show", file)["json"]
    for extension in ("bbcode", "txt"):
        yield f"export {extension}", export(file, f"out.{extension}", "--as", "public")
    if path.parent.name == "examples":
        yield "simulate", run("simulate", file, "--games", "2", "--jobs", "1")
        yield "sight from a cell", run("sight", file, position["units"][0]["at"])
        yield "export png", run("export", file, "out.png", "--width", "200")
    if path.with_suffix(".orders").exists():
        copy(path.with_suffix(".orders"), "example.orders")
        yield "play the example", run("play", file, "example.orders", "-o", "example.hexw")
        yield "show after the example", run("show", "example.hexw")
    Path("bots.orders").write_text("\n".join(bot_orders(file)), "utf-8")
    yield "play with bots", (played := run("play", file, "bots.orders", "-o", "played.hexw"))
    if played["status"] == 0:
        for name, answer in command_answers("played.hexw"):
            yield f"after bots, {name}", answer
        yield "after bots, report in Russian", export("played.hexw", "out.md", "--language", "ru")


def new_map_answers():
    """Yield the name and the answer of `new` with each rule set, and of `show` on its map."""
    for rules in ("air", "campaign", "skirmish", "free"):
        yield f"new {rules}", run("new", f"{rules}.toml", "--rules", rules, "--columns", "12")
        yield f"show {rules}", run("show", f"{rules}.toml")
    yield "new by default", run("new", "default.hexw", "--title", "A map")
    yield "show the default", run("show", "default.hexw")
    yield "show a missing file", run("show", "missing.toml")


def collect(name):
    """Return the digests of one game's answers, or of new maps', as {case: {key: digest}}."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        answers = new_map_answers() if name == "new" else game_answers(game_files()[name])
        return {case: digests(answer) for case, answer in answers}


def parameters(function):
    """Return how a function may be called, without the annotations."""
    signature = inspect.signature(function).parameters.values()
    return [
        [p.name, p.kind.name, "" if p.default is p.empty else repr(p.default)] for p in signature
    ]


def library_surface():
    """Return the library's public names, with their parameters, fields and public bases."""
    surface = {}
    for name in hexwright_engine.__all__:
        value = getattr(hexwright_engine, name)
        if not inspect.isclass(value):
            surface[name] = parameters(value)
            continue
        public = {*hexwright_engine.__all__, "Exception"}
        surface[name] = [base.__name__ for base in value.__mro__ if base.__name__ in public]
        if dataclasses.is_dataclass(value):
            surface |= {f"{name}.{field.name}": [] for field in dataclasses.fields(value)}
        elif not issubclass(value, Exception):
            methods = inspect.getmembers(value, inspect.isfunction)
            surface |= {f"{name}.{key}": parameters(f) for key, f in methods if key[0] != "_"}
    return surface


def write(name, entries):
    """Write a JSON object with one entry to a line."""
    lines = (
        f'"{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in entries.items()
    )
    (EXPECTED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def record():
    write("library", library_surface())
    for name in NAMES:
        write(name, collect(name))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HEXWRIGHT_HOME=home, LANGUAGE="en", QT_QPA_PLATFORM="offscreen")
        print("Recording", Path(hexwright_engine.__file__).parent)
        record()
