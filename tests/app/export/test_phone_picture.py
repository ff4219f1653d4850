"""The phone and planning pictures: their geometry at 400 pixels, and what they keep secret."""

from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from hexwright.cli import main
from hexwright.export import legend, phone_picture
from hexwright.export.phone_cell_labels import place_cell_texts, unwritten_notes
from hexwright.export.phone_panels import PHONE_WIDTH
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright_engine.errors import InvalidValue
from hexwright_engine.session.planning import unit_plans
from support.games import secret_pairs, wargames
from support.games.builders import game, jet
from support.games.crowded import CROWDED, PLAYERS
from support.games.skirmishes import blue, red, skirmish

pytestmark = pytest.mark.usefixtures("qapp")


def check_legible(panel):
    """Check that the panel shows its cells, and names them and their units in 9 pixels or more."""
    frame, grid = panel.frame(0, 1), panel.model.board.grid
    area = QRectF(0, 0, PHONE_WIDTH, panel.height)
    assert all(area.contains(frame.centre(cell)) for cell in panel.cells)
    large = [label for label in panel.labels if label.size * frame.cell_size >= 9]
    for counter in panel.model.display.counters:
        if counter.at in panel.cells:
            assert (grid.name(counter.at),) in [each.lines for each in large]
            assert not counter.label or counter in [e.owner.counter for e in large if e.owner]
    texts = [text.box for text in place_cell_texts(panel)]
    assert texts
    plates = [frame.rect(label.box) for label in panel.labels]
    assert not any(one.intersects(other) for one, other in combinations([*texts, *plates], 2))


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("rules", CROWDED)
def test_a_crowded_game_can_be_read_and_planned_on_a_phone(rules, seed):
    session = CROWDED[rules](seed)
    player, cache = session.state.players[0], ImageCache(session.assets)
    view = session.view(player.side)
    action = phone_picture.action_picture(view, cache).panels
    standing = {c.at for c in action[0].model.display.counters if not c.style.destroyed}
    assert standing <= {cell for panel in action for cell in panel.cells}
    plan = phone_picture.planning_picture(view, cache, player.name)
    planning = plan.panels if plan else []
    for panel in (*action, *planning):
        check_legible(panel)
    for each in unit_plans(view, player.name):
        own = [panel for panel in planning if each.reach.items() <= panel.notes.items()]
        assert each.main_reach <= {cell for panel in own for cell in panel.cells}
    for panel in planning:  # A note that is missing would read as "any facing".
        placed = place_cell_texts(panel)
        told = {text.cell for text in placed if text.role == "note"}
        told |= unwritten_notes(panel, placed).keys()
        assert {cell for cell in panel.cells if panel.notes.get(cell)} <= told


def test_a_lit_cell_keeps_its_name_in_sight_beside_the_units_labels():
    cells = ("J9", "K9", "L10", "J11", "L8")
    units = (jet(id=f"P{n}", at=at, name="Long callsign", speed=2) for n, at in enumerate(cells, 1))
    session = game(*units)
    for panel in phone_picture.planning_picture(session.view("blue"), ImageCache({})).panels:
        named = {text.cell for text in place_cell_texts(panel) if text.role == "lit"}
        assert (panel.cells & panel.notes.keys()) - panel.model.occupied <= named


def test_the_legend_lists_players_by_number_and_calls_a_lost_character_defeated():
    def texts(view):
        return [entry.text for entry in legend.legend_entries(RenderModel(view, ImageCache({})))]

    callsigns = [text.split()[0] for text in texts(CROWDED["air"]().view("blue"))[:4]]
    assert callsigns == list(PLAYERS)
    session = skirmish(blue("hero", "B2"), red("foe", "H2"), red("lost", "H3", destroyed=True))
    assert {"Defeated", "Destroyed"} & set(texts(session.state)) == {"Defeated"}


def test_each_note_on_the_tokens_is_whole_in_a_phones_legend():
    session = skirmish(blue("hero", "B2"), blue("mate", "B3"), red("foe", "H2"))
    view = session.view("gm")
    model = RenderModel(replace(view, play={**view.play, "acted": ["hero"]}), ImageCache({}))
    placed = legend.Legend([model], PHONE_WIDTH - 16, 11)._placed
    assert [entry.text for entry, _x, _row in placed if not entry.draw] == [
        "A faded token has acted this round",
        "The number on a token is its hit points",
    ]


def spread(*cells):
    units = (jet(id=f"P{n}", at=cell) for n, cell in enumerate(cells, 1))
    return game(*units, grid={"kind": "hex-flat", "columns": 200, "rows": 200}).view("blue")


def test_units_far_apart_get_a_panel_each_and_a_tall_picture_is_posted_in_parts():
    view = spread(
        "B2", "C3", *(f"{column}{row}" for column in ("Z", "CA") for row in (40, 80, 120))
    )
    whole = phone_picture.action_picture(view, ImageCache({}))
    assert sorted(len(panel.cells) for panel in whole.panels) == [1] * 6 + [2]
    assert whole.panels[0].caption == "Part 1 of 7"
    parts = whole.split()
    assert len(parts) > 1
    assert [panel for part in parts for panel in part.panels] == whole.panels


def test_too_many_panels_are_refused():
    cells = (f"{column}{row}" for column in ("A", "Z", "BA", "CA") for row in range(1, 200, 25))
    with pytest.raises(InvalidValue, match="too far apart"):
        phone_picture.action_picture(spread(*cells), ImageCache({}))


@pytest.mark.parametrize("rules", CROWDED)
def test_there_is_a_facing_rose_only_where_units_face(rules):
    session = CROWDED[rules]()
    [panel, *_rest] = phone_picture.action_picture(session.state, ImageCache({})).panels
    assert legend.Legend([panel.model], 400, 11).has_rose == (rules == "air")


def pictures(session, viewer):
    """Return the viewer's phone picture, and the planning picture of its first player."""
    view, cache = replace(session.view(viewer), disclosure="words"), ImageCache(session.assets)
    made = [phone_picture.action_picture(view, cache)]
    if view.side(viewer):
        made.append(phone_picture.planning_picture(view, cache))
    return [phone_picture.render(each, PHONE_WIDTH) for each in made if each]


@pytest.mark.parametrize(("rules", "secret"), secret_pairs.CASES)
def test_twin_games_give_the_same_pictures(rules, secret):
    one, other = secret_pairs.secret_pair(rules, secret)
    for viewer in secret_pairs.VIEWERS:
        assert pictures(one, viewer) == pictures(other, viewer)


def test_a_difference_that_blue_knows_of_would_be_noticed():
    one, other = secret_pairs.secret_pair("free", "seed")
    other.order("gm move P1 K7")
    pairs = zip(pictures(one, "blue"), pictures(other, "blue"), strict=True)
    assert [first == second for first, second in pairs] == [False, False]


def test_the_command_line_writes_both_pictures(examples, tmp_path, capsys):
    def export(name, *options):
        out = tmp_path / name
        code = main(["export", str(examples / "air-turn.toml"), str(out), *options])
        return QImage(str(out)) if code == 0 else capsys.readouterr().err

    assert export("phone.png", "--phone").width() == 800
    one, two = (export(f"{who}.png", "--plan", "--as", who) for who in ("one", "two"))
    assert one != two
    export("small.jpg", "--phone", "--as", "blue", "--max-size", "90KiB")
    assert 0 < (tmp_path / "small.jpg").stat().st_size <= 90 * 1024
    assert "name it with --as" in export("no.png", "--plan")
    assert "at least 400" in export("no.png", "--phone", "--width", "300")
    assert "does not apply" in export("no.svg", "--phone")
    assert "does not apply" in export("no.webp", "--phone", "--animate")
    assert not list(tmp_path.glob("no.*"))


def test_a_large_army_is_planned_in_one_picture_that_can_be_written():
    units = (wargames.blue(f"{c}{r}x", f"{c}{r}") for c in "BDFH" for r in range(1, 9))
    session = wargames.wargame(*units, wargames.red("r", "J8"))
    picture = phone_picture.planning_picture(session.view("blue"), ImageCache(session.assets))
    [panel] = picture.panels
    [lit] = (area for area in panel.model.display.areas if area.name == "Can move here")
    assert lit.cells == {cell for plan in unit_plans(session.view("blue")) for cell in plan.reach}
    assert phone_picture.render(picture).height() < 2000
