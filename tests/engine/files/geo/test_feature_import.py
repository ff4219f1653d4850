"""Rivers, biomes and lines of unknown kind, from GeoJSON and KML."""

import json

import networkx
import pytest

from hexwright_engine.board import hexsides
from hexwright_engine.board.board import Image
from hexwright_engine.board.georeference import Georeference
from hexwright_engine.files.geo import feature_files
from hexwright_engine.files.geo.feature_import import LEAVE_OUT, FeatureImporter
from hexwright_engine.ruleset.edits import setup_edits
from support.files import other_maps

EARTH = Georeference(9400, ((15, 45.1), (15.12, 45.1), (15, 45.01), (15.12, 45.01)))
LINE = {"type": "LineString", "coordinates": [[15.02, 45.03], [15.06, 45.07], [15.1, 45.04]]}
AREA = {"type": "Polygon", "coordinates": [[[15, 45], [15.1, 45], [15.1, 45.1], [15, 45]]]}


def imported(path, kind="hex-flat", **options):
    state = setup_edits.new_map("free", image=Image("a", 120, 90, earth=EARTH), kind=kind)
    return FeatureImporter(feature_files.read(path), state.board, **options).apply()


def geojson(path, geometry, **properties):
    path.write_text(json.dumps({"type": "Feature", "geometry": geometry, "properties": properties}))
    return path


@pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy", "square"])
def test_a_tributary_is_one_unbroken_chain_of_hexsides(tmp_path, kind):
    board, _messages = imported(geojson(tmp_path / "a.json", LINE, type="Fork", discharge=2), kind)
    assert (board.roads, set(board.hexsides.values())) == ({}, {("river",)})
    ends = (hexsides.ends_of(board.grid, pair) for pair in board.hexsides)
    chain = networkx.Graph([[(round(x, 3), round(y, 3)) for x, y in side] for side in ends])
    assert networkx.is_connected(chain)
    assert max(degree for _corner, degree in chain.degree) == 2
    assert len(board.hexsides) > 20


@pytest.mark.parametrize("name", ["a.json", "roads and rivers.json"])
def test_a_line_of_unknown_kind_is_never_silently_a_road(tmp_path, name):
    path = geojson(tmp_path / name, LINE, type="Fork")
    assert "were taken for roads: 1." in " ".join(imported(path).messages)
    assert not imported(path, unknown_lines=LEAVE_OUT).board.roads


@pytest.mark.parametrize(("biome", "terrain"), [(0, "water"), (1, "hot desert"), (6, "forest")])
def test_a_numbered_biome_is_terrain(tmp_path, biome, terrain):
    path = geojson(tmp_path / "a.json", AREA, type="island", biome=biome, height=9)
    assert set(imported(path).board.terrain.values()) == {terrain}


def test_placemarks_are_told_apart_by_their_folders_and_data(tmp_path):
    (tmp_path / "a.kml").write_text(other_maps.PLACEMARKS)
    board = imported(tmp_path / "a.kml").board
    assert [note.text for note in board.notes.values()] == ["Ford"]
    assert (set(board.terrain.values()), set(board.hexside_types)) == ({"forest"}, {"river"})
    packed = other_maps.kmz(tmp_path / "a.kmz", other_maps.PLACEMARKS, {"__MACOSX/._doc.kml": "?"})
    assert imported(packed).board == board
