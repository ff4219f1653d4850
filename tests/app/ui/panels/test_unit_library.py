"""The Units panel, through the mouse and the keys."""

import pytest
from PySide6.QtTest import QTest

from hexwright.ui.widgets.listing_delegate import LISTING
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session
from support.window.driver import LEFT
from support.window.editing import steps, value


def open_library(gm, rules):
    gm.load(Session(setup_edits.new_map(rules)))
    gm.view_state.set_playing(False)
    return gm.show_panel(gm.docks.library)


def shown(library):
    items = map(library.list.item, range(library.list.count()))
    return {item.text(): item.data(LISTING) for item in items if not item.isHidden()}


def turn_to(library, page):
    [index] = [n for n in range(library.pages.count()) if library.pages.tabText(n) == page]
    QTest.mouseClick(library.pages, LEFT, pos=library.pages.tabRect(index).center())


def test_types_are_in_groups_with_their_role_and_numbers(gm):
    library = open_library(gm, "air")
    rows = shown(library)
    headings = [text for text, listing in rows.items() if listing is None]
    assert headings == ["Fighters", "Strike aircraft", "Support aircraft"]
    assert (rows["Boar"].group, rows["Boar"].role) == ("Strike aircraft", "close support")
    assert rows["Boar"].numbers == "speed 2–6 · manoeuvre 6 · durability 8"
    assert "Shilka" not in rows
    turn_to(library, "AA")
    assert shown(library)["Shilka"].numbers == "range 2 · ceiling 4 · damage 2"


def test_other_games_pieces_are_shown_only_when_asked_for(gm):
    library = open_library(gm, "campaign")
    assert list(shown(library)) == ["Army", "Base", "Special hex"]
    turn_to(library, "Other games")
    assert {"F-4", "Lantern guard", "Counter"} <= shown(library).keys()
    assert "Army" not in shown(library)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("phantom", ["Fighters", "F-4"]),
        ("zsu-23", ["Guns", "Shilka"]),
        ("шилка", ["Guns", "Shilka"]),
        ("no such thing", []),
    ],
)
def test_a_search_goes_through_every_page(gm, text, found):
    library = open_library(gm, "air")
    gm.type_in(library.search, text, enter=False)
    assert list(shown(library)) == found


def test_enter_takes_the_first_match_and_only_its_own_stores_come_along(gm):
    library = open_library(gm, "air")
    gm.type_in(library.search, "kfir")
    gm.keys("E")
    with steps(gm, 1):
        gm.click("H3")
    assert (gm.state.units["P1"].type, value(gm, "P1", "facing")) == ("Kfir", 2)
    assert gm.state.tables["stores"].keys() == {"heat-seeker", "bomb"}
    assert library.isVisible()
