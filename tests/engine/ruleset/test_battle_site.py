"""The map of a battle that is fought under other rules."""

import pytest
from msgspec.structs import replace

from hexwright_engine.board.board import Board, Overlay, edge
from hexwright_engine.board.grid import Grid
from hexwright_engine.files import images
from hexwright_engine.files.battle_site_image import make_site
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import Side, State
from hexwright_engine.ruleset.engagements import Engagement, Party
from hexwright_engine.session.session import Session

SQUARES = Grid("square", 9, 9)
HEXES = Grid(columns=6, rows=6, origin=(60, 40), step=(26, 30), scale=6)
AT, START = (2, 2), (3, 2)


def site_on(board, assets=(), grid=SQUARES, at=AT, start=START):
    party = Party(Side("blue"), (), 1)
    battle = Engagement("1", "", "destroy", party, party, start, at, False, 0, False, 1)
    session = Session(State("free", board=board), {each.key(): each for each in assets})
    return make_site(session, battle, grid)


def gradient(orientation=1):
    """Upright, a pixel's red and green are its x and y."""
    image = images.vips().Image.xyz(250, 200).bandjoin(0).cast("uchar").copy(interpretation="srgb")
    stored = {1: image, 3: image.rot180(), 6: image.rot270(), 8: image.rot90()}[orientation].copy()
    stored.set_type(images.vips().GValue.gint_type, "orientation", orientation)
    return Asset("map.tif", stored.tiffsave_buffer())


def on_image(grid, cell):
    to, (x, y) = grid.to_image(), grid.centre(cell)
    return to.xx * x + to.yx * y + to.dx, to.xy * x + to.yy * y + to.dy


def colour_at(site, assets, cell):
    x, y = on_image(site.board.grid, cell)
    return images.decode(assets[site.board.image.asset].data)(int(x), int(y))[:3]


@pytest.mark.parametrize("grid", [Grid("square", 24, 24), Grid("hex-flat", 30, 18)])
def test_terrain_roads_and_scale_are_enlarged(grid):
    board = Board(HEXES, terrain={AT: "forest", START: "city"}, roads={edge(AT, START): "green"})
    site, assets = site_on(board, grid=grid)
    ground = site.board
    assert not assets
    assert {cell for cell, key in ground.terrain.items() if key == "forest"} == site.contested
    assert ground.terrain[site.approach] == "city"
    steps = ground.grid.distance(site.centre, site.approach)
    assert len(ground.roads) == steps
    assert {site.centre, site.approach} <= {cell for road in ground.roads for cell in road}
    assert ground.grid.scale * steps == pytest.approx(6, rel=0.2)


@pytest.mark.parametrize(
    ("rotation", "stretch", "orientation"), [(0, 1, 1), (20, 1, 3), (0, 1.5, 6), (-15, 0.8, 8)]
)
def test_the_picture_lies_under_the_same_cells(rotation, stretch, orientation):
    asset, grid = gradient(orientation), replace(HEXES, rotation=rotation)
    image = replace(images.measure(asset), stretch=stretch)
    site, assets = site_on(Board(grid, image), [asset])
    for cell, parent, within in ((site.centre, AT, 3), (site.approach, START, 8)):
        x, y = on_image(grid, parent)
        assert colour_at(site, assets, cell) == pytest.approx([x, y / stretch, 0], abs=within)


def test_tiles_lie_over_the_image():
    asset = gradient()
    blue = images.vips().Image.black(12, 12).new_from_image([0, 0, 255]).copy(interpretation="srgb")
    tiles, (x, y) = Asset("tiles.png", blue.pngsave_buffer()), on_image(HEXES, AT)
    overlay = Overlay(tiles.key(), int(x) - 6, int(y) - 6, 12, 12)
    board = Board(HEXES, replace(images.measure(asset), overlay=overlay))
    site, assets = site_on(board, [asset, tiles])
    assert colour_at(site, assets, site.centre)[2] > 250
    assert colour_at(site, assets, site.approach)[2] < 5


def test_beyond_the_edge_is_plain_open_ground():
    asset, grid = gradient(), replace(HEXES, origin=(15, 15))
    board = Board(grid, images.measure(asset), terrain=dict.fromkeys(grid.cells(), "forest"))
    site, assets = site_on(board, [asset], at=(0, 0), start=(1, 0))
    assert (0, 0) not in site.board.terrain
    assert colour_at(site, assets, (0, 0)) == colour_at(site, assets, (0, 8))
    far = replace(board, grid=replace(grid, origin=(900, 900)))
    assert site_on(far, [asset])[0].board.image is None
