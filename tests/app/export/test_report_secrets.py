"""Games that differ only in a secret give the same reports to those who may not know it."""

import pytest

from hexwright.export import report_markup
from hexwright_engine.model.state import DISCLOSURES
from hexwright_engine.session.turn_report import build_opening, build_report
from support.games import secret_pairs


def every_post(session, viewer):
    players = ["", *(each.name for each in session.state.players if each.side == viewer)]
    reports = [
        build(session, viewer, player=player, disclosure=disclosure, rule_numbers=True)
        for build in (build_report, build_opening)
        for player, disclosure in [
            *((p, "exact") for p in players),
            *(("", d) for d in DISCLOSURES),
        ]
    ]
    reports.append(build_report(session, viewer, 1))
    return reports, [report_markup.format_messages(reports[0], m) for m in report_markup.MARKUPS]


@pytest.mark.parametrize(("rules", "secret"), secret_pairs.CASES)
def test_twin_games_give_the_same_reports_and_opening_posts(rules, secret):
    for one, other in secret_pairs.stages(rules, secret):
        for viewer in secret_pairs.VIEWERS:
            assert every_post(one, viewer) == every_post(other, viewer)
