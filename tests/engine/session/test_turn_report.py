"""What every game's report and opening post have in common."""

import pytest

from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.session.turn_report import build_opening, build_report
from support.games import secret_pairs
from support.games.builders import game


def text_of(report):
    items = (item for section in report.sections for item in section.items)
    return "\n".join(" ".join([item.lead, item.text, *item.more]) for item in items)


@pytest.mark.parametrize("rules", registry.rule_sets())
@pytest.mark.parametrize("build", [build_report, build_opening])
def test_a_post_has_no_empty_section_and_keeps_its_detail_for_the_end(rules, build):
    sections = build(secret_pairs.secret_pair(rules, "seed")[0], "gm").sections
    assert len(sections) > 1
    assert all(section.items for section in sections)
    folded = [section.folded for section in sections]
    assert folded == sorted(folded)


def test_free_play_tells_the_moves_and_where_each_counter_stands():
    session = game({"id": "P1", "side": "blue", "at": "C3", "name": "Scout"}, rules="free")
    session.order("P1 move D4")
    text = text_of(build_report(session, "public"))
    assert "from C3 to D4." in text
    assert f"{unit_name(session.state, 'P1')} In D4." in text
