import pytest

from hexwright.wordlists import load_word_lists
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.formats import open_game
from hexwright_engine.posts.thread_reading import read_thread
from support import forum_pages as pages
from support.forum_pages import phpbb_text

ONE, TWO = "Over to J17, facing 2.", "Fly to D11, facing 3, speed 4."
BOTH = [("one", ["P1 fly J17 facing 2"], []), ("two", ["P2 fly D11 facing 3 speed 4"], [])]
BOMBS = "Holding speed, over to D11 facing 3, two bombs on the tanks. Rolls: 7, 15."
FORUMS = [(pages.phpbb_post, pages.phpbb_quote), (pages.xenforo_post, pages.xenforo_quote)]


@pytest.fixture
def read(examples):
    session = open_game(examples / "air-turn.toml")

    def read(text="", html="", viewer="gm"):
        return read_thread(session, viewer, text, html, load_word_lists())

    return read


def found(posts):
    return [(post.player, post.orders, post.questions) for post in posts]


@pytest.mark.parametrize(
    "date",
    [
        "05 Mar 2024, 19:02",
        "05 Mar 2024 19:02",
        "Mar 5th, '24, 19:02",
        "Tue Mar 05, 2024 7:02 pm",
        "March 5th, 2024, 7:02 pm",
        "Today, 19:02",
        "Yesterday, 7:02 pm",
        "less than a minute ago",
        "1 minute ago",
        "12 minutes ago",
        "менее минуты назад",
        "2024.03.05. 19:02",
        "2024. márc. 5., kedd 19:02",
    ],
)
def test_phpbbs_date_forms(read, date):
    assert found(read(phpbb_text(("one", ONE), ("two", TWO), date=date))) == BOTH


CHAT_HEADERS = {
    "discord-en": "{} — Yesterday at 7:02 PM\n",
    "discord-en-date": "{} — 3/5/24, 7:02\u202fPM\n",
    "discord-fi": "{} — tänään klo 19.02\n",
    "discord-fi-date": "{} — 5.3.2024 19.02\n",
    "discord-hu": "{} — tegnap 19:02-kor\n",
    "discord-hu-date": "{} — 2024. 03. 05. 19:02\n",
    "discord-ru": "{} — Сегодня, в 19:02\n",
    "discord-ru-date": "{} — 05.03.2024 19:02\n",
    "discord-tag": "{} [RPG],  — 7:02 PM\n",
    "discord-role": "{}Role icon, Pilots — 7:05 PM\n",
    "discord-tag-and-role": "{} [RPG], Значок роли, Пилоты — 19:05\n",
    "discord-starter": "{}\nOP\n — 7:05 PM\n",
    "telegram-en": "{}, [3/5/2024 7:02 PM]\n",
    "telegram-en-mac": "{}, [5 Mar 2024 at 19:02:11]:\n",
    "telegram-fi": "{}, [5.3.2024 19.02]\n",
    "telegram-hu": "{}, [2025. 03. 05. 19:02]\n",
    "telegram-hu-inline": "[2025. 03. 05. 19:02] {}: ",
    "telegram-ru": "[05.03.2024 19:02] {}: ",
    "whatsapp-en": "[3/5/24, 7:02:11\u202fPM] {}: ",
    "whatsapp-en-web": "[7:02 pm, 05/03/2024] {}: ",
    "whatsapp-en-android": "3/5/24, 7:02 PM - {}: ",
    "whatsapp-en-phone": "[3/5, 7:02 PM] {}: ",
    "whatsapp-fi": "\u200e[5.3.2024 klo 19.02.11] {}: ",
    "whatsapp-fi-web": "[19.02, 5.3.2024] {}: ",
    "whatsapp-fi-android": "5.3.2024 klo 19.02 - {}: ",
    "whatsapp-hu": "[2024. 03. 05. 19:02:11] {}: ",
    "whatsapp-hu-web": "[19:02, 2024. 03. 05.] {}: ",
    "whatsapp-hu-android": "2024. 03. 05. 19:02 - {}: ",
    "whatsapp-ru": "[05.03.2024, 19:02:11] {}: ",
    "whatsapp-ru-phone": "[05.03, 19:02] {}: ",
    "whatsapp-ru-android": "05.03.2024, 19:02 - {}: ",
}


@pytest.mark.parametrize("form", CHAT_HEADERS)
def test_a_chats_headers_part_the_players_from_the_gm(read, form):
    posts = [("one", ONE), ("GM", "The MiGs are at altitude 4 now."), ("two", TWO)]
    thread = read("\n".join(CHAT_HEADERS[form].format(name) + text for name, text in posts))
    assert found(thread) == [BOTH[0], (None, [], []), BOTH[1]]
    assert thread[1].author == "GM"


@pytest.mark.parametrize("gap", [" ", " ↑", ""])
def test_a_quoted_order_is_not_the_quoters(read, gap):
    quoting = f"one wrote:{gap}Tue Mar 05, 2024 7:00 pm\n{ONE}\n{TWO}"
    assert found(read(phpbb_text(("one", ONE), ("two", quoting)))) == BOTH


def test_a_quotation_with_no_heading_gives_no_order(read):
    _one, two = read(phpbb_text(("one", ONE), ("two", f"{ONE}\nGood luck with that.")))
    assert two.orders == []
    assert "Are they a quotation?" in two.questions[0]


def test_a_repeated_last_line_is_asked_about_and_not_read(read):
    motto = "\nHawk flight, speed 4"
    _hello, post = read(phpbb_text(("one", f"Hello.{motto}"), ("one", ONE + motto)))
    assert post.orders == ["P1 fly J17 facing 2"]
    assert "Are they a signature?" in post.questions[0]


@pytest.mark.parametrize("line", ["two • 5 Mar, 19:02", "Rook | 19:02 CET", "two » vor 3 Minuten"])
def test_a_line_like_a_header_is_a_question_and_holds_back_what_follows(read, line):
    [post] = read(f"one — 7:02 PM\n{ONE}\n{line}\nSpeed 4.")
    assert post.orders == ["P1 fly J17 facing 2"]
    assert "looks like a header" in post.questions[0]


def test_a_player_who_owes_orders_and_gives_none_is_a_question(read):
    assert found(read("two — 7:02 PM\nWhat a morning.")) == [
        ("two", [], ["No order was found in this post."])
    ]


@pytest.mark.parametrize(
    ("second", "orders", "superseded"),
    [
        ("Correction: facing 4.", ["P2 fly D11 facing 4"], "P2 fly D11 facing 3"),
        ("Scratch the bombs.", [], "P2 attack T3 with bomb count 2 roll 7 15"),
    ],
)
def test_the_next_post_corrects_or_cancels(read, second, orders, superseded):
    first, later = read(phpbb_text(("two", BOMBS), ("two", second)))
    assert (first.superseded, later.orders, later.questions) == ([superseded], orders, [])


def test_a_side_is_not_told_anothers_orders(read):
    assert [post.orders for post in read(phpbb_text(("one", ONE)), viewer="red")] == [[]]


@pytest.mark.parametrize(("post", "quote"), FORUMS)
@pytest.mark.parametrize("quoted", ["one", ""])
def test_html_marks_quotations_signatures_and_struck_out_words(read, post, quote, quoted):
    nested = quote(quoted, quote("GM", "The MiGs are at altitude 4.") + ONE)
    html = post("one", ONE, "Hawk flight, speed 4") + post(
        "Игрок 2", nested + "Fly to <s>D12</s> D11,<br>\nfacing 3, speed 4."
    )
    assert found(read("The plain text is not used.", html)) == BOTH


def test_a_selection_that_starts_within_a_post_has_no_author(read):
    html = f'<div class="postbody"><div class="content">{ONE}</div></div>'
    thread = read(html=html + pages.phpbb_post("two", TWO))
    assert found(thread) == [(None, [], ["Whose post is this?"]), BOTH[1]]


def test_a_smiley_gives_back_the_roll_that_it_swallowed(read):
    body = 'To D11 facing 3, a bomb on the tanks (rolled <img class="smilies" alt="8)">'
    [post] = read(html=pages.phpbb_post("two", body))
    assert post.orders[1].endswith("roll 8")


def test_discords_messages_in_a_row_are_one_post(read):
    messages = [("one", "Over to J17,"), ("", "facing 2."), ("two", TWO)]
    assert found(read(html="".join(pages.discord_message(*each) for each in messages))) == BOTH


def test_an_unknown_sites_html_is_cut_at_its_headers(read):
    html = f"<p>one — 7:02 PM<p>{ONE}<p>two — 7:03 PM<blockquote>Altitude 9.</blockquote>{TWO}"
    assert found(read("The plain text is not used.", html)) == BOTH


def test_html_nested_without_end_is_refused(read):
    with pytest.raises(HexwrightError, match="more than 200"):
        read(html=pages.phpbb_post("one", "<span>" * 1000 + ONE))


def test_what_stands_below_the_notice_of_an_edit_is_the_signature(read):
    notice = "Last edited by one on Tue Mar 05, 2024 7:04 pm, edited 1 time in total."
    assert found(read(phpbb_text(("one", f"{ONE}\n{notice}\nHawk flight, speed 4")))) == BOTH[:1]


def test_a_players_header_of_an_unknown_form_is_asked_about_in_the_gms_post_too(read):
    [post] = read(f"GM — 7:02 PM\nStill waiting for\none\ntwo • 5 Mar, 19:02\n{TWO}")
    [question] = post.questions
    assert question.startswith("“two • 5 Mar, 19:02”: This line looks like a header.")


def test_a_campaigns_next_post_takes_an_order_back(examples):
    session = open_game(examples / "campaign-armies.toml")
    texts = ["B4 recons C4.", "Actually scratch the recon, B4 moves to C4 instead"]
    thread = phpbb_text(*(("purple", text) for text in texts))
    first, later = read_thread(session, "gm", thread, "", load_word_lists())
    assert first.superseded == ["purple B4 recon C4"]
    assert (later.orders, later.questions) == (["purple B4 move C4"], [])
