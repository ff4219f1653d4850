"""The wheel does the main job by itself, away from the checkout."""

import json
import os
import site
import subprocess
import sys
import zipfile

import pytest

from hexwright_engine.files import images
from support.paths import CHECKOUT

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(CHECKOUT / "installer")
    from bundle import smoke

DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")

# As the installed `hexwright` script does it. The last line says whether Qt was loaded.
COMMAND = """
import sys
from importlib.metadata import entry_points

status = entry_points(group="console_scripts")["hexwright"].load()()
print("PySide6" in sys.modules)
sys.exit(status)
"""

WINDOW = """
import sys
import hexwright_maps
from PySide6.QtCore import QTimer
from hexwright.cli import main
from hexwright.ui.window.main_window import MainWindow

def report(window):
    window.grab()
    print(window.document.storage.is_open, len(window.document.view_state.view.units) > 0)
    window.close()

def show(window, show=MainWindow.show):
    show(window)
    window.document.view_state.opened.connect(lambda: QTimer.singleShot(0, lambda: report(window)))

MainWindow.show = show
sys.exit(main([str(hexwright_maps.scenarios()[0])]))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder that holds the unpacked wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, CHECKOUT]
    done = subprocess.run(build, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def environment(installed):
    variables = {key: value for key, value in os.environ.items() if key not in DISPLAYS}
    # With -S no .pth file is read: the dependencies are found, and the checkout is not.
    return variables | {"PYTHONPATH": os.pathsep.join([str(installed), *site.getsitepackages()])}


@pytest.fixture
def python(environment, tmp_path):
    def run(script, *words, **variables):
        return subprocess.run(
            [sys.executable, "-S", "-c", script, *map(str, words)],
            cwd=tmp_path,
            env=environment | variables,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


@pytest.fixture
def hexwright(python):
    def run(*words):
        done = python(COMMAND, *words, "--json")
        assert (done.returncode, done.stderr) == (0, "")
        answer, loaded_qt = done.stdout.splitlines()
        assert loaded_qt == str(words[0] == "export"), "only export may load Qt"
        return json.loads(answer)

    return run


@pytest.fixture
def run_command(hexwright):
    """Runs a command as the bundle's smoke test expects."""
    return lambda *words: json.dumps(hexwright(*(word for word in words if word != "--json")))


def test_the_wheel_holds_every_file_of_every_package(installed):
    def files(folder):
        paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(folder) for path in paths}

    packages = [path.parent for path in CHECKOUT.glob("*/hexwright*/__init__.py")]
    assert len(packages) >= 4
    for package in packages:
        assert files(installed / package.name) == files(package)


def test_the_main_job(hexwright, installed, examples, tmp_path):
    land = min((installed / "hexwright_maps").rglob("*.jpg"))
    assert hexwright("new", "new.hexw", "--image", land, "--columns", 20)["columns"] == 20
    (tmp_path / "orders").write_text("P2 fly D11 facing 3 speed 4\nP1 fly J17 facing 2\ndone blue")
    played = hexwright("play", examples / "air-turn.toml", "orders", "-o", "game.hexw")
    assert "J17" in " ".join(played["report"])
    for game in ("new", "game"):
        hexwright("export", f"{game}.hexw", f"{game}.webp", "--width", 800)
        assert images.decode((tmp_path / f"{game}.webp").read_bytes()).width == 800


@pytest.mark.parametrize("words", ["check", "show", "moves P1", "sight P1"])
def test_a_question_is_answered_without_qt(hexwright, examples, words):
    command, *more = words.split()
    assert hexwright(command, examples / "air-turn.toml", *more)


def test_the_window_opens_on_a_shipped_scenario(python):
    done = python(WINDOW, QT_QPA_PLATFORM="offscreen")
    assert (done.returncode, done.stdout.strip()) == (0, "True True"), done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_the_commands(python):
    done = python(COMMAND)
    assert (done.returncode, done.stdout.strip()) == (1, "False")
    assert "no display" in done.stderr
    for command in ("new", "check", "show", "moves", "sight", "play", "export"):
        assert command in done.stderr


def test_a_pdf_becomes_a_map(run_command, tmp_path):
    smoke.check_pdf(run_command, tmp_path)


def test_a_vassal_module_and_a_tiled_map_open(run_command, tmp_path):
    smoke.check_other_tools_files(run_command, tmp_path)


def test_pasted_html_is_read(run_command):
    smoke.check_pasted_html(run_command)


def test_a_wargame_is_played_and_served(run_command, environment, tmp_path):
    smoke.check_wargame(run_command, tmp_path)
    smoke.check_page([sys.executable, "-S", "-c", COMMAND], tmp_path / "wargame.hexw", environment)
