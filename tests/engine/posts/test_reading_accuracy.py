"""Model-written posts. The reader was never tuned to `ordinary`: keep it so, or write new ones."""

from collections import Counter

import pytest

from support.paths import DATA
from support.post_scoring import judge, posts_in


@pytest.mark.parametrize(("name", "share"), [("ordinary", 0.85), ("sloppy", 0.7)])
def test_most_are_read_right_and_none_silently_wrong(name, share):
    folder = DATA / "posts" / name
    tally = Counter(judge(folder, post)[0] for post in posts_in(folder))
    assert tally["silently wrong"] == 0
    assert tally["right"] >= share * tally.total() > 0
