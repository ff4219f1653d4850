import os

import pytest
from hypothesis import settings

from hexwright import language
from support.paths import EXAMPLES, SAMPLES

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
pytest.register_assert_rewrite("support.games", "support.window")


@pytest.fixture(autouse=True, scope="session")
def application(qapp):
    """Create the QApplication first: an export would otherwise create one without widgets."""


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real settings and working copies."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HEXWRIGHT_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Whatever the machine speaks, and whatever the last test chose."""
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    language.set_language("en")
    language.set_report_language("")


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the folder of real sample files is absent; name it in HEXWRIGHT_SAMPLES")
    return SAMPLES
