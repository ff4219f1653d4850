"""A module's pieces, set-ups and saved games, and what is said of a faulty one."""

import json

import pytest

from hexwright.cli.entry_point import main
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats, images, limits
from hexwright_engine.files.vassal import Choice
from hexwright_engine.files.vassal.grids import centre_of
from hexwright_engine.model.state import PUBLIC, bottom_up
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.view_json import view_as_json
from hexwright_engine.ruleset.views import values_of
from support.files import vassal_modules as made


@pytest.fixture
def module(tmp_path):
    return made.write(tmp_path / "game.vmod", made.full_build_file())


def opened(path, **choice):
    return formats.open_with_warnings(path, choice=Choice(**choice))[0]


def places(state):
    return [
        (values_of(state, unit)["name"], unit.side, unit.tray or state.board.grid.name(unit.at))
        for unit in bottom_up(state.units.values())
    ]


def with_palette(tmp_path, *slots, parts=(), files=None):
    board = made.game_map(made.board("A", made.hexes()))
    text = made.build_file(board, made.palette(Units=slots), *parts)
    session, warnings = formats.open_with_warnings(made.write(tmp_path / "m.vmod", text, files))
    return session, " ".join(warning.message for warning in warnings)


def picture_of(session, name, key="picture"):
    return images.decode(session.assets[session.state.types[name].values[key]].data)


def test_the_main_board_opens_with_its_pieces_library_and_charts(module):
    state = opened(module).state
    assert places(state) == [
        ("Ambush", "", "Events"),
        ("Dug in", "", "Reserve"),
        ("Guards 4-3-2", "north", "0202"),
        ("Horse", "south", "0604"),
    ]
    guards, horse = state.types["Guards 4-3-2"].values, state.types["Horse"].values
    assert (guards["group"], guards["attack"], guards["back_attack"]) == ("North", 4, 2)
    assert (horse["movement"], state.types["Dug in"].kind) == (6, "marker")
    assert (state.rules, list(state.tables["charts"])) == ("free", ["Combat"])


def test_layers_drawings_and_texts_are_composed(module):
    session = opened(module)
    guns = picture_of(session, "Guns")
    assert (tuple(guns(35, 20)[:3]), tuple(guns(20, 20)[:3])) == (made.GREEN, made.RED)
    assert tuple(picture_of(session, "Guards 4-3-2", "back_picture")(9, 9)[:3]) == made.BLUE
    letters = picture_of(session, "Horse")[1]
    assert (letters.crop(0, 12, 40, 16).max() > 200, letters.crop(0, 0, 40, 10).max()) == (True, 0)


def test_a_set_up_keeps_stacks_backs_and_secrets(module):
    session = opened(module, setup="opening")
    assert places(session.state) == [
        ("Horse", "south", "0101"),
        ("Guards 4-3-2", "north", "0102"),
        ("Dug in", "", "0102"),
    ]
    assert session.state.units["u2"].values == {"flipped": True}
    assert "Horse" in json.dumps(view_as_json(session.view("south")))
    assert "Horse" not in repr(session.view("north"))
    assert "Ambush" not in repr(opened(module).view(PUBLIC))


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
def test_it_is_saved_and_opened_again_whole(module, suffix):
    session = opened(module, setup="Opening")
    formats.save_game(session, module.with_suffix(suffix))
    again = formats.open_game(module.with_suffix(suffix)).state
    assert (places(again), again.types) == (places(session.state), session.state.types)


@pytest.mark.parametrize("header", ["!VCSK", "!VCSZ"])
def test_a_saved_game_finds_the_module_beside_it(module, header):
    (path := module.with_name("turn.vsav")).write_bytes(made.save(made.full_save_text(), header))
    assert places(opened(path).state) == places(opened(module, setup="Opening").state)


def test_a_save_that_is_not_zipped_needs_its_module_named(module, capsys):
    (path := module.with_name("old.vsav")).write_text(made.full_save_text())
    with pytest.raises(FileError, match="needs its module"):
        opened(path)
    assert main(["show", str(path), "--module", str(module), "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["units"]) == 3


def test_the_commands_choose_a_board_and_a_set_up(module, capsys):
    assert main(["show", str(module), "--board", "Field", "--setup", "Opening", "--json"]) == 0
    assert [u["at"] for u in json.loads(capsys.readouterr().out)["units"]] == [
        "0101",
        "0102",
        "0102",
    ]


def test_counters_become_formations_under_the_wargames_rules(module):
    session = opened(module, setup="Opening")
    session.edit(setup_edits.set_settings(session.state, "", "wargame", {}))
    horse, guards, marker = view_as_json(session.state)["units"]
    assert (guards["kind"], guards["attack"], guards["defence"]) == ("formation", 2, 1)
    assert (horse["hidden"], marker["kind"]) == (True, "marker")


def test_properties_are_quoted_and_expressions_are_not_run(tmp_path):
    quoting = made.slot("A", made.label("$cv$"), ("mark;cv", "5-6-7"))
    follows = made.layer("red.png,blue.png", 1, follows="step", always=True)
    following = made.slot("B", follows, ("PROP;step", "2"))
    session, said = with_palette(tmp_path, quoting, following, made.slot("C", made.label("{1+1}")))
    assert session.state.types["A"].values["defence"] == 6
    assert tuple(picture_of(session, "B")(9, 9)[:3]) == made.BLUE
    assert "may lack a text or a layer: “C”." in said


def test_an_old_piece_with_a_gif_and_a_decomposed_name(tmp_path):
    gif = images.decode(made.png(8, 8, made.BLUE)).gifsave_buffer()
    old = made.slot("A", ("emb;F;Flip;;;;;0;0;é,+ spent", "-1"))
    session, said = with_palette(tmp_path, old, files={"images/e\u0301.gif": gif})
    assert (session.state.types["A"].values["back_name"], "missing" in said) == ("A spent", False)


def test_loops_and_bad_images_are_named_and_the_rest_opens(tmp_path):
    loop = [made.prototype(a, (f"prototype;{b}", "")) for a, b in ("XY", "YX")]
    slots = made.slot("A", ("prototype;X", ""), image="gone.png"), made.slot("B", image="cut.png")
    files = {"images/cut.png": made.png(40, 40, made.RED)[:-30]}
    session, said = with_palette(tmp_path, *slots, parts=loop, files=files)
    assert list(session.state.types) == ["A", "B"]
    for words in ("loop, which was cut: “X”, “Y”", "module: “gone.png”", "format: “cut.png”"):
        assert words in said


def test_prototypes_that_multiply_are_refused(tmp_path):
    doubling = [made.prototype(f"P{n}", *[(f"prototype;P{n + 1}", "")] * 2) for n in range(40)]
    with pytest.raises(FileError, match="includes too many others"):
        with_palette(tmp_path, made.slot("A", ("prototype;P0", "")), parts=doubling)


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"setup": "Lost"}, "“lost.vsav” of the set-up “Lost” is missing"),
        ({"setup": "Late"}, "no set-up “Late”. The module has “Opening”, “Lost”"),
        ({"board": "Sea"}, "no board “Sea”. The module has “Field”"),
    ],
)
def test_a_choice_that_cannot_be_opened_names_the_cause(module, choice, words):
    with pytest.raises(FileError, match=words) as caught:
        opened(module, **choice)
    assert "game.vmod" in str(caught.value)


def test_a_zip_past_the_limits_or_cut_off_is_refused(module, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(FileError, match=r"buildFile\.xml.*over the limit"):
        opened(module)
    module.write_bytes(module.read_bytes()[:-200])
    with pytest.raises(FileError, match="cut off"):
        opened(module)


def test_hexes_that_the_maps_border_cuts_are_off_the_map(tmp_path):
    def cells(left):
        zone = made.tag("Zone", made.hexes(), name="Map", path=f"{left},0;300,0;300,300;{left},300")
        board = made.board("A", made.tag("ZonedGrid", zone))
        path = made.write(tmp_path / "m.vmod", made.build_file(made.game_map(board)))
        session, warnings = formats.open_with_warnings(path)
        return session.state.board.grid, " ".join(warning.message for warning in warnings)

    whole, _said = cells(0)
    cell = (whole.corner[0] + 2, whole.corner[1] + 2)
    cut, said = cells(round(centre_of(whole, cell)[0]) - 2)
    assert cell in whole
    assert cut.encloses(cell)
    assert cell not in cut
    assert (cell[0] + 1, cell[1]) in cut
    assert "The map's border cuts through these hexes" in said
