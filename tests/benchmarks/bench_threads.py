"""Pasting a thread of 1,000 posts into the window, as text and as HTML; and one of 100.

It is timed from the paste until the Posts panel is painted, for a phpBB thread of model-written
posts by two players and the GM. All are cut and stored, and each player's last ten are read.
Reading the others too, as `hexwright read` does, costs about 20 ms a post.

On a busy machine, `--processor` counts processor time.
"""

import os
import random
import sys
import tempfile
import tomllib
from functools import cache
from html import escape
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).parents[1]))

from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.files.formats import open_game
from hexwright_engine.posts.inbox import Inbox
from support.forum_pages import phpbb_post, phpbb_text
from support.paths import DATA, EXAMPLES
from support.timing import clock, print_verdict

SHORT, LONG, TARGET_S = 100, 1000, 3


def thread(count):
    """Model-written posts about air combat, each made unique, by two players and the GM."""
    written = [
        post["text"]
        for path in (
            DATA / "posts" / name / "posts.toml" for name in ("ordinary", "sloppy", "story")
        )
        for post in tomllib.loads(path.read_text("utf-8"))["posts"]
        if rules_of(path.parent / post["scenario"]) == "air"
    ]
    luck = random.Random(1)
    return [
        (("one", "two", "GM")[index % 3], f"{callsign(luck)}\n{luck.choice(written)}")
        for index in range(count)
    ]


@cache
def rules_of(path):
    return tomllib.loads(path.read_text("utf-8"))["rules"]


def callsign(luck):
    return "Callsign " + "".join(luck.choices("bcdfghjklmnpqrstvwxz", k=8)) + "."


def paste(window, posts, *, html):
    """Return the seconds from the paste until the panel is painted."""
    window.document.load(open_game(EXAMPLES / "air-turn.toml"), None)
    window.ensure_map_ui()
    data = QMimeData()
    data.setText(phpbb_text(*posts))
    if html:
        bodies = ((author, escape(text).replace("\n", "<br>")) for author, text in posts)
        data.setHtml("".join(phpbb_post(*post) for post in bodies))
    QApplication.clipboard().setMimeData(data)
    QApplication.processEvents()
    started = clock()
    window.menus.actions["paste-posts"].trigger()
    QApplication.processEvents()
    window.grab()
    seconds = clock() - started
    QApplication.clipboard().clear()
    assert len(Inbox(window.document.editor.session).posts) == len(posts)
    return seconds


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        _application, window = QApplication([]), MainWindow()
        window.resize(1366, 768)
        window.show()
        # The longest first, so that it pays for loading the reader.
        text, html = (paste(window, thread(LONG), html=html) for html in (False, True))
        short = paste(window, thread(SHORT), html=False)
    return print_verdict(
        "Pasting 1,000 posts: as text, as HTML",
        f"{text:.1f} s, {html:.1f} s",
        f"100 posts as text: {short:.1f} s",
        f"{TARGET_S} s",
        max(text, html) < TARGET_S,
    )


if __name__ == "__main__":
    sys.exit(not main())
