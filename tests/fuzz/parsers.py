"""Feeds the readers spoilt input: python -m fuzz.parsers [--cases N] [--first SEED] [NAME…]

Each must refuse it with a HexwrightError, which names the file if there is one, or give something
that can be shown, exported, saved and opened again. Anything else is a fault, and so is a hang.
"""

import argparse
import base64
import faulthandler
import json
import re
import shutil
import signal
import sqlite3
import sys
import tempfile
import tomllib
import traceback
from collections import Counter
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random

import tomli_w
from msgspec.structs import replace
from PySide6.QtGui import QImage

import hexwright_maps
import hexwright_resources
from hexwright import qt_offscreen
from hexwright.export import picture, report_markup
from hexwright.export.picture_settings import PictureSettings
from hexwright.imagery import map_files
from hexwright.render.image_cache import ImageCache
from hexwright_engine.board import geo_transform
from hexwright_engine.board.georeference import Length
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import formats, images
from hexwright_engine.files.conversion.page_layout import Margins, PageLayout
from hexwright_engine.files.csv.units import schema
from hexwright_engine.files.csv.units.reader import read_csv
from hexwright_engine.files.csv.units.writer import write_csv
from hexwright_engine.files.word_lists import read_word_lists
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.posts import post_editing, turn_closing, validation
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.review import build_reviews
from hexwright_engine.posts.thread_reading import read_thread
from hexwright_engine.ruleset import order_completion
from hexwright_engine.ruleset.edits import geo_edits, setup_edits
from hexwright_engine.ruleset.view_json import view_as_json
from hexwright_engine.session import step_text
from hexwright_engine.session.autoplay import next_order
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_report
from support import forum_pages
from support.files import other_maps, tiled_maps, vassal_modules
from support.fuzzing import mutations, words
from support.paths import DATA, EXAMPLES, SAVED

SCENARIOS = [*sorted(EXAMPLES.glob("*.toml")), *sorted(hexwright_maps.FOLDER.glob("*.toml"))]
_PATIENCE_S = 10


class Refused(Exception):
    """The input was, as it may be. A HexwrightError from any later stage is a fault."""


@contextmanager
def reading(*, file=True):
    try:
        yield
    except HexwrightError as error:
        if not error.message.strip() or (file and not error.file):
            raise AssertionError(f"The place or the cause is missing: {error}") from error
        raise Refused from error


def use(session, folder):
    """All that a GM does with a game that has opened."""
    state = session.state
    for viewer in (PUBLIC, *(side.id for side in state.sides[:2]), GM):
        view = session.view(viewer)
        json.dumps(view_as_json(view))
        step_text.describe_steps(session.done_steps, view)
        session.rules.decisions(view)
        report_markup.format_messages(build_report(session, viewer, None), "bbcode")
    geo_transform.describe_cell_geography(state.board, state.board.grid.corner)
    qt_offscreen.start_offscreen()
    with suppress(HexwrightError):  # A map may be too long for its width, and is told so.
        picture.render(view, ImageCache(session.assets), PictureSettings(200))
    for name in ("saved.hexw", "saved.toml"):
        formats.save_game(session, folder / name)
        assert formats.open_game(folder / name).state.units.keys() == state.units.keys()
    with suppress(HexwrightError):
        session.order(next_order(state))


def opens(path):
    with reading():
        session = formats.open_game(path)
        ImageCache(session.assets)
    use(session, path.parent)


@cache
def _opened(path):
    return formats.open_game(path).state


def game(path):
    """Without its picture, which takes long and is not what is spoilt."""
    return Session(replace(_opened(path), seed=1).with_board(image=None))


def _toml(value):
    """It has no null."""
    if isinstance(value, dict):
        return {key: _toml(each) for key, each in value.items()}
    return [*map(_toml, value)] if isinstance(value, list) else "" if value is None else value


def _spoilt(random, source, load, dump):
    if random.random() < 0.15:
        return mutations.text(random, source)
    return dump(mutations.tree(random, load(source)))


def spoilt_toml(random, source):
    return _spoilt(random, source, tomllib.loads, lambda tree: tomli_w.dumps(_toml(tree)))


def spoilt_json(random, document):
    return _spoilt(random, json.dumps(document, indent=1), json.loads, json.dumps)


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def scenario(random, folder):
    """Also one saved in the middle of a game."""
    source = random.choice([*SCENARIOS, *sorted(SAVED.glob("*.hexw"))])
    if source.suffix == ".hexw" or _opened(source).board.image:
        formats.save_game(game(source), source := folder / "whole.toml")
    opens(written(folder / "spoilt.toml", spoilt_toml(random, source.read_text(encoding="utf-8"))))


def hexw(random, folder):
    source = random.choice(sorted(SAVED.glob("*.hexw")))
    path = shutil.copy(source, folder / "spoilt.hexw")
    columns = [("steps", "record"), ("snapshots", "state")] * 4 + [("games", "head")]
    table, column = random.choice(columns)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM facts")  # Or the checksum would be all that is tried.
        row, value = random.choice(
            database.execute(f"SELECT rowid, {column} FROM {table}").fetchall()
        )
        if isinstance(value, str):
            value = spoilt_json(random, json.loads(value))
        else:
            value = random.choice([*words.NUMBERS, 0.5, "x"])
        database.execute("DELETE FROM facts")  # The checksum, which would refuse them all.
        database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (value, row))
    with reading():
        session = formats.open_game(path)
    for head in (0, len(session.steps)):
        session.go_to(head)
        view_as_json(session.view())
    use(session, folder)


def orders(random, folder):
    session = game(random.choice(SCENARIOS))
    for _line in range(60):
        line = words.order(random, session.state)
        line = mutations.text(random, line) if random.random() < 0.3 else line
        by = random.choice([GM, GM, GM, *(side.id for side in session.state.sides)])
        order_completion.completions(line[: random.randint(0, len(line))], session.view(by))
        before = session.state
        try:
            session.order(next_order(before) if random.random() < 0.04 else line, by)
        except HexwrightError:
            assert session.state is before
    use(session, folder)


@cache
def _posts():
    lists = sorted(DATA.glob("posts/*/posts.toml"))
    found = ((path, tomllib.loads(path.read_text(encoding="utf-8"))["posts"]) for path in lists)
    return [(path.parent / post["scenario"], post["text"]) for path, held in found for post in held]


def posts(random, folder):
    path, text = random.choice(_posts())
    session, lists = game(path), read_word_lists()
    poster, text = random.choice(posters_of(session.state)), mutations.text(random, text)
    view = session.view(poster.side)
    asked = validation.read_post(session.state, poster, text, lists).questions
    validation.write_reply(view, poster, ((text, question) for question in asked))
    header = random.choice(["{} — Today at 7:02 PM\n", "{}: ", "[b]{}[/b] wrote:\n", "{}\n"])
    thread = f"{header.format(poster.name)}{text}\n{words.thread(random, view)}"
    with reading(file=False):
        Inbox(session).paste(mutations.text(random, thread))
        build_reviews(Inbox(session), lists)
        turn_closing.close_turn(session, lists)
    use(session, folder)


def thread_html(random, folder):
    path, text = random.choice(_posts())
    session, lists = game(path), read_word_lists()
    name, quote = random.choice(posters_of(session.state)).name, forum_pages.phpbb_quote("", text)
    write = random.choice([forum_pages.phpbb_post, forum_pages.xenforo_post])
    html = "".join(write(name, body, text[:20]) for body in (text, f"{quote}<s>{text}</s>"))
    html = html[random.randrange(len(html) // 2) :] + forum_pages.discord_message(name, text)
    html = mutations.text(random, html)
    with reading(file=False):
        read_thread(session, GM, "", html, lists)
        Inbox(session).paste("", html)
    for post in Inbox(session).posts.values():
        line = random.randrange(post.text.count("\n") + 1)
        change = random.choice([post_editing.cut_post, post_editing.mark_signature])
        with suppress(HexwrightError):
            change(Inbox(session), post, line)
        build_reviews(Inbox(session), lists)
    use(session, folder)


def word_lists(random, folder):
    source = random.choice(sorted(hexwright_resources.FOLDER.glob("words/*/*.toml")))
    (own := folder / "words" / source.parent.name).mkdir(parents=True)
    written(own / source.name, spoilt_toml(random, source.read_text(encoding="utf-8")))
    for path, text in random.sample(_posts(), 4):
        state = _opened(path)
        with reading():
            validation.read_post(state, posters_of(state)[0], text, read_word_lists(own.parent))


_OBJECTS = (
    '<group offsetx="2" opacity="0.5"><imagelayer offsety="3" repeatx="1">'
    '<image source="sheet.png" trans="ff00ff"/></imagelayer><objectgroup tintcolor="#80ff00">'
    '<object name="Ford" x="8" y="8" width="9" height="9" rotation="30" gid="2"/>'
    '<object x="4" y="4"><polyline points="0,0 9,9"/></object>'
    '<object x="9" y="9" width="20" height="9"><text color="#ff0000">Hill</text></object>'
    "</objectgroup></group>"
)
_TILE = (
    '<tileoffset x="1" y="2"/><tile id="1" type="forest"><properties>'
    '<property name="terrain" value="forest"/></properties></tile>'
)


def tmx(random, folder):
    encoding = random.choice(["csv", "xml", *tiled_maps.COMPRESSORS])
    layer = tiled_maps.layer([[1, 2, 3], [4, 0, 2**31 + 1]], 'opacity="1" offsetx="0"', encoding)
    kind = random.choice([tiled_maps.SQUARES, *map(tiled_maps.hexes, "xy", ["odd", "even"])])
    if random.random() < 0.2:
        kind += ' infinite="1"'
        chunk = '<chunk x="-2" y="0" width="2" height="2">1,2,3,4</chunk>'
        layer = f'<layer width="3" height="2"><data encoding="csv">{chunk}</data></layer>'
    tileset = tiled_maps.TILESET.format(_TILE)
    path = tiled_maps.write(folder, layer, _OBJECTS, kind=kind, tileset=tileset)
    spoil = mutations.text if random.random() < 0.1 else mutations.xml
    opens(written(path, spoil(random, path.read_text(encoding="utf-8"))))


def tmj(random, folder):
    tiled_maps.save_tileset_image(folder)
    size, tile = {"width": 3, "height": 2}, {"tilewidth": 16, "tileheight": 16}
    thing = {"name": "Ford", "x": 8, "y": 8, "width": 9, "height": 9, "rotation": 0}
    things = [{**thing, "gid": 2}, {**thing, "polygon": _line(0, 0, 9, 9, 0, 9)}]
    layers = [
        {"type": "tilelayer", "data": [1, 2, 3, 4, 0, 1], "opacity": 1, "offsetx": 0, **size},
        {"type": "group", "layers": [{"type": "objectgroup", "objects": things}]},
        {"type": "imagelayer", "image": "sheet.png", "offsety": 2},
    ]
    tiles = [{"id": 1, "properties": [{"name": "terrain", "value": "forest"}]}]
    sheet = {"firstgid": 1, "image": "sheet.png", "margin": 1, "spacing": 2, "tiles": tiles, **tile}
    kind = random.choice(["orthogonal", "hexagonal"])
    document = {"orientation": kind, "hexsidelength": 8, "staggeraxis": "x", **size, **tile}
    document |= {"staggerindex": "odd", "layers": layers, "tilesets": [sheet]}
    opens(written(folder / "map.tmj", spoilt_json(random, document)))


def _line(*numbers):
    return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def _png():
    return images.vips().Image.black(120, 90, bands=3).pngsave_buffer()


def uvtt(random, folder):
    origin, size = _line(0.5, 0, 4, 3)
    document = {
        "format": 0.3,
        "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": 30},
        "line_of_sight": [_line(1, 0, 1, 2, 3, 2)],
        "objects_line_of_sight": [_line(2, 0.2, 2.6, 0.2, 2.6, 0.8, 2, 0.2)],
        "portals": [{"bounds": _line(3, 2, 4, 2), "closed": True, "position": origin}],
        "lights": [{"position": origin, "range": 2}],
        "image": base64.b64encode(_png()).decode(),
    }
    opens(written(folder / "map.dd2vtt", spoilt_json(random, document)))


def _placed(folder, world):
    from hexwright_engine.files.geo.georef_probe import probe_georeference

    (folder / "plan.png").write_bytes(_png())
    written(folder / "plan.pgw", world)
    written(folder / "plan.prj", "EPSG:4326")
    with reading():
        asset, image = probe_georeference(folder / "plan.png", needed=True).raster.picture()[:2]
    return formats.new_game(setup_edits.new_map("free", image=image), asset)


_WORLD = "0.001\n0\n0\n-0.001\n15.0\n45.1\n"


def world_file(random, folder):
    numbers = mutations.tree(random, [float(each) for each in _WORLD.split()])
    world = random.choice(["\n".join(map(str, numbers)), mutations.text(random, _WORLD)])
    session = _placed(folder, world)
    with suppress(HexwrightError):
        geo_edits.grid_with_cell_size(session.state.board, Length.parse("1km"))
    use(session, folder)


def geojson(random, folder):
    from hexwright_engine.files.geo import geojson as reader
    from hexwright_engine.files.geo.feature_import import FeatureImporter

    ring = [[15.01, 45.02], [15.08, 45.03], [15.05, 45.09], [15.01, 45.02]]
    shapes = {"Point": ring[0], "LineString": ring[:3], "Polygon": [ring], "MultiPolygon": [[ring]]}
    shapes = [{"type": kind, "coordinates": points} for kind, points in shapes.items()]
    shapes.append({"type": "GeometryCollection", "geometries": shapes[:2]})
    properties = {"name": "Ford", "terrain": "forest"}
    features = [{"type": "Feature", "properties": properties, "geometry": each} for each in shapes]
    document = {"type": "FeatureCollection", "features": features}
    session = _placed(folder, _WORLD)
    with reading():
        read = reader.read(written(folder / "things.geojson", spoilt_json(random, document)))
        traced = FeatureImporter(read, session.state.board).apply()
    session.edit(geo_edits.add_features(session.state, traced.board))
    use(session, folder)


def _spoilt_bytes(random, data):
    data = bytearray(data)
    for _change in range(random.randint(1, 4)):
        reach = random.choice([min(64, len(data)), len(data)])  # Headers matter most.
        data[random.randrange(reach)] = random.choice([0, 255, random.randrange(256)])
    return bytes(data[: random.randrange(len(data))] if random.random() < 0.1 else data)


def _makes_map(path, pages=None):
    with reading():
        asset, image = map_files.read(path, pages)[:2]
    use(formats.new_game(setup_edits.new_map("free", image=image), asset), path.parent)


def bitmaps(random, folder):
    path, pixels = folder / random.choice(["map.avif", "map.bmp"]), other_maps.patchwork()
    if path.suffix == ".bmp":
        QImage.fromData(other_maps.encoded(pixels)).save(str(path))
    else:
        path.write_bytes(other_maps.encoded(pixels, ".avif", effort=0))
    path.write_bytes(_spoilt_bytes(random, path.read_bytes()))
    _makes_map(path)


def pdf(random, folder):
    qt_offscreen.start_offscreen()
    path = other_maps.tiled_pdf(folder / "map.pdf")
    path.write_bytes(_spoilt_bytes(random, path.read_bytes()))
    crop = Margins(*(random.choice([0, 5, 5, 30]) for _edge in range(4)))
    _makes_map(path, PageLayout(tuple(random.sample(range(1, 6), 3)), 2, crop, (3, 3)))


def svg(random, folder):
    body = '<g transform="scale(2)"><rect id="a" width="9" height="9"/></g><use href="#a" x="30"/>'
    spoil = random.choice([mutations.text, mutations.xml])
    _makes_map(written(folder / "map.svg", spoil(random, other_maps.SVG.format(body))))


def mbtiles(random, folder):
    rows = [[8, 137 + n % 2, 159 + n // 2, other_maps.plain(other_maps.RED)] for n in range(4)]
    row, column = random.choice(rows), random.randrange(4)
    row[column] = random.choice([None, "x", -1, 0, 140, 0.5, 2**40, _spoilt_bytes(random, row[3])])
    tiles, credit = {tuple(row[:3]): row[3] for row in rows}, mutations.text(random, "<a>Hill</a>")
    path = other_maps.mbtiles(folder / "map.mbtiles", tiles, attribution=credit)
    if random.random() < 0.2:
        path.write_bytes(_spoilt_bytes(random, path.read_bytes()))
    _makes_map(path)


def _spoilt_kml(random, text):
    """KML keeps its numbers in text, not in attributes."""
    if random.random() < 0.3:
        return mutations.text(random, text)
    number = random.choice([*re.finditer(r"(?<=[>, ])[0-9.]+", text)])
    return f"{text[: number.start()]}{random.choice(words.NUMBERS)}{text[number.end() :]}"


def kmz(random, folder):
    overlays = [other_maps.overlay("a.png", 15 + n, 45, 16 + n, 46, 20 * n) for n in range(2)]
    text = _spoilt_kml(random, other_maps.kml("".join(overlays[: random.randint(1, 2)])))
    path = other_maps.kmz(folder / "map.kmz", text, {"a.png": _png()})
    if random.random() < 0.2:
        path.write_bytes(_spoilt_bytes(random, path.read_bytes()))
    _makes_map(path)


def vmod(random, folder):
    text = vassal_modules.full_build_file()
    text = random.choice([mutations.xml, mutations.xml, mutations.text])(random, text)
    path = vassal_modules.write(folder / "game.vmod", text)
    if random.random() < 0.2:
        path.write_bytes(_spoilt_bytes(random, path.read_bytes()))
    opens(path)


def vsav(random, folder):
    vassal_modules.write(folder / "game.vmod", vassal_modules.full_build_file())
    data = vassal_modules.save(mutations.text(random, vassal_modules.full_save_text()))
    path = folder / "turn.vsav"
    path.write_bytes(_spoilt_bytes(random, data) if random.random() < 0.2 else data)
    opens(path)


def kml(random, folder):
    from hexwright_engine.files.geo import feature_files
    from hexwright_engine.files.geo.feature_import import FeatureImporter

    session = _placed(folder, _WORLD)
    with reading():
        path = written(folder / "things.kml", _spoilt_kml(random, other_maps.PLACEMARKS))
        traced = FeatureImporter(feature_files.read(path), session.state.board).apply()
    session.edit(geo_edits.add_features(session.state, traced.board))
    use(session, folder)


def csv(random, folder):
    session, path = game(random.choice(SCENARIOS)), folder / "sheet.csv"
    write_csv(session.state, random.choice(["units", *schema.section_titles(session.state)]), path)
    source = path.read_text(encoding="utf-8")
    rows = [line.split(",") for line in source.splitlines()]
    for _cell in range(random.randint(0, 2)):
        row = random.choice(rows)
        row[random.randrange(len(row))] = random.choice(
            [words.typed(random, session.state), random.choice(random.choice(rows))]
        )
    source = "\n".join(map(random.choice(",,;\t").join, rows))
    written(path, mutations.text(random, source) if random.random() < 0.5 else source)
    with reading():
        read = read_csv(path, session.state, session.state, set())
    session.edit(read.edit)
    use(session, folder)


READERS = (
    scenario,
    hexw,
    orders,
    posts,
    thread_html,
    word_lists,
    tmx,
    tmj,
    uvtt,
    world_file,
    geojson,
    bitmaps,
    pdf,
    svg,
    mbtiles,
    kmz,
    kml,
    vmod,
    vsav,
    csv,
)


def accepts(reader, seed, folder):
    """It raises on a fault."""
    try:
        reader(Random(seed), folder)
    except Refused:
        return False
    return True


def _hung(_signal, _frame):
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[reader.__name__ for reader in READERS])
    parser.add_argument("--cases", type=int, default=1000, help="for each reader")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments, kinds = parser.parse_args(), set()
    faulthandler.enable()
    signal.signal(signal.SIGPROF, _hung)
    for reader in (each for each in READERS if each.__name__ in arguments.names):
        tally = Counter()
        for seed in range(arguments.first, arguments.first + arguments.cases):
            with tempfile.TemporaryDirectory() as folder:
                signal.setitimer(signal.ITIMER_PROF, _PATIENCE_S)
                try:
                    tally["used" if accepts(reader, seed, Path(folder)) else "refused"] += 1
                except Exception as error:
                    tally["faults"] += 1
                    trace = traceback.extract_tb(error.__traceback__)
                    if (kind := (type(error), *(frame.name for frame in trace[-3:]))) not in kinds:
                        kinds.add(kind)
                        print(f"--- {reader.__name__} {seed}: {error!r:.300} {error!s:.200}")
                        print(*traceback.format_list(trace[2:][-5:]), sep="", flush=True)
                signal.setitimer(signal.ITIMER_PROF, 0)
        print(f"{reader.__name__}: {dict(tally)}", flush=True)
    return bool(kinds)


if __name__ == "__main__":
    sys.exit(main())
