"""Model-written posts. The reader was tuned to all but "fresh", "wordy" and "hard".

The shares guard against regressions. If the reader is tuned to those, docs/figures.md needs
new sets. To keep the suite short, only every second or third post of a tuned set is read.
"""

from collections import Counter

import pytest

from support.paths import DATA
from support.post_scoring import judge, posts_in


@pytest.mark.parametrize(
    ("name", "step", "share"),
    [
        ("fresh", 1, 0.94),
        ("wordy", 1, 0.85),
        ("hard", 1, 0.4),
        ("everyday", 2, 0.95),
        ("ordinary", 2, 0.85),
        ("story", 2, 0.95),
        ("sloppy", 3, 0.5),
    ],
)
def test_most_are_read_right_and_none_silently_wrong(name, step, share):
    folder = DATA / "posts" / name
    tally = Counter(judge(folder, post)[0] for post in posts_in(folder)[::step])
    assert tally["silently wrong"] == 0
    assert tally["right"] >= share * tally.total() > 0


def test_a_post_with_too_many_possible_slips_is_asked_about():
    folder = DATA / "posts" / "fresh"
    post = next(each for each in posts_in(folder) if each["language"] == "ru")
    *_, questions = judge(folder, post | {"text": "Лечу четверг. " * 40 + post["text"]})
    assert any(each.blocks and "too long" in each.text for each in questions)
