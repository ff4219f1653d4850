"""A post with a small change gives the same orders or a question, and never other orders."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright_engine.posts.markup import author_text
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


def test_no_hex_unit_or_price_is_ignored():
    folder, changed = DATA / "posts" / "everyday", 0
    for post in posts_in(folder)[::4]:
        if judge(folder, post)[0] != "right" or post["asks"] or post["illegal"]:
            continue
        text = post["text"]
        for digit in re.finditer(r"(?<=\b[A-Z])[1-9]\b|\b[1-6](?= AP)", author_text(text)):
            other = f"{text[: digit.start()]}{int(digit[0]) % 9 + 1}{text[digit.end() :]}"
            assert judge(folder, {**post, "text": other})[0] != "right", other
            changed += 1
    assert changed > 40


POSTERS = {
    "air": {"scenario": "delta.toml", "unit": "P1"},
    "air-ru": {"scenario": "pereval.toml", "unit": "P1"},
    "bomber-ru": {"scenario": "pereval.toml", "unit": "P2"},
    "campaign": {"scenario": "ashfall.toml", "player": "green"},
    "campaign-fi": {"scenario": "korpi.toml", "player": "purple"},
}


def verdict_of(game, text, orders, asks=False):
    post = {**POSTERS[game], "text": text, "orders": orders, "asks": asks}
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
        ("campaign", "Army | Action | AP\nC2 | move to C3 | 2", "green C2 move C3"),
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


@pytest.mark.parametrize(
    ("game", "text"),
    [
        # An order beside words for another turn
        ("air", "H9 facing 1. Next turn I will be at speed 7."),
        ("air", "H9 facing 1. A moment later I fire an AIM-9 at M4."),
        ("air", "H9 facing 1. Sparrow at M4 to keep him busy next turn."),
        ("campaign", "D4 attacks next turn and C4 recruits. B2 to B3."),
        # An order in the clause of a denial
        ("air", "H9 facing 1. Without climbing I fire an AIM-9 at M4."),
        ("air", "H9 facing 1. No Sparrow just a Sidewinder at M4."),
        ("air-ru", "K10 курс 1. Пускаю Р-27 по M1 пушку не трогаю."),
        ("air", "H9 facing 1. Sparrow at M4 roll: none"),
        ("campaign", "Rather than attack I build a base in D4. C4 recruits."),
        # Somebody else's attack
        ("air", "H9 facing 1. He fires an AIM-9 at M4."),
        ("air", "H9 facing 1. Juno is on my wing. She fires an AIM-9 at M4."),
        ("air", "H9 facing 1 and Juno fires an AIM-9 at M4."),
        # A turn with no facing
        ("air", "Forward 5 and turn."),
        ("air", "Forward 5, then right at the end."),
        ("air", "H9. Turn 2."),
        ("air", "H9, and haul her round."),
        ("air", "H9. Come around."),
        ("air", '"Breaking right!" H9.'),
        ("air", "I10."),
        # An army, a target or a weapon that is only described
        ("air", "H9 facing 1. M4 is taken. His wingman is open and I fire a Sparrow at him."),
        ("campaign", "C4 recruits. To be safe HQ builds a defence."),
        ("campaign", "C4 recruits, the patrol too."),
        ("air", "The cannon will do nicely here. Target M4. H11 facing 1, altitude 8."),
        # A number that disagrees with the game
        ("air", "H9 facing 1, speed 9. Piloting: 9"),
        ("air", "H9 facing 1, speed 4 -> 4"),
        ("air", "Turn 2\nH9 facing 1"),
        ("campaign", "Turn 2: C4 defence"),
        ("campaign", "C4 defence, 4 AP"),
        ("campaign", "C4 defence. B2 to B3. Total 6 AP."),
        ("campaign", "B2 troops. D4 base. C4 to B4. 1 left."),
        ("campaign", "D4 recon E4 (rolled a one)"),
        ("campaign", "D3 attacks E4, chance 40%"),
        # A hex that is named twice, or that two verbs could share
        ("campaign", "C1 to C1"),
        ("campaign", "B2 road to C2, C2 too."),
        ("campaign", "Troops in C4, B2 and D4 build bases."),
    ],
)
def test_what_might_be_lost_is_asked_about(game, text):
    assert verdict_of(game, text, [], asks=True) == "right"


FLY, SHOOT = "P1 fly H9 facing 1", "P1 attack M4 with AIM-9"


@pytest.mark.parametrize(
    ("game", "text", "orders"),
    [
        # Words that look like markup
        ("campaign", "1) D4 attacks E4 [roll: 83]", "green D4 conquer E4 roll 83"),
        ("campaign", "[size=150]D4 to D3[/size] [size 1]", "green D4 move D3 size 1"),
        ("air", "forward 3 [right] forward 2", "P1 fly J10 facing 2"),
        ("air", "H9 facing 1\n__________\nAIM-9 at M4", f"{FLY}; {SHOOT}"),
        ("air", "H9 facing 1, AIM-9 at M4\n14. That should do.", f"{FLY}; {SHOOT} roll 14"),
        # Words that look like talk of another turn
        ("air", "H9 facing 1. Sidewinder at M4 like last time.", f"{FLY}; {SHOOT}"),
        ("air", "H9 facing 1. Plan for next turn: AIM-9 at M4.", FLY),
        ("air-ru", "K10, курс 1, на следующий ход скорость 6.", "P1 fly K10 facing 1 speed 6"),
        # Hexes that share a verb
        (
            "campaign-fi",
            "D5 tekee tien D6:een, D6 ja E5 rakentavat tukikohdan.",
            "purple D5 road D6; purple D6 base; purple E5 base",
        ),
        ("campaign", "A defence at HQ and another at C4.", "green B2 defence; green C4 defence"),
        # What the rules settle
        ("air", "H9. AIM-9 at M4.", f"{FLY}; {SHOOT}"),
        ("air", "Straight on, climb to 8.", "P1 fly H11 facing 1 altitude 8"),
        ("air", "Forward 5, turn right at the end.", "P1 fly H9 facing 2"),
        ("air-ru", "K11, курс 1, поднимаюсь на 7.", "P1 fly K11 facing 1 altitude 7"),
        (
            "bomber-ru",
            "C8, все четыре ФАБа на колонну. 4d20: 3, 17, 8, 10",
            "P2 fly C8 facing 4; P2 attack T4 with ФАБ-250 count 4 roll 3 17 8 10",
        ),
        # Talk beside an order
        ("air", "H9 facing 1. Too far for guns, so Sidewinder at M4.", f"{FLY}; {SHOOT}"),
        ("air", "H9 facing 1. I'll take a Sidewinder shot at M4.", f"{FLY}; {SHOOT}"),
        ("campaign", "C4 to B4, 4 unspent.", "green C4 move B4"),
        # Pronouns
        ("air", "Magpie flies to H9, facing 1. He fires an AIM-9 at M4.", f"{FLY}; {SHOOT}"),
        ("air", "H9 facing 1, nose to nose with M4. I fire an AIM-9 at him.", f"{FLY}; {SHOOT}"),
        ("campaign", "I wonder what Red has in E4, so D4 will recon it.", "green D4 recon E4"),
        ("campaign", "C4: troops\nC2: nothing", "green C4 troops"),
    ],
)
def test_every_part_of_a_plain_post_is_read(game, text, orders):
    assert verdict_of(game, text, orders.split("; ")) == "right"
