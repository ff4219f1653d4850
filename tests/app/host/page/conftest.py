from contextlib import ExitStack

import pytest

from support.browser import Player, chromium
from support.hosting import hosting_session


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens links in browsers, and afterwards checks that no script failed in them."""
    players = []

    def visit(*args, **options):
        players.append(Player(browser, *args, **options))
        return players[-1]

    yield visit
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def host(tmp_path, visit):
    """Hosts a session, and returns its table and a function that opens a link by its seat."""

    def host(session):
        table = stack.enter_context(hosting_session(session, tmp_path / "game.hexw"))
        return table, lambda name, **options: visit(table.link(name), session.state, **options)

    with ExitStack() as stack:
        yield host
