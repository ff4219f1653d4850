"""PDF and SVG, through the dialog for printing."""

import re
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF

import hexwright_maps
from hexwright import language
from hexwright.export import page_tiling, pdf, picture, svg
from hexwright.export.cutout_counters import CutoutCounters
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.export.print_dialog import PrintDialog
from hexwright_engine.board.board import Note
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.views import display_of
from support.games.cardboard import cardboard_game
from support.games.secret_pairs import CASES, secret_pair
from support.games.skirmishes import blue, red, skirmish

YARD = Path(hexwright_maps.__file__).with_name("7-the-customs-yard.toml")


def plain_yard():
    """Return the GM's view of the yard without its image."""
    return open_game(YARD).view("gm").with_board(image=None)


@pytest.fixture
def yard(gm):
    session = open_game(YARD)
    session.edit(setup_edits.set_seating(session.state, "gm"))
    gm.load(session)


def saved(gm, path, prepare=lambda dialog: None):
    button = f"Save as {path.suffix[1:].upper()}…"
    gm.expect(PrintDialog, lambda dialog: (prepare(dialog), gm.push(button, dialog)))
    gm.expect_file(path)
    gm.keys("Ctrl+P")
    assert path.name in gm.window.statusBar().currentMessage()
    return path.read_bytes()


def pages_of(pdf):
    streams = re.findall(rb"stream\r?\n(x\x9c.*?)endstream", pdf, re.DOTALL)
    return [page for page in map(zlib.decompress, streams) if page.startswith(b"/GSa gs")]


def words_of(svg):
    return {element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")}


@pytest.mark.parametrize(("name", "points"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_pages_of_the_chosen_paper_and_then_counters(gm, yard, tmp_path, name, points):
    def prepare(dialog):
        gm.choose(dialog.paper, name)
        gm.type_in(dialog.cell, "25", enter=False)
        dialog.show_preview()
        assert "2 pages, 2 by 1.\n8 counters" in dialog.facts.text()

    pdf_ = saved(gm, tmp_path / "yard.pdf", prepare)
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf_)
    assert [tuple(map(float, box)) for box in boxes] == [points] * 3
    # From the units that are painted in to points, and from there to millimetres.
    scale = float(re.search(rb"([\d.]+) 0 0 -[\d.]+ 0 [\d.]+ cm", pages_of(pdf_)[0])[1])
    assert scale * pdf.MM * 25.4 / 72 == pytest.approx(1, abs=1e-5)


def test_a_stretched_grid_is_regular_on_paper(qapp):
    view = plain_yard()
    view = replace(view, board=replace(view.board, grid=replace(view.board.grid, step=(50, 70))))
    booklet = pdf.PrintLayout(view, ImageCache({}), page_tiling.PrintSettings(cell_mm=20))
    assert booklet.tiling.map_size == pytest.approx((14 * 20, 10 * 20))


def test_pages_overlap_and_reach_the_far_corner():
    tiles = page_tiling.tile_pages("a4", 700, 500)
    first, second, last = (
        tiles.page_area(0),
        tiles.page_area(1),
        tiles.page_area(tiles.page_count - 1),
    )
    assert first[2] - second[0] == page_tiling.OVERLAP
    assert (last[0] + last[2], last[1] + last[3]) == (700, 500)


def test_too_many_pages_are_refused_with_a_size_that_fits(gm):
    def answer(dialog):
        gm.type_in(dialog.cell, "100", enter=False)
        gm.qtbot.waitUntil(lambda: not dialog.pdf.isEnabled())
        fits = re.search(r"The most is 100\. Cells of (\d+) mm would fit", dialog.facts.text())
        gm.type_in(dialog.cell, fits[1], enter=False)
        gm.qtbot.waitUntil(dialog.pdf.isEnabled)
        gm.push("Close", dialog)

    session = open_game(YARD.with_name("2-harbour-strike.toml"))
    session.edit(setup_edits.set_seating(session.state, "gm"))
    gm.load(session)
    gm.expect(PrintDialog, answer)
    gm.keys("Ctrl+P")
    assert "Wrote" not in gm.window.statusBar().currentMessage()


def test_svg_keeps_text_as_text(qapp):
    view, text = plain_yard(), '<b>R&D</b> "ход"'
    board = replace(view.board, notes={"n": Note(((3, 3),), f"{text}\x01\nnext")})
    svg_ = svg.render(
        replace(view, title=f"{text}!\x02", board=board), ImageCache({}), PictureSettings()
    )
    assert {text, "next", "Mirel"} <= words_of(svg_)
    assert ElementTree.fromstring(svg_).find("{*}title").text == f"{text}!"


def test_a_seat_saves_only_its_own_view(gm, tmp_path):
    def prepare(dialog):
        assert not dialog.viewer.isVisible()

    session, _other = secret_pair(*CASES[0])
    session.edit(setup_edits.set_seating(session.state, "hotseat"))
    gm.load(session)
    gm.choose_seat("one")
    svg_ = saved(gm, tmp_path / "mine.svg", prepare)
    assert words_of(svg_) == words_of(
        svg.render(session.view("blue"), ImageCache({}), PictureSettings())
    )
    assert str(tmp_path).encode() not in svg_


@pytest.mark.parametrize("case", dict(reversed(CASES)).items())
def test_twin_games_print_the_same(qapp, case):
    def printed(session):
        view, gallery = session.view("blue"), ImageCache(session.assets)
        pdf_ = pdf.render(pdf.PrintLayout(view, gallery, page_tiling.PrintSettings(cell_mm=10)))
        assert pages_of(pdf_)
        return words_of(svg.render(view, gallery, PictureSettings())), pages_of(pdf_)

    one, other = secret_pair(*case)
    first = printed(one)
    picture.render(one.view("blue"), ImageCache(one.assets), PictureSettings(300))
    assert first == printed(other)


@pytest.mark.parametrize("cut_out", [True, False])
def test_the_last_page_has_the_legend(qapp, monkeypatch, cut_out):
    view = plain_yard()
    booklet = pdf.PrintLayout(
        view, ImageCache({}), page_tiling.PrintSettings(cell_mm=10, counters=cut_out)
    )
    written = []
    monkeypatch.setattr(booklet.legend, "_write", lambda _painter, _at, text: written.append(text))
    assert len(pages_of(pdf.render(booklet))) == booklet.tiling.page_count + 1
    assert {"Door", "Wall", *(side.title for side in view.sides)} <= set(written)


def test_the_fallen_are_not_printed_on_a_map_for_counters(qapp):
    view = plain_yard()
    dead = replace(view.units["Mirel"], values={**view.units["Mirel"].values, "destroyed": True})
    view = replace(view, units={**view.units, "Mirel": dead})
    booklet = pdf.PrintLayout(view, ImageCache({}), page_tiling.PrintSettings())
    assert (len(booklet.model.display.counters), len(booklet.counters.counters)) == (0, 7)


def test_counters_in_trays_are_cut_out_too_and_a_back_is_printed_beside_its_front(qapp, tmp_path):
    view = cardboard_game(tmp_path).view("blue")
    layout = pdf.PrintLayout(view, ImageCache({}), page_tiling.PrintSettings())
    assert sorted(counter.unit for counter in layout.counters.counters) == [*"abcdmrt"]
    plain = replace(
        view, types={name: replace(kind, values={}) for name, kind in view.types.items()}
    )
    large = page_tiling.PrintSettings(cell_mm=80)
    with_backs, without = (pdf.PrintLayout(each, ImageCache({}), large) for each in (view, plain))
    assert with_backs.counters.page_count > without.counters.page_count


def test_a_counter_in_a_tray_is_printed_in_the_language_of_reports(qapp, monkeypatch):
    view = skirmish(blue("hero", "B2"), red("foe", "H2"), red("late", "H3")).view("gm")
    view = view.with_units(replace(view.units["late"], tray="Reserve"))
    monkeypatch.setattr(language, "_report_catalogue", language.catalogue("fi"))
    counters = pdf.PrintLayout(view, ImageCache({}), page_tiling.PrintSettings()).counters.counters
    notes = {counter.unit: counter.legend_notes for counter in counters}
    assert notes["late"] == notes["foe"] != ()


def test_counters_still_get_pages_when_the_legend_leaves_too_little_room(qapp, tmp_path):
    view = cardboard_game(tmp_path).view("blue")
    counters = list(display_of(view).counters)
    cutouts = CutoutCounters(counters, view, 1000, QRectF(0, 0, 1820, 700), 23)
    assert cutouts.page_count == len(counters)
