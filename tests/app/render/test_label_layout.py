"""Crowded maps, judged by their laid-out geometry with Qt's own shapes."""

from functools import cache
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from hexwright.render.counter_layout import BADGE_RADIUS, PlacedArrow, PlacedBadge
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.render.renderer import label_size
from hexwright_engine.model.display import Badge, Counter, CounterStyle, Display, Link
from support.games.builders import game
from support.games.crowded import CROWDED

GAMES = [
    *((rules, seed, ()) for rules in CROWDED for seed in (1, 2, 3)),
    ("air", 4, ("hex-pointy",)),
]
CELL_PIXELS = {"air": (34, 45, 80, 160), "campaign": (60, 110, 160), "skirmish": (45, 80, 160)}
KINDS = "hex-flat", "hex-pointy", "square"
SCALE = 1000
"""Qt's tests of shapes are coarse, so they are made on large ones."""

pytestmark = pytest.mark.usefixtures("qapp")
crowded = pytest.mark.parametrize(("rules", "seed", "more"), GAMES)


@cache
def model_of(rules, seed, more):
    return RenderModel(CROWDED[rules](seed, *more).view("gm"), ImageCache({}))


def drawn(kind, **parts):
    view = game(rules="free", grid={"kind": kind, "cell_labels": True}).view("gm")
    return RenderModel(view, ImageCache({}), display=Display(**parts))


def circle(at, radius):
    path = QPainterPath()
    path.addEllipse(QPointF(*at) * SCALE, radius * SCALE - 3, radius * SCALE - 3)
    return path


def plate(label):
    return QRectF(QPointF(*label.box[:2]) * SCALE, QPointF(*label.box[2:]) * SCALE)


def pieces(model):
    """Return the cell and the shape of each counter and badge."""
    badges = [each for each in model.marks.items if isinstance(each, PlacedBadge)]
    return [
        *((each.counter.at, circle(each.at, each.radius)) for each in model.counters.items),
        *((each.badge.at, circle(each.at, BADGE_RADIUS)) for each in badges),
    ]


def check_pieces(model):
    for cell, shape in pieces(model):
        outline = QPainterPath()
        outline.addPolygon(
            QPolygonF([QPointF(*at) * SCALE for at in model.board.grid.corners(cell)])
        )
        assert outline.contains(shape), cell
    for (cell, one), (_cell, other) in combinations(pieces(model), 2):
        assert not one.intersects(other), cell


@crowded
def test_pieces_stay_in_their_cells_and_off_each_other(rules, seed, more):
    model = model_of(rules, seed, more)
    assert len(model.counters.items) == len(model.view.units) >= 10
    check_pieces(model)


@crowded
def test_no_label_covers_a_piece_or_another_label(rules, seed, more):
    model = model_of(rules, seed, more)
    for pixels in CELL_PIXELS[rules]:
        labels = model.labels(label_size(pixels)).items
        for one, other in combinations(labels, 2):
            assert not plate(one).intersects(plate(other)), (pixels, one.lines, other.lines)
        for label in labels:
            covered = [cell for cell, shape in pieces(model) if shape.intersects(plate(label))]
            assert not covered, (pixels, label.lines)


@crowded
def test_every_unit_and_every_occupied_cell_keeps_its_label(rules, seed, more):
    model = model_of(rules, seed, more)
    counters = model.display.counters
    for pixels in CELL_PIXELS[rules]:
        labels = model.labels(label_size(pixels)).items
        named = {label.owner.counter.unit for label in labels if label.kind == "unit"}
        assert named == {each.unit for each in counters if each.label or each.detail or each.status}
        cells = {label.lines[0]: label.size for label in labels if label.kind == "cell"}
        assert set(cells) == {model.board.grid.name(each.at) for each in counters}
        assert min(cells.values()) * pixels >= (9 if pixels >= 45 else 7)


@crowded
def test_a_label_has_a_leader_line_or_is_plainly_nearest_to_its_unit(rules, seed, more):
    model = model_of(rules, seed, more)
    for pixels in CELL_PIXELS[rules]:
        for label in (each for each in model.labels(label_size(pixels)).items if each.owner):
            if label.leader:
                start, end = (QPointF(*at) * SCALE for at in label.leader)
                assert circle(label.owner.at, label.owner.radius).contains(start)
                assert plate(label).contains(end)
                continue
            near = [
                each
                for each in model.counters.items
                if circle(each.at, each.radius + 0.15).intersects(plate(label))
            ]
            assert near == [label.owner]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 10, 30])
def test_a_stack_of_any_size_fits_its_cell(kind, count):
    style = CounterStyle("triangle", "#ff0000")
    check_pieces(drawn(kind, counters=tuple(Counter(str(n), (5, 5), style) for n in range(count))))


@pytest.mark.parametrize("kind", KINDS)
def test_a_full_campaign_cell_has_the_army_between_its_label_and_its_base(kind):
    symbols = "star", "dots", "base"
    model = drawn(
        kind,
        counters=tuple(Counter(s, (5, 5), CounterStyle(s, "#ff0000", pips=3)) for s in symbols),
        badges=tuple(Badge((5, 5), "#ff0000", text=str(n)) for n in range(4)),
    )
    check_pieces(model)
    assert len(model.marks.items) == 4
    star, army, base = (model.counters_by_unit[symbol].at for symbol in symbols)
    [label] = model.labels(0.14).items
    assert label.box[3] < army[1] < base[1] == star[1]
    assert base[0] < army[0] < star[0]


def test_a_token_keeps_its_size_over_the_fallen():
    alive, fallen = (CounterStyle("disc", "#ff0000", destroyed=dead) for dead in (False, True))
    token = Counter("token", (5, 5), alive)
    alone = drawn("square", counters=(token,))
    shared = drawn("square", counters=(token, *(Counter(name, (5, 5), fallen) for name in "ab")))
    assert shared.counters_by_unit["token"] == alone.counters_by_unit["token"]
    check_pieces(shared)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("other", [(5, 6), (6, 5)])
def test_two_armies_that_attack_each_other_have_two_arrows_side_by_side(kind, other):
    ends = ((5, 5), other), (other, (5, 5))
    model = drawn(kind, links=tuple(Link(*each, "#ff0000", broad=True) for each in ends))
    there, back = model.marks.items
    assert isinstance(there, PlacedArrow)
    assert there.along == pytest.approx((-back.along[0], -back.along[1]))
    assert not circle(there.at, 0.14).intersects(circle(back.at, 0.14))


@pytest.mark.parametrize("kind", KINDS)
def test_the_top_row_keeps_its_labels_on_the_map(kind):
    style = CounterStyle("disc", "#ff0000")
    model = drawn(kind, counters=tuple(Counter(str(n), (n, 0), style) for n in (0, 4, 20)))
    left, top, right, _bottom = model.board.grid.bounds()
    labels = model.labels(label_size(45)).items
    assert [label.lines for label in labels] == [("A1",), ("E1",), ("U1",)]
    for label in labels:
        assert left <= label.box[0] < label.box[2] <= right
        assert label.box[1] >= top
        assert not any(shape.intersects(plate(label)) for _cell, shape in pieces(model))


@pytest.mark.parametrize("kind", KINDS)
def test_a_special_hexs_name_stands_in_its_own_hex_if_no_army_does(kind):
    star = Counter("star", (3, 3), CounterStyle("star", "#ffd43b"), "Mill", fixed=True)
    base = Counter("base", (3, 3), CounterStyle("base", "#1c7ed6"), "", fixed=True)
    model = drawn(kind, counters=(star, base))
    [label] = [each for each in model.labels(0.2).items if each.owner]
    corners = [QPointF(*at) * SCALE for at in model.board.grid.corners((3, 3))]
    outline = QPainterPath()
    outline.addPolygon(QPolygonF(corners))
    assert outline.contains(plate(label))
