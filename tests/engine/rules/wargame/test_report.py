"""A wargame's opening post and report."""

from hexwright_engine.model.reports import ReportSource
from hexwright_engine.rules.wargame import standings
from hexwright_engine.session.opening_post import opening_sections
from hexwright_engine.session.step_text import describe_steps
from hexwright_engine.session.turn_report import build_report
from support.games.wargames import blue, red, wargame


def test_the_opening_post_puts_no_formation_in_a_tray_on_the_map():
    game = wargame(
        blue("a", "A1"), blue("late", "B2", arrive=3), blue("lost", "C3"), red("r", "J8")
    )
    game.order("gm eliminate lost")
    sections = opening_sections(ReportSource(game.view("blue"), [], ""))
    [own] = (section for section in sections if section.heading == "Your units")
    assert [item.text.split(".")[0] for item in own.items] == ["In A1", "Not yet on the map"]


def report(game, viewer):
    return {
        section.heading: [": ".join(filter(None, (i.lead, i.text))) for i in section.items]
        for section in build_report(game, viewer).sections
    }


def test_namesakes_are_numbered_on_the_map_and_counted_in_a_tray():
    boxed = (blue(f"u{n}", "A1", type="pikes", tray="Box") for n in (2, 3))
    game = wargame(
        blue("u1", "C4", type="pikes"),
        *boxed,
        red("r", "J8"),
        types={"pikes": {"kind": "formation", "name": "Pikes"}},
        trays={"Box": {}},
    )
    told = report(game, "blue")
    assert told["Forces: Blue"] == ["Pikes (1): C4. 4-4-4.", "Box: 2 × Pikes."]
    assert told["Points"] == ["Blue has no points.", "Red has no points."]


def test_a_unit_that_went_back_into_the_fog_is_never_told_of_by_its_id():
    game = wargame(
        blue("a", "E4"), red("u72", "F4") | {"name": "Guards"}, result="DR2", options={"fog": True}
    )
    game.order("blue attack F4 with a")
    game.order(game.rules.decisions(game.state)[0].choices[-1].order)
    assert "Blue attacks Guards in F4" in report(game, "blue")["Combat"][0]
    assert "attacks Unknown unit in F4" in describe_steps(game.done_steps, game.view("blue"))[0]


def test_a_goal_that_the_window_named_is_told_by_its_hexes_alone():
    places = {"goal-01": {"cells": ["C7"], "points": 2}, "Mill": {"cells": ["E2"], "points": 1}}
    game = wargame(blue("a", "A1"), red("r", "J8"), places=places)
    assert {goal.text for goal in standings.goals(game.view("blue"))} == {
        "Hold C7 at the end. Points: 2.",
        "Hold Mill (E2) at the end. Points: 1.",
    }
