"""The Discord webhook, against a stand-in."""

import queue
from contextlib import closing

import pytest
from msgspec.structs import replace

from hexwright.host import announcer, discord_webhook
from hexwright.host.discord_webhook import Webhook, check_address
from hexwright.host.store import HostStore
from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.session import stories
from hexwright_engine.session.seats import Seat
from support.discord import discord_stand_in
from support.hosting import Visitor, links_of, saved, serving, shipped


@pytest.fixture
def discord():
    with discord_stand_in() as server:
        yield server


@pytest.fixture
def webhook(discord):
    with closing(Webhook(discord.address + "?thread_id=7")) as webhook:
        yield webhook


@pytest.fixture
def announce(discord, tmp_path):
    """Starts an announcer, and gives it with the queue of what it reports."""
    path, started = tmp_path / "game.hexw", []
    HostStore(path).close()
    announcer.set_webhook(path, discord.address)

    def start():
        reports = queue.Queue()
        started.append(announcer.Announcer(path, announcer.read_channel(path), reports.put))
        return started[-1], reports

    yield start
    for each in started:
        each.close()


def test_a_message_is_confirmed_and_mentions_nobody(discord, webhook):
    webhook.send("Hello")
    post = discord.next_post()
    assert post.path == "/api/v10/webhooks/1/secret-token?thread_id=7&wait=true"
    assert post.payload == {"content": "Hello", "allowed_mentions": {"parse": []}}


def test_it_waits_as_long_as_the_rate_limits_ask(discord, webhook):
    exhausted = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.1"}
    discord.replies += [(429, {"Retry-After": "0.1"}), (200, exhausted)]
    webhook.send("one")
    webhook.send("two")
    refused, first, second = (discord.next_post() for _post in range(3))
    assert [refused.text, first.text, second.text] == ["one", "one", "two"]
    assert min(first.time - refused.time, second.time - first.time) >= 0.09


def test_a_fault_is_tried_again_and_then_reported(discord, webhook, monkeypatch):
    monkeypatch.setattr(discord_webhook, "RETRY_SECONDS", (0, 0))
    discord.replies += [(502, {})] * 3
    with pytest.raises(HexwrightError, match="cannot be reached"):
        webhook.send("one")
    assert discord.posts.qsize() == 3


def test_an_address_is_checked_and_never_repeated():
    good = "https://discord.com/api/webhooks/12/a-B_3"
    assert check_address(f" {good}\n") == good
    for text in ("https://discord.com/channels/12/34", good.replace("https", "http"), "a-B_3"):
        with pytest.raises(InvalidValue) as error:
            check_address(text)
        assert text not in str(error.value)


def test_a_deleted_webhook_is_forgotten(discord, announce, tmp_path):
    discord.replies.append((404, {}))
    channel, reports = announce()
    channel.follow(shipped("2-harbour-strike"))
    assert "does not know this webhook" in reports.get(timeout=30)
    assert announcer.read_channel(tmp_path / "game.hexw").address == ""
    assert discord.posts.qsize() == 1


def test_names_stay_text(discord, announce):
    session = shipped("2-harbour-strike")
    lead, two = session.state.players
    session.state = replace(session.state, players=(replace(lead, name="@everyone *x*"), two))
    announce()[0].follow(session)
    assert discord.next_post().text == "Turn 1. Your turn: @\u200beveryone \\*x\\*, Two"


def test_a_skirmish_is_announced_in_rounds(discord, announce):
    announce()[0].follow(shipped("7-the-customs-yard"))
    assert discord.next_post().text.startswith("Round 1. Your turn: ")


def test_who_is_awaited_is_told_once_even_over_a_restart(discord, announce, qtbot, tmp_path):
    session, (channel, _reports) = shipped("2-harbour-strike"), announce()
    channel.follow(session)
    assert discord.next_post().text == "Turn 1. Your turn: Lead, Two"
    qtbot.waitUntil(lambda: announcer.read_channel(tmp_path / "game.hexw").awaited is not None)
    channel.close()
    channel, _reports = announce()
    stories.add_story(session, Seat("blue", "Lead"), "I go north.")
    channel.follow(session)
    qtbot.wait(100)
    session.order("done Lead")
    channel.follow(session)
    assert discord.next_post().text == "Turn 1. Your turn: Two"


def test_serve_posts_the_public_turn_and_no_link_or_secret(discord, tmp_path):
    path = saved(shipped("2-harbour-strike"), tmp_path)
    with serving(path, "--discord", discord.address) as (_process, line):
        links, posts = links_of(line), [discord.next_post()]
        Visitor(links["Lead"]).change("api/page/story", text="My secret plan")
        for name in ("Lead", "Two"):
            assert Visitor(links[name]).order(f"done {name}").status == 200
        while not posts[-1].text.startswith("Turn 2. Your turn"):
            posts.append(discord.next_post())
        assert Visitor(links["gm"]).undo().status == 200
        assert discord.next_post().text == "The GM has taken the game back to turn 1."
    [picture] = [post.picture for post in posts if post.picture]
    assert picture.startswith(b"\x89PNG")
    told = "\n".join(post.text for post in posts)
    assert "## The depot at Saltmere: turn 1" in told
    secrets = ["secret plan", "alone", "http", *(link.split("#")[1] for link in links.values())]
    assert not [secret for secret in secrets if secret in told]
    assert b"secret-token" not in path.read_bytes()
