import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.wordlists import load_word_lists
from hexwright_engine.errors import FileError
from hexwright_engine.files.formats import open_game
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset import order_dispatch
from support.paths import EXAMPLES

STATE = open_game(EXAMPLES / "air-turn.toml").state
WORDS = load_word_lists()


def read(text, unit="P2", words=WORDS, earlier=(), owes_orders=True):
    poster = next(each for each in posters_of(STATE) if unit in each.units)
    earlier = [order_dispatch.parse_order(line, STATE) for line in earlier]
    reading = read_post(STATE, poster, text, words, earlier, owes_orders)
    orders = [order_dispatch.format_order(each.order, STATE) for each in reading.orders]
    cancels = [f"not {order_dispatch.format_order(each, STATE)}" for each in reading.cancels]
    return orders + cancels, reading.questions


BOMBING = ["P2 fly D11 facing 3 speed 4", "P2 attack T3 with bomb count 2 roll 7 15"]


@pytest.mark.parametrize(
    "text",
    [
        "Slowing to 4, over to D11 facing 3, two bombs on the tanks. Rolls: 7, 15.",
        "d11 f3, speed -1, 2x bomb on T3: 7 / 15",
        "[b]Move:[/b] D6 -> D11\n[b]Facing:[/b] three\n[b]Speed:[/b] 5 -> 4\nBombs x2 at T3\n7, 15",
        "Ухожу в гекс Д11, направление 3, скорость снижаю на 1 до 4. Две бомбы по танкам: 7 и 15.",
        "[quote=one]To J17 facing 2[/quote]\n> roll 3\nD11 facing 3, speed [s]6[/s] 4. "
        '"Bandits at L16, break left!" I drop a pair of bombs on T3, need 9, rolled 7 and 15. '
        "Next turn I head for F12.",
    ],
)
def test_one_sortie_in_many_voices(text):
    assert read(text) == (BOMBING, [])


def test_a_wrong_target_number_is_a_question():
    text = (
        "Ухожу в гекс J17, направление 2. Пускаю ракету по МиГ-21 (2). На попадание против 14: 8."
    )
    orders, (question,) = read(text, "P1")
    assert orders == ["P1 fly J17 facing 2", "P1 attack M2 with ir roll 8"]
    assert (question.blocks, question.rule) == (True, "A20")
    assert "against 14, but the rules make it 16" in question.text


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Over to D11, and turn.", "Which way"),
        ("D11 or D10, facing 3.", "which hex"),
        ("D11 facing 3, speed +1 to 7.", "speeds do not agree"),
        ("D11 facing 3 if the MiGs keep away.", "condition"),
        ("D11 facing 3, bombs on the tanks.", "How many"),
        ("D10 facing 9, gun at T3, need 9 rolled 7.", "A facing is 1 to 6"),
        ("From D7 to D11 facing 3.", "starts from D7"),
        ("Can I get to D11 facing 3?", "question"),
        ("D11 facing 3, lucky number 17 again", "No order uses this"),
        ("D11 facing 3. The bombs hung heavy under the wings.", "No order uses this"),
        ('D11 facing 3. "Bandits at G14!"', "No order uses this"),
        ('D11 facing 3. "Climbing to angels seven."', "No order uses this"),
        ('D11 facing 3. "Only if the MiG stays put, mind."', "condition"),
        ("D11 facing 3. I also want to lose a good bit of height there.", "No order uses this"),
        (
            "D11 facing 3, two bombs on T3. On reflection the cannon is much better.",
            "this correct",
        ),
        ("D11 facing 3, two bombs on T3. Hmm, bad idea, I take it all back.", "correct"),
        ("D11 facing 3. Then I take out the nearest tanks.", "Which weapon"),
        ("D11 facing 3, accelarate to 6.", "slip"),
        ("Покинул поле боя.", "for good"),
        ("I leave the battle.", "for good"),
        ("This is tentative. D11 facing 3.", "doubt"),
        ("What a lovely morning.", "No order was found"),
    ],
)
def test_what_is_unclear_is_asked(text, asked):
    assert any(each.blocks and asked in each.text for each in read(text)[1])


def test_a_missing_facing_offers_the_legal_ones():
    orders, (question,) = read("Over to D11, and turn.")
    assert orders == []
    assert [answer["facing"] for answer in question.answers] == [3, 4, 5]


def test_an_illegal_move_comes_with_its_rule_and_the_nearest_legal_ones():
    orders, (question,) = read("D12 facing 4")
    assert orders == ["P2 fly D12 facing 4"]
    assert question.rule == "A7"
    assert order_dispatch.format_order(question.answers[0], STATE) == "P2 fly D11 facing 4"


@pytest.mark.parametrize(
    "text",
    [
        '"Two, this is Lead. Stay on my wing." Thanks, everyone!',
        "Last turn I dropped two bombs on the tanks and rolled 19.",
        "Буду на даче до 12 числа, так что не ждите.",
    ],
)
def test_chatter_gives_nothing(text):
    assert read(text, owes_orders=False) == ([], [])


FLIGHT, SHOT = "P1 fly J17 facing 2", "P1 attack M2 with ir roll 9"
BY_STEPS = ["P1 fly J19 facing 3 via H18"]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        (
            "Иду в J17, направление 2. Пускаю ракету по М2.\nКубики:\nПуск протии 16: 9",
            [FLIGHT, SHOT],
        ),
        ("Fly to J17 facing 2. Target M2.", [FLIGHT, "P1 attack M2 with ir"]),
        ("J17, facing hex K17", [FLIGHT]),
        ("Forward 3, turn right, forward 2.", BY_STEPS),
        ("Вперёд 3, направо, вперёд 2.", BY_STEPS),
        ("F3 R1 F2", BY_STEPS),
        (
            "Instead of moving I do a Herbst turn to get behind him.",
            ['P1 aerobatics "Herbst turn" aim "to get behind him"'],
        ),
        ("Вместо движения выполняю мёртвую петлю.", ['P1 aerobatics "мёртвую петлю"']),
        (
            "Вместо движения делаю хук, чтобы зайти в хвост. Бросок 4.",
            ['P1 aerobatics хук aim "чтобы зайти в хвост" roll 4'],
        ),
        ("RTB.", ["P1 withdraw"]),
        (
            "Start Speed: 5\nStart Facing: 4\nEnd Hex: D11\nEnd Speed: 4\nEnd Facing: 3",
            BOMBING[:1],
        ),
        (
            "D11 facing 3 speed 4. Two bombs on the tanks.\n1d20 = 7 (bomb 1)\n1d20 = 15 (bomb 2)",
            BOMBING,
        ),
        ("I go to [s]D9[/s] D11, facing 3. EDIT: sorry, D9 was a slip.", ["P2 fly D11 facing 3"]),
        ("J17 facing 2, ~~gun~~ missile at M2, roll 9", [FLIGHT, SHOT]),
        ("I20 facing 3. EDIT: make that J17, facing 2.", [FLIGHT]),
        ("J17 facing 2, missile at M4. Oops, I meant M2. Rolled 9.", [FLIGHT, SHOT]),
    ],
)
def test_what_people_write_is_read(text, orders):
    assert read(text, orders[0][:2]) == (orders, [])


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Actually, facing 3.", ["P1 fly J17 facing 3"]),
        ("Поправка: скорость 6.", [f"{FLIGHT} speed 6"]),
        ("Scratch the shot.", [f"not {SHOT}"]),
        ("Отмена пуска.", [f"not {SHOT}"]),
        ("Good luck, everyone!", []),
    ],
)
def test_the_next_post_corrects_the_orders(text, orders):
    assert read(text, "P1", earlier=[FLIGHT, SHOT]) == (orders, [])


def test_the_next_post_changes_the_target():
    earlier = ["P1 fly I20 facing 3", "P1 attack M2 with ir"]
    assert read("Sorry, I meant M4.", "P1", earlier=earlier) == (["P1 attack M4 with ir"], [])


def test_a_correction_that_names_no_order_is_a_question():
    orders, (question,) = read("Ignore my last post.", "P1", earlier=[FLIGHT, SHOT])
    assert (orders, question.blocks) == ([], True)


def test_a_condition_blocks_and_the_time_of_day_does_not():
    story = "В 5 утра нас подняли по тревоге. Иду в J17, направление 2."
    assert read(story, "P1") == ([FLIGHT], [])
    text = f"{story} Если увижу МиГ — пускаю по нему Питон."
    orders, questions = read(text, "P1")
    assert orders == [FLIGHT]
    assert any(each.blocks and "condition" in each.text for each in questions)
    assert all(start > len(story) for each in questions for start, _end in each.spans)


def test_an_unseen_unit_is_read_like_one_that_does_not_exist():
    def told(target):
        orders, questions = read(f"D11 facing 3, strafing the {target}, roll 4")
        return orders, [(each.text, each.answers) for each in questions]

    assert told("ZSU-57-2") == told("QRS-57-2")


def test_a_gm_can_add_a_language():
    polish = {"pl": {"pl.toml": '[air]\nfacing = "kurs*"\nspeed = "prędkoś*"\n'}}
    text = "Lecę do D11, prędkość 4, kursem 3."
    assert read(text, words={**WORDS, **polish}) == (BOMBING[:1], [])
    assert read(text)[1]


def test_a_broken_word_list_is_named():
    with pytest.raises(FileError, match=r"pl\.toml.*air\.facing"):
        read("D11", words={"pl": {"pl.toml": "[air]\nfacing = 3\n"}})


JUMBLE = """D11 D6 J17 M2 T3 P2 x2 f3 d20 ZZ999 0 1 3 4 14 99 two all to from by via facing speed
climb down up roll need against bomb bombs missile gun MiG evade cobra eject left straight not if
or edit на курс бросок ракету , . ? : - + = / ( ) " -> [quote] [/quote] ²"""
PIECES = [*JUMBLE.split(), "\n"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_jumble_is_read_and_points_into_the_post(pieces):
    text = " ".join(pieces)
    _orders, questions = read(text)
    assert all(0 <= a < b <= len(text) for each in questions for a, b in each.spans)


@pytest.mark.parametrize(
    "text",
    [
        "two (2): slowing to 4, to D11 facing 3. Two bombs on tanks (3). Rolls: 7, 15.",
        "two (2) is to fly to D11, facing 3, speed 4.\n"
        "two (2) is to attack Tanks (3) with 2 bombs, rolling 7, 15.",
    ],
)
def test_a_post_can_call_units_by_their_display_names(text):
    assert read(text) == (BOMBING, [])


def test_a_display_names_number_picks_one_of_two_like_targets_and_is_no_roll():
    assert read("J17 facing 2. Missile at MiG-21M (2).", "P1") == (
        ["P1 fly J17 facing 2", "P1 attack M2 with ir"],
        [],
    )
    orders, questions = read("J17 facing 2. Missile at MiG-21M (4).", "P1")
    assert "P1 attack M2 with ir" not in orders
    assert "MiG-21M (4)" in questions[0].text
