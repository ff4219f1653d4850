import pytest

from hexwright_engine.posts.headers import find_poster
from hexwright_engine.posts.markup import author_text
from hexwright_engine.posts.reader import Poster
from hexwright_engine.posts.thread_splitter import split_thread

POSTERS = [
    Poster("Lead", "blue", ("Ворон",), ("P1",)),
    Poster("Two", "blue", ("Kettu 7",), ("P2",)),
]
ONE, TWO = "Over to K9.\nFacing 4.", "Two bombs: 7, 15."

THREADS = {
    "phpbb": f"""User avatar\nLead\nAce\nPosts: 412\nJoined: Mon Mar 04, 2019 8:15 pm
Re: Turn 3\nQuote
Post by Lead » Tue Mar 05, 2024 7:02 pm\n\n{ONE}\nTop\nTwo\nPosts: 8\nRe: Turn 3
Postby Two » Tue Mar 05, 2024 9:40 pm\n\n{TWO}
Last edited by Two on Tue Mar 05, 2024 9:45 pm, edited 1 time in total.\nTop""",
    "phpbb-ru": f"""Ворон\nСообщения: 41\nЗарегистрирован: 04 мар 2019, 20:15\nRe: Ход 3
Сообщение Ворон » 05 мар 2024, 19:02\n{ONE}\nВернуться к началу
Сообщение Kettu 7 » Вт мар 05, 2024 9:40 pm\n{TWO}\nВернуться к началу""",
    "phpbb-fi": f"""Viesti Kirjoittaja Lead » 05.03.2024 19:02\n{ONE}\nYlös\nKettu 7\nViestit: 3
Viesti Kirjoittaja Kettu 7 » Ti Maalis 05, 2024 9:40 pm\n{TWO}\nYlös""",
    "xenforo": f"""Lead\nLead\nWell-known member\nJoined\nMar 3, 2019\nMessages\n412
Mar 5, 2024\n#21
{ONE}\nLike Reply\nReport\nTwo\nWing walker\nYesterday at 9:40 PM\n#22\n{TWO}\nReply""",
    "date-first": f"""Поделиться12024-03-05 19:02:11\nАвтор: Ворон\nУчастник\nСообщений: 41\n{ONE}
+1\nПоделиться22024-03-05 21:40:00\nАвтор: Two\n{TWO}""",
    "discord": f"Lead — Today at 7:02 PM\n{ONE}\nkettu 7 — 05/03/2024 21:40\n{TWO} (edited)",
    "discord-24h": f"Lead — 19:02\n{ONE}\nTwo — Вчера, в 21:40\n{TWO}",
    "discord-lines": f"Lead\n — \nToday at 7:02 PM\n{ONE}\nTwo\n — \nToday at 9:40 PM\n{TWO}",
    "telegram": f"Ворон, [05.03.2024 19:02]\n{ONE}\n\nTwo, [05.03.2024 21:40]\n{TWO}",
    "log": f"[19:02] Lead: {ONE}\n[21:40] Two: {TWO}",
    "labels": f"[b]Lead:[/b] {ONE}\n\n@Two (P2): {TWO}",
    "names": f"ВОРОН\r\n{ONE}\r\n\r\n**Two**\r\n{TWO}",
    "quotes": f'[quote="Lead, post: 5"]{ONE}[/quote]\n[QUOTE=Two post_id=6]\n{TWO}\n[/QUOTE]',
}


@pytest.mark.parametrize("form", THREADS)
def test_a_thread_is_cut_into_its_players_posts(form):
    letters = split_thread(THREADS[form], POSTERS)
    assert [each.text for each in letters] == [ONE, TWO]
    assert [find_poster(each.author, POSTERS) for each in letters] == POSTERS


@pytest.mark.parametrize(
    "post",
    [
        "I call my wingman.\nTwo: copy that!\nOver to K9.",
        "12 May 1987, 06:40\nOver the sea.\nMay 13, 1987\nOver to K9.",
        "Позывной «Ворон» 12:40 на связи.\nОтвет — 12:41",
        "[quote=Two]Two — Today at 9:40 PM\nhello[/quote]\nOver to K9.",
    ],
)
def test_a_story_is_not_cut_at_its_own_names_and_dates(post):
    assert split_thread(post, POSTERS) == [("", post)]


@pytest.mark.parametrize("header", ["{} — Today at 7:02 PM\n", "{} — 19:02\n", "[19:02] {}: "])
def test_a_stranger_has_a_post_of_their_own(header):
    letters = split_thread(f"{header.format('Lead')}{ONE}\n{header.format('Rook')}{TWO}", POSTERS)
    assert letters == [("Lead", ONE), ("Rook", TWO)]
    assert find_poster("Rook", POSTERS) is None


def test_an_alias_that_two_share_is_nobodys():
    assert find_poster("ace", [each._replace(aliases=("Ace",)) for each in POSTERS]) is None


@pytest.mark.parametrize(
    ("quoted", "earlier"),
    [
        (f"Lead wrote: ↑Tue Mar 05, 2024 7:02 pm\n{ONE}", [ONE]),
        (f"Ворон писал(а): ↑\n05 мар 2024, 19:02\n{ONE}\n", []),
        (f"Lead said:\n{ONE}\n\nAnd more.\nClick to expand...", []),
    ],
)
def test_a_quotation_in_plain_text_is_not_its_authors_word(quoted, earlier):
    [letter] = split_thread(f"Two — Today at 9:40 PM\n{quoted}\n{TWO}", POSTERS, earlier)
    assert author_text(letter.text).strip() == TWO
