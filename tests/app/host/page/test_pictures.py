"""The map's credit and the charts, on the page."""

from playwright.sync_api import expect

from hexwright.cli import entry_point
from hexwright_engine.files import formats
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.edits import table_edits
from support.files import other_maps

CREDIT = "Hill Games <b> & friends"


def test_a_player_sees_the_credit_and_opens_a_chart(host, tmp_path):
    (image := tmp_path / "map.png").write_bytes(other_maps.plain(other_maps.GREEN, 64))
    new = ["new", tmp_path / "new.hexw", "--image", image, "--columns", "4", "--credit", CREDIT]
    assert entry_point.main(list(map(str, new))) == 0
    session = formats.open_game(tmp_path / "new.hexw")
    key = session.add_asset(Asset("chart.png", other_maps.plain(other_maps.GREEN, 48)))
    session.edit(table_edits.set_entry(session.state, "charts", "Combat", {"picture": key}))
    table, join = host(session)
    player = join("gm")
    expect(player.page.get_by_text(f"Map: {CREDIT}")).to_be_visible()

    player.press("Briefing")
    player.press("Combat")
    expect(player.page.get_by_alt_text("Combat")).to_have_js_property("naturalWidth", 48)
    assert table.visitor("gm").get("api/page/chart/none").status == 404
