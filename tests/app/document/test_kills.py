"""A few of the kills that `support/kills.py` makes by the hundred."""

import json
import os
import subprocess
import sys

import pytest

from support.paths import TESTS


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the victims are forked")
def test_nothing_finished_is_lost_to_a_kill_in_any_job():
    words = [sys.executable, "-m", "support.kills", "9"]
    done = subprocess.run(words, cwd=TESTS, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    tally = json.loads(done.stdout)
    assert [tally[job] for job in ("battle", "serve", "hosting window")] == [1, 1, 1]
