"""Story and repetition ask nothing, but never hide an order or a correction."""

import pytest

from support.paths import DATA
from support.post_scoring import judge

AIR = {"scenario": "delta.toml", "unit": "P1"}
CAMPAIGN = {"scenario": "ashfall.toml", "player": "green"}
MOVE, SHOT = "H9 facing 1.", "H9 facing 1, AIM-9 at M4."


def reading(poster, text, orders=(), asks=False):
    post = {**poster, "text": text, "orders": list(orders), "asks": asks}
    return judge(DATA / "posts" / "ordinary", post)[:2]


HIDDEN_IN_AIR = (
    # Story
    f"{MOVE} I let the poor fellow have a taste of my Sidewinder.",
    f"{MOVE} With a heavy heart and a dry mouth I open fire.",
    f"{MOVE} I hose down M4 with everything that I have got.",
    f"{MOVE} The old crate has had enough of this, and so I eject.",
    f"{MOVE} I ease the old girl back until the speed reads about 4.",
    f"{MOVE} I nurse the poor old girl along and bleed some speed off.",
    f"{SHOT} Wait, that was a really silly idea of mine.",
    f"{SHOT} But only if the fellow keeps coming my way.",
    f"{SHOT} The Sparrow seems the better choice for this job.",
    f"If the fellow keeps coming my way, do this. {SHOT}",
    f"Do the following only if the fellow keeps coming:\n{SHOT}",
    f"All this holds good only if the MiG keeps coming. {SHOT}",
    # Repetition
    f"{SHOT} No AIM-9 for that fellow after all.",
    f"The AIM-9 goes only if he blinks. {SHOT}",
    f"{SHOT} Leave M4 alone, please.",
    f"{MOVE} Forward 1.",
    f"{MOVE} S up.",
    # A value by itself
    f"{MOVE} Slow to 4 on the next turn if he follows.",
    f"{MOVE} Slow to 4 in a dogfight is suicide.",
    f"{MOVE} Speed 8 on the deck kills.",
    f"{MOVE} Speed 7 kills.",
    "H9 facing 1, speed 7 is for fools.",
    f"{MOVE} Speed up to 7 on my mark.",
    f"{MOVE} Slow to 4 at the first sign of trouble.",
    f"{MOVE} Speed 7 upon request.",
    # No verb
    f"{MOVE} M4 fires his cannon at me.",
    f"{MOVE} Splash the nearest MiG.",
    f"{MOVE} M4 has an AIM-9.",
    f"{MOVE} At M4, an AIM-9 maybe.",
    f"{MOVE} At M4 an AIM-9 would be wasted.",
)
NO_MOVES = (
    "D4 sledges to E4.",
    "C2 never sledges to C3.",
    "C2 might sledge to C3.",
    "C2 sledges to C3 if it snows.",
    "C2 prays for C3.",
    "C2 hurls insults to C3.",
    "C2 paves to C3.",
    "C2 looks to C3.",
    "C2 points to C3.",
    "C2 calls to C3.",
    "C2 lost to C3.",
    "C2 signals to C3.",
    "C2 belongs to C3.",
    "D4 partly to D3.",
    "C2 refuses to sledge to C3.",
    "C2 sledged to C3 last turn.",
)
HIDDEN_IN_CAMPAIGN = (
    # Story
    "C2 moves to C3. The lads overrun the refinery before the sun is up.",
    "C2 moves to C3. At first light we storm the refinery with drums beating.",
    "C2 moves to C3. Somebody had better build a nice big bunker somewhere.",
    "D4 attacks E4. Actually that seems a rather foolish idea to me.",
    "D4 attacks E4. That holds only if the weather stays nice and dry.",
    "If nobody has got there before me, do this. D4 attacks E4.",
    # Repetition
    "The lads in C4 shovel earth all night. D4 moves to C4.",
    "C4 is getting new ramparts. D4 moves to C4.",
    "C2 moves to C3. C3 is a dreadful mistake.",
    "C2 eavesdrops on red. That should be 4 AP.",
    "C2 eavesdrops on red. Actually, 6 AP.",
    "C2 moves to C3. We pummel the refinery all night.",
    "C2 moves to C3. C2: stays put.",
    "C2 moves to C3. Moves: none",
    "D4 moves to D3 in case Red attacks.",
    "D4 moves to D3 (2).",
    # A number by itself
    "C2 moves to C3. 45.",
    "D4 attacks E4. C2 moves to C3. 45.",
    "D4 attacks E4, rolled 30. 45.",
    "D4 attacks E4. 45. 46.",
    "D4 attacks E4. 2.",
    "D4 hyökkää E4:ään. 15. päivä pelataan.",
    "D4 attacks E4.\n14.11.",
    # An unknown verb
    "C2 sledges to C3.",
    *(f"Defence in C4. {text}" for text in NO_MOVES),
    "Red's vanguard moves from C2 to C3. Base in C4.",
)


@pytest.mark.parametrize(
    ("poster", "text"),
    [(AIR, text) for text in HIDDEN_IN_AIR] + [(CAMPAIGN, text) for text in HIDDEN_IN_CAMPAIGN],
)
def test_what_may_hide_an_order_is_asked_about(poster, text):
    verdict, orders = reading(poster, text, asks=True)
    assert verdict == "right", orders


@pytest.mark.parametrize(
    ("poster", "text", "order"),
    [
        (AIR, f"She was told to wait for the others, and she sulks. {MOVE}", "P1 fly H9 facing 1"),
        (AIR, f"{MOVE} Speed for next turn: 4.", "P1 fly H9 facing 1 speed 4"),
        (CAMPAIGN, "The old radio works if you kick it. C2 to C3.", "green C2 move C3"),
        (CAMPAIGN, "C2 moves to C3. That should be 2 AP.", "green C2 move C3"),
        (CAMPAIGN, "D4 attacks E4. 93.", "green D4 conquer E4 roll 93"),
        (AIR, f"Keeping left of the smoke, to {MOVE}", "P1 fly H9 facing 1"),
        (CAMPAIGN, "Turn: 1\nC2 moves to C3\nC4: stays put", "green C2 move C3"),
        (CAMPAIGN, "Base in C2\nMoves: none", "green C2 base"),
        (CAMPAIGN, "C2 moves up and merges with B2.", "green C2 move B2"),
        (CAMPAIGN, "C4 builds a defence in case Red comes.", "green C4 defence"),
        (CAMPAIGN, "D4 scouts E4 (52 on the dice).", "green D4 recon E4 roll 52"),
        (AIR, f"{MOVE}\nAttack: —", "P1 fly H9 facing 1"),
        (CAMPAIGN, "C2:een nousee tukikohta.", "green C2 base"),
    ],
)
def test_what_can_mean_only_one_thing_is_read(poster, text, order):
    assert reading(poster, text, [order])[0] == "right"


def test_a_line_break_is_no_part_of_the_hex_after_it():
    text, orders = "C4: defence (2 AP)\nC2: base (1 AP)", ["green C4 defence", "green C2 base"]
    assert reading(CAMPAIGN, text, orders)[0] == "right"


def test_an_unknown_verb_is_a_question_that_offers_the_move():
    post = {**CAMPAIGN, "text": "Defence in C4. C2 sledges to C3.", "orders": []}
    _verdict, orders, (question,) = judge(DATA / "posts" / "ordinary", post)
    assert orders == ["green c4 defence"]
    assert question.blocks
    assert [answer.verb for answer in question.answers] == ["move"]
