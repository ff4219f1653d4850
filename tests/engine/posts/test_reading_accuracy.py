"""Model-written posts. The reader was tuned to all but "fresh" and "hard".

The shares guard against regressions. If the reader is tuned to those two, docs/figures.md needs
new sets.
"""

from collections import Counter

import pytest

from support.paths import DATA
from support.post_scoring import judge, posts_in


@pytest.mark.parametrize(
    ("name", "share"),
    [
        ("fresh", 0.77),
        ("hard", 0.375),
        ("everyday", 0.95),
        ("ordinary", 0.85),
        ("story", 0.95),
        ("sloppy", 0.5),
    ],
)
def test_most_are_read_right_and_none_silently_wrong(name, share):
    folder = DATA / "posts" / name
    tally = Counter(judge(folder, post)[0] for post in posts_in(folder))
    assert tally["silently wrong"] == 0
    assert tally["right"] >= share * tally.total() > 0
