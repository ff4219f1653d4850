"""What is slow to import stays unloaded until it is needed."""

import os
import subprocess
import sys

import hexwright_maps
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset import registry

QUESTIONS = """
import sys
from hexwright.cli import main

for rules, file, unit in zip(*[iter(sys.argv[1:])] * 3):
    assert main(["show", file]) == 0
    assert main(["targets", file, unit]) == 0
    assert main(["moves", file, unit]) == (rules == "free")  # Those rules judge none.
assert "PySide6" not in sys.modules
"""
START = """
import sys
from PySide6.QtWidgets import QApplication
from hexwright.cli import main

QApplication.exec = lambda _application: 0
assert main([]) == 0
print(*sys.modules)
"""
NOT_FOR_THE_START_PAGE = {
    *("numpy", "pyvips", "shapely", "networkx"),
    *(
        "hexwright.ui.canvas.map_view",
        "hexwright.ui.tools.toolbox",
        "hexwright.ui.window.panel_dock",
    ),
    *("hexwright.export.picture", "hexwright_engine.rules.air"),
}


def python(*words, **environment):
    command, environment = [sys.executable, "-c", *words], {**os.environ, **environment}
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_questions_never_load_qt_under_any_rules():
    games = ((open_game(path).state, path) for path in hexwright_maps.scenarios())
    asked = {state.rules: (state.rules, path, next(iter(state.units))) for state, path in games}
    assert set(asked) == set(registry.rule_sets())
    python(QUESTIONS, *(word for words in asked.values() for word in words))


def test_the_start_page_comes_up_without_what_only_a_map_needs(tmp_path):
    loaded = set(python(START, QT_QPA_PLATFORM="offscreen", HEXWRIGHT_HOME=str(tmp_path)).split())
    assert "hexwright.ui.window.start_page" in loaded
    assert loaded & NOT_FOR_THE_START_PAGE == set()
