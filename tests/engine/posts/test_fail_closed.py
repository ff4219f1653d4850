"""A post with a small change gives the same orders or a question, and never other orders."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.paths import DATA
from support.post_scoring import judge, posts_in

STORY = (
    "The sun climbs over the ridge.",
    "I fire up the stove and wait.",
    "My brother turned 12 yesterday.",
    "Three crows sit on the left wing.",
    "We lost two good men at the bridge.",
    "No, I am not afraid.",
    "The old king would never attack in winter.",
    '"Break right, two!"',
    "It is 5 in the morning.",
    "Speed is life, they say.",
    "Actually, the coffee is not bad.",
    "В 5 утра нас подняли по тревоге.",
    "Слева проплывает река.",
    "Два года назад я бы испугался.",
    "— Второй, не стреляй!",
    "Высота пьянит, скорость тоже.",
    "Kolme varista istuu aidalla.",
    "Kuningas ei nuku tänä yönä.",
)


@cache
def clear_posts(game):
    """Return the posts of a game that give legal orders and need no question."""
    folders = [DATA / "posts" / name for name in ("ordinary", "story")]
    return [
        (folder, post)
        for folder in folders
        for post in posts_in(folder)
        if ("unit" in post) == (game == "air") and post["orders"]
        if not (post.get("asks") or post.get("illegal"))
    ]


def misspellings(text):
    """Return the text with each letter of each word dropped, doubled, or swapped with the next."""
    return [
        text[:at] + slip + text[at + 2 :]
        for word in re.finditer(r"\b[^\W\d_]{3,}\b", text)
        for at in range(word.start(), word.end() - 1)
        for slip in (text[at + 1], text[at] + text[at : at + 2], text[at + 1] + text[at])
    ]


def with_story(text):
    """Return the text with each story sentence put before it, after it, and between sentences."""
    gaps = [match.end() for match in re.finditer(r"[.!?] |\n", text)]
    return [f"{text[:at]}\n{story}\n{text[at:]}" for story in STORY for at in (0, *gaps, len(text))]


@pytest.mark.parametrize("change", [misspellings, with_story])
@pytest.mark.parametrize("game", ["air", "campaign"])
@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_small_change_never_gives_other_orders(game, change, data):
    posts = clear_posts(game)
    folder, post = posts[data.draw(st.integers(0, len(posts) - 1))]
    text = data.draw(st.sampled_from([*change(post["text"]), post["text"]]))
    verdict, orders, _questions = judge(folder, {**post, "text": text})
    assert verdict != "silently wrong", (text, orders)


def verdict_of(game, text, orders, asks=False):
    poster = {"scenario": "delta.toml", "unit": "P1"}
    if game == "campaign":
        poster = {"scenario": "ashfall.toml", "player": "green"}
    post = {**poster, "text": text, "orders": orders, "asks": asks}
    return judge(DATA / "posts" / "ordinary", post)[0]


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("air", "Can I reach H9 facing 1 and fire an AIM-9 at M4"),
        ("air", "Долечу ли до H9 курс 1"),
        ("air", "H9 facing 1. Light him up."),
        ("air", "H9 facing 1, full afterburner."),
        ("air", "H9 facing 1, AIM-9 at M4 once he turns."),
        ("air", "H9 facing 1, AIM-9 at M4. Just kidding."),
        ("air", "H9 facing 1, AIM-9 at M4. No."),
        ("air", "H9 facing 1, AIM-9 at M4. Nope, too risky."),
        ("air", "H9 facing 1, AIM-9 at M4. Scratch the guns."),
        ("air", "H9 facing 1, AIM-9 at M4. Hope I roll 3."),
        ("air", "H9 facing 1, AIM-9 at M4. I need to roll 3."),
        ("air", "H9 facing 1. Juno, fire an AIM-9 at M4."),
        ("air", "H9 facing 1. I'd fire an AIM-9 at M4 but he's too far."),
        ("air", "H9 facing 1. His speed is 7."),
        ("air", "H9 facing 1. My max speed is 8."),
        ("air", "H9 facing 1, AIM-9 at M4 (4)."),
        ("air", "H9 facing 1, AIM-9 at M4 once I get a lock."),
        ("air", "H9 facing 1. Slower, please."),
        ("air", "Maybe AIM-9 at M4, but H9 facing 1."),
        ("air", "The Sparrow is for the leader. H9 facing 1."),
        ("campaign", "The other lads dig trenches. D4 attacks E4."),
        ("campaign", "Can I take the refinery? D4 attacks E4."),
        ("campaign", "Does D4 reach E4 to attack"),
        ("campaign", "Hyökkääkö D4 E4:ään"),
        ("campaign", "Red wants D4 to attack E4."),
        ("campaign", "Everyone except C4 recruits."),
        ("campaign", "C2 moves two hexes south."),
        ("campaign", "D4 attacks E4. Last turn I rolled 3."),
        ("campaign", "D4 attacks E4. Red rolled 3."),
        ("campaign", "D4 attacks E4. Recon roll: 30"),
    ],
)
def test_what_only_resembles_an_order_is_asked_about(game, text):
    assert verdict_of(game, text, [], asks=True) == "right"


@pytest.mark.parametrize(
    ("game", "text", "order"),
    [
        ("air", "Will fly to H9 facing 1.", "P1 fly H9 facing 1"),
        ("air", "Juno, cover me. H9 facing 1.", "P1 fly H9 facing 1"),
        ("air", "H9 facing 1, AIM-9 at M4. Actually, scratch the missile.", "P1 fly H9 facing 1"),
        ("air", "Hex ... H9\nFacing ... 1\nWeapon ... none", "P1 fly H9 facing 1"),
        ("air", "14 March 1972, 06:40.\nH9 facing 1 :)", "P1 fly H9 facing 1"),
        ("air", "H9 facing 1. Holding my missiles.", "P1 fly H9 facing 1"),
        ("campaign", "Is the refinery still free? C2 moves to C3.", "green C2 move C3"),
        ("campaign", "D4 attacks E4 (71).", "green D4 conquer E4 roll 71"),
        ("campaign", "Army | Action | AP\nC2 | move to C3 | 3", "green C2 move C3"),
        ("campaign", "C2 moves one hex south.", "green C2 move C3"),
        ("campaign", "My biggest army storms the red base.", "green D4 conquer E5"),
    ],
)
def test_what_is_plainly_meant_is_read(game, text, order):
    assert verdict_of(game, text, [order]) == "right"


def test_both_hexes_of_a_finnish_pair_get_the_order():
    post = {
        "scenario": "korpi.toml",
        "player": "orange",
        "text": "Värvään sekä F4:ssä että H3:ssa.",
    }
    post["orders"] = ["orange F4 troops", "orange H3 troops"]
    assert judge(DATA / "posts" / "ordinary", post)[0] == "right"
