"""A wargame's opening post."""

from hexwright_engine.model.reports import ReportSource
from hexwright_engine.session.opening_post import opening_sections
from support.games.wargames import blue, red, wargame


def test_the_opening_post_puts_no_formation_in_a_tray_on_the_map():
    game = wargame(
        blue("a", "A1"), blue("late", "B2", arrive=3), blue("lost", "C3"), red("r", "J8")
    )
    game.order("gm eliminate lost")
    sections = opening_sections(ReportSource(game.view("blue"), [], ""))
    [own] = (section for section in sections if section.heading == "Your units")
    assert [item.text.split(".")[0] for item in own.items] == ["In A1", "Not yet on the map"]
