"""What careless players write gives the orders that they meant, or a question."""

import pytest

from hexwright.wordlists import load_word_lists
from hexwright_engine.files.formats import open_game
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.thread_reading import read_thread
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset.order_dispatch import format_order
from support.paths import DATA
from support.post_scoring import judge

FOLDER = DATA / "posts" / "ordinary"
POSTERS = {
    "air": {"scenario": "delta.toml", "unit": "P1"},
    "bomber": {"scenario": "delta.toml", "unit": "P2"},
    "air-ru": {"scenario": "pereval.toml", "unit": "P1"},
    "campaign": {"scenario": "ashfall.toml", "player": "green"},
    "campaign-fi": {"scenario": "korpi.toml", "player": "purple"},
}
MOVE, SHOT, SHOT_RU = "H9 facing 1.", "H9 facing 1, AIM-9 at M4", "K10 курс 1, Р-73 по M1"

ASKED = {
    "Is this a roll?": [
        ("bomber", "C8 facing 1, two Mk-82 on the bridge, rolls 12:07"),
        ("bomber", "C8 facing 1, two Mk-82 on the bridge. 03:15"),
        ("campaign", "D4 attacks E4, roll 12:45"),
        ("air", f"{SHOT}\n1. Critical!"),
        ("air", "1. H9 facing 1\n2. AIM-9 at M4\n3. Hit!"),
        ("air-ru", f"{SHOT_RU}\n1. Крит!"),
        ("campaign", "1. D4 attacks E4\n2. Ouch!"),
        ("campaign-fi", "E5 hyökkää F4:ään\n1. Kriittinen!"),
    ],
    "What was rolled?": [
        ("air", f"{SHOT}, rolled a crit"),
        ("air", f"{SHOT}. Rolled [img]die.png[/img]"),
    ],
    "No order uses this.": [
        ("air", f"{MOVE} I shove the levers through the gate and the old girl leaps like a cat."),
        ("air", f"{MOVE} I pull the power back and let her coast."),
        ("air", f'{MOVE} "Going to full burner, stay with me!"'),
        ("air-ru", "K10 курс 1. Врубаю форсаж, и машину вдавливает в кресло со страшной силой."),
        ("campaign", "C4 recruits, and so on for all my armies."),
    ],
    "Is this an order for this turn?": [
        ("air", f"{MOVE} Next turn:\nAIM-9 at M4"),
        ("air", f"Last turn:\n{MOVE}"),
        ("air-ru", "K10 курс 1. Следующий ход:\nР-73 по M1"),
        ("campaign", "C4 recruits.\nNext turn\nC2 to C3"),
    ],
    "The post is for turn": [
        ("campaign", "Turn 1: C4 recruits. Turn 2: C2 to C3."),
        ("campaign", "D4 attacks E4 on turn 3"),
        ("campaign-fi", "E5 hyökkää F4:ään vuorolla 3"),
    ],
    "This is not a plain order.": [
        ("campaign", "For next turn, D4 attacks E4"),
        ("campaign", "D4 attacks E4 for next turn."),
        ("campaign-fi", "Ensi vuoroa varten, E5 hyökkää F4:ään"),
        ("campaign", "DRAFT\nC2 to C3"),
        ("campaign", "Option A: C2 to C3\nOption B: C4 recruits"),
        ("campaign", "C2 to C3 ❌\nC4 recruits ✅"),
        ("campaign", "Dev says: C2 to C3. C4 recruits."),
        ("campaign", "Too late to move C2 to C3. C4 recruits."),
        ("campaign", "D4 attacks E4 with everything but one"),
        ("campaign", "D4 to D3, ½"),
        ("campaign-fi", "D6 siirto D7:ään on liian kallis. D5 värvää."),
        ("air", f"{MOVE} Too far to fire an AIM-9 at M4."),
        ("air", f"{MOVE} AIM-9 ready for M4."),
        ("air-ru", f"{SHOT_RU} пускать рано."),
        ("bomber", "C8 facing 1, all but one of my Mk-82 on the bridge"),
    ],
    "Which order does this correct?": [
        ("air", f"{SHOT}. Hmm, better not."),
        ("air-ru", f"{SHOT_RU}. А, ладно, не надо."),
        ("campaign", "D4 attacks E4.\nHmm, better not."),
        ("campaign-fi", "E5 hyökkää F4:ään. Äh, parempi jättää väliin."),
    ],
    "How much of the army moves?": [("campaign", "D4 to D3 (1/3)")],
    "What does the number here mean": [
        ("campaign-fi", "D5 värvää kahdesti"),
    ],
}


@pytest.mark.parametrize(
    ("asked", "game", "text"), [(asked, *post) for asked, posts in ASKED.items() for post in posts]
)
def test_a_doubt_is_asked_about(asked, game, text):
    questions = judge(FOLDER, {**POSTERS[game], "text": text, "orders": []})[2]
    assert any(each.blocks and each.text.startswith(asked) for each in questions), questions


@pytest.mark.parametrize(
    ("game", "text", "orders"),
    [
        ("air", f"06:40. {MOVE} I am off to bed at 23:30.", ["P1 fly H9 facing 1"]),
        ("air", "Full power! H9 facing 1, speed 7.", ["P1 fly H9 facing 1 speed 7"]),
        ("campaign", "1. C2 to C3\n2. C4 recruits too", ["green C2 move C3", "green C4 troops"]),
        ("campaign", "C4 builds a defence for next turn.", ["green C4 defence"]),
        ("campaign", "Draft troops in C4.", ["green C4 troops"]),
        (
            "air-ru",
            "Разгоняюсь до 8 и лечу прямо. Прикрою вас сверху, набираю высоту до 7.",
            ["P1 fly K11 facing 1 altitude 7 speed 8"],
        ),
    ],
)
def test_the_same_words_raise_no_doubt_elsewhere(game, text, orders):
    assert judge(FOLDER, {**POSTERS[game], "text": text, "orders": orders})[0] == "right"


def thread(*posts):
    text = "\n".join(f"{author} — Today at 7:02 PM\n{text}" for author, text in posts)
    return read_thread(open_game(FOLDER / "delta.toml"), "gm", text, "", load_word_lists())


def test_a_signature_that_is_seen_once_enters_no_order():
    [post] = thread(("Magpie", f"{MOVE}\n\nHawk flight, speed 4\nAsk me about my models"))
    assert post.orders == ["P1 fly H9 facing 1"]
    assert "Are they a signature?" in post.questions[0]


def test_a_last_line_that_another_post_lacks_is_no_signature():
    post = thread(("Magpie", "Good morning."), ("Magpie", f"{MOVE}\nHawk flight, speed 4"))[1]
    assert (post.orders, post.questions) == (["P1 fly H9 facing 1 speed 4"], [])


def test_a_quoted_order_is_asked_about_unless_a_post_has_it():
    post = ("Magpie", f"{MOVE}\n> AIM-9 at M4")
    assert "no post has these words" in thread(post)[0].questions[0]
    assert not thread(("GM", "You could try an AIM-9 at M4."), post)[1].questions


@pytest.mark.parametrize("first", [MOVE, "Иду куда-то в H9."])
def test_a_correction_needs_no_word_on_whether_it_replaces(first):
    post = thread(("Magpie", first), ("Magpie", "Поправка: H9, направление 2, скорость 6"))[1]
    assert (post.orders, post.questions) == (["P1 fly H9 facing 2 speed 6"], [])


@pytest.fixture
def read_against_two_f5(tmp_path):
    """Return a reader of posts in a game whose enemies F5 and F6 are of the type F-5."""
    text = (FOLDER / "pereval.toml").read_text(encoding="utf-8")
    for old, new in (
        ("Мираж", "F-5"),
        ('"M1"', '"F6"'),
        ('"M2"', '"F5"'),
        ("T5", "T7"),
        ("Z6", "Z8"),
    ):
        text = text.replace(old, new)
    (tmp_path / "game.toml").write_text(text, encoding="utf-8")
    state = open_game(tmp_path / "game.toml").state

    def read(text, poster=0):
        parsed = read_post(state, posters_of(state)[poster], text, load_word_lists())
        answers = [
            format_order(order, state) for each in parsed.questions for order in each.answers
        ]
        return [format_order(each.order, state) for each in parsed.orders], answers

    return read


def test_an_ordinal_names_the_target(read_against_two_f5):
    orders, answers = read_against_two_f5("Иду в K10, направление 1, Р-73 шестому.")
    assert (orders[1:], answers) == (["P1 attack F6 with Р-73"], [])


def test_the_number_in_a_types_name_is_no_units_number(read_against_two_f5):
    orders, answers = read_against_two_f5("K10, курс 1, Р-73 по ближайшему Ф-5.")
    assert "P1 attack F6 with Р-73" in orders + answers
    assert "P1 attack F5 with Р-73" not in orders


def test_no_answer_is_offered_twice(read_against_two_f5):
    _orders, answers = read_against_two_f5(
        "C7 курс 4, высота 2. Блоком НАР по колонне, два залпа", 1
    )
    assert len(answers) == len(set(answers)) > 1


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("I pull out of the spin. Rolled 7.", "P1 recover roll 7"),
        ("Eject! Rolled 7.", "P1 eject roll 7"),
    ],
)
def test_a_stalled_aircraft_recovers_or_is_left(tmp_path, text, order):
    scenario = (FOLDER / "delta.toml").read_text(encoding="utf-8")
    scenario = scenario.replace('id = "P1"', 'id = "P1"\nstalled = true')
    (tmp_path / "delta.toml").write_text(scenario, encoding="utf-8")
    verdict, orders, _questions = judge(
        tmp_path, {**POSTERS["air"], "text": text, "orders": [order]}
    )
    assert verdict == "right", orders
