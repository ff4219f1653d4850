"""The page when answers are lost, the host is killed, or the link is revoked."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from hexwright.host import limits
from hexwright_engine.files import formats
from support.browser import orders_of
from support.hosting import links_of, saved, serving, shipped


def test_an_order_whose_answer_is_lost_is_given_once_even_after_a_reload(host):
    _table, join = host(session := shipped("4-first-campaign"))
    player = join("oasis")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    player.page.route("**/api/order", lose_the_answer)
    player.tap_cell("B3")
    with player.page.expect_event(
        "requestfailed", lambda sent: sent.url.endswith("/order")
    ) as lost:
        player.press("Raise troops")
    player.page.goto("about:blank")
    player.page.unroute_all(behavior="ignoreErrors")
    with player.page.expect_response("**/api/order") as again:
        player.page.go_back()
    assert again.value.ok
    assert again.value.request.post_data_json["id"] == lost.value.post_data_json["id"]
    expect(player.sheet).to_contain_text("4 of 6 AP left")
    assert orders_of(session) == ["oasis B3 troops"]


def test_an_order_that_waits_for_a_busy_host_says_so_and_is_given_once(host, monkeypatch):
    monkeypatch.setattr(limits, "QUEUE_SECONDS", 0.2)
    table, join = host(session := shipped("4-first-campaign"))
    player = join("oasis")
    player.tap_cell("B3")
    held, statuses = [], []
    player.page.on("response", lambda response: statuses.append(response.status))
    with monkeypatch.context() as busy:
        busy.setattr(table.owner, "submit", held.append)
        player.press("Raise troops")
        expect(player.page.get_by_role("status")).to_contain_text("The host is busy")
    for work in held:
        table.owner.submit(work)
    expect(player.page.get_by_role("status")).to_be_hidden()
    assert 408 in statuses
    assert orders_of(session) == ["oasis B3 troops"]


def test_an_order_given_while_the_host_is_dead_arrives_when_it_is_back(visit, tmp_path):
    path = saved(session := shipped("4-first-campaign"), tmp_path)
    with serving(path) as (_process, line):
        player = visit(links_of(line)["oasis"], session.state)
        player.tap_cell("B3")
        expect(player.button("Raise troops")).to_be_visible()
    expect(player.page.get_by_role("status")).to_contain_text("No connection")
    player.press("Raise troops")
    expect(player.page.get_by_role("status")).to_contain_text("will be sent")
    with serving(path, port=urlsplit(line["url"]).port):
        expect(player.sheet).to_contain_text("4 of 6 AP left")
        expect(player.page.get_by_role("status")).to_be_hidden()
    assert orders_of(formats.open_game(path)) == ["oasis B3 troops"]


def test_the_gms_take_back_is_announced_and_a_revoked_link_says_so(host):
    table, join = host(shipped("4-first-campaign"))
    player = join("oasis")
    player.tap_cell("B3")
    player.press("Raise troops")
    expect(player.sheet).to_contain_text("4 of 6 AP left")
    assert table.visitor("gm").undo().status == 200
    expect(player.notice).to_contain_text("Taken back: The Oasis is to raise troops")
    expect(player.sheet).to_contain_text("6 of 6 AP left")

    player.press("Hand in")  # This step has no title, but only lines.
    expect(player.notice).not_to_contain_text("Taken back")
    assert table.visitor("gm").undo().status == 200
    expect(player.notice).to_contain_text(re.compile(r"Taken back: \w"))

    player.press("Take back")
    expect(player.page.get_by_role("alert")).to_contain_text("You have given no order this turn.")

    table.host.revoke(table.seat("oasis"))
    expect(player.page.get_by_text("Ask the GM for a new one")).to_be_visible()
