"""The launcher's decisions, with fakes for pip, venv, ldd and the package managers."""

import ast
import importlib.util
import io
import os
import runpy
import shutil
import signal
import subprocess
import sys
import tomllib
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support.paths import CHECKOUT

INSTALLER = CHECKOUT / "installer"

# The launcher is a script with siblings, not a package.
with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(INSTALLER)
    import environment
    import run
    import system
    from environment import Environment

ICCCM = "libxcb-icccm.so.4"
APT_INSTALL = "apt-get install -y --no-install-recommends"


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Machine:
    """Stands in for every program that the launcher runs."""

    def __init__(self, venv):
        self.venv = venv
        self.programs = {"ldd", "apt-get", "sudo", "chromium"}
        self.root = True
        self.missing = {}  # Qt file name: the libraries that it lacks
        self.failing = set()  # a command with one of these words fails
        self.interrupted = set()  # and with one of these, meets Ctrl+C
        self.steps = []
        self.streams = []

    def which(self, program):
        return program if program in self.programs else None

    def run(self, command, **options):
        if command[0] == "ldd":
            return subprocess.CompletedProcess(command, 0, self.ldd(command[1:]))
        if "-c" in command:
            return subprocess.CompletedProcess(command, self.venv.python.read_text() != "sound")
        self.steps.append(" ".join(command))
        self.streams.append((options.get("stdin"), options["stdout"]))
        output = f"Output of step {len(self.steps)}\n"
        if self.interrupted.intersection(command):
            raise KeyboardInterrupt
        if self.failing.intersection(command):
            return subprocess.CompletedProcess(command, 1, output)
        if "venv" in command:
            self.venv.python.parent.mkdir()
            self.venv.python.write_text("sound")
        elif "pip" in command:
            self.pip()
        elif {"install", "-S"}.intersection(command):
            self.missing.clear()
        return subprocess.CompletedProcess(command, 0, output)

    def ldd(self, files):
        lines = ["\tlibc.so.6 => /lib/libc.so.6 (0x00007f1c)"]
        for file in files:
            lines += [f"\t{name} => not found" for name in self.missing.get(Path(file).name, [])]
        return "\n".join(lines).encode()

    def pip(self):
        plugins = [
            f"plugins/platforms/libq{name}.so" for name in ("offscreen", "xcb", "wayland-egl")
        ]
        for name in ["lib/libQt6Gui.so.6", *plugins]:
            file = self.venv.qt_folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        pth = self.venv.site_packages / "_editable_impl_hexwright.pth"
        pth.write_text(str(self.venv.checkout / "app"), encoding="utf-8")

    def prepare(self, *, dev=False):
        """Prepare the venv, and name the steps that it took: "venv", or what pip installed."""
        self.steps.clear()
        self.venv.prepare(dev=dev)
        words = " ".join(self.steps).split()
        return [word for word in words if word in {"venv", ".", ".[geo]", ".[dev,geo]"}]

    def provide(self, *platforms):
        self.pip()
        system.provide_qt_libraries(self.venv.qt_folder, platforms)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    checkout = tmp_path.resolve() / "Мои карты"
    (checkout / "installer").mkdir(parents=True)
    (checkout / "pyproject.toml").write_text("[project]")
    (checkout / "installer/constraints.txt").write_text("numpy==2.0")
    fake = Machine(Environment(checkout, checkout / ".venv"))
    monkeypatch.setattr(subprocess, "run", fake.run)
    monkeypatch.setattr(shutil, "which", fake.which)
    monkeypatch.setattr(system, "is_root", lambda: fake.root)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.delenv("HEXWRIGHT_VENV", raising=False)
    return fake


class TestEnvironment:
    def test_only_the_first_start_installs(self, machine):
        assert machine.prepare() == ["venv", ".[geo]"]
        assert machine.steps[-1].endswith("--constraint installer/constraints.txt")
        assert machine.prepare() == []

    def test_set_up_touches_neither_input_nor_output(self, machine, capsys):
        machine.prepare()
        assert set(machine.streams) == {(subprocess.DEVNULL, subprocess.PIPE)}
        assert capsys.readouterr().out == ""

    @pytest.mark.parametrize(("failing", "lines"), [(set(), 3), ({"--constraint"}, 4)])
    def test_a_set_up_that_succeeds_prints_only_its_progress(self, machine, capsys, failing, lines):
        machine.failing = failing
        machine.prepare()
        said = capsys.readouterr().err
        assert len(said.splitlines()) == lines
        assert "Output of" not in said

    @pytest.mark.parametrize(("failing", "step"), [("venv", 1), ("pip", 4)])
    def test_a_set_up_that_fails_shows_its_last_step(self, machine, capsys, failing, step):
        machine.failing = {failing}
        with pytest.raises(system.SetupError):
            machine.prepare()
        shown = [line for line in capsys.readouterr().err.splitlines() if "Output of" in line]
        assert shown == [f"Output of step {step}"]

    def test_dev_tools_are_added_once_and_kept(self, machine):
        machine.prepare()
        assert machine.prepare(dev=True) == [".[dev,geo]"]
        assert machine.prepare() == []
        (machine.venv.checkout / "pyproject.toml").write_text("changed")
        assert machine.prepare() == [".[dev,geo]"]
        assert machine.prepare(dev=True) == []

    @pytest.mark.parametrize("name", ["pyproject.toml", "installer/constraints.txt"])
    def test_new_requirements_update_in_place(self, machine, name):
        machine.prepare()
        (machine.venv.checkout / name).write_text("changed")
        assert machine.prepare() == [".[geo]"]

    @pytest.mark.parametrize("attribute", ["version", "base_prefix"])
    def test_another_interpreter_remakes(self, machine, monkeypatch, attribute):
        machine.prepare()
        monkeypatch.setattr(sys, attribute, "another")
        assert machine.prepare() == ["venv", ".[geo]"]

    def test_moved_checkout_remakes(self, machine):
        machine.prepare()
        moved = machine.venv.checkout.rename(machine.venv.checkout.with_name("moved"))
        machine.venv = Environment(moved, moved / ".venv")
        assert machine.prepare() == ["venv", ".[geo]"]

    @pytest.mark.parametrize(
        "damage",
        [
            pytest.param(lambda venv: venv.stamp_file.unlink(), id="no stamp"),
            pytest.param(lambda venv: venv.stamp_file.write_text('{"ori'), id="cut stamp"),
            pytest.param(lambda venv: venv.stamp_file.write_text("[]"), id="wrong stamp"),
            pytest.param(lambda venv: venv.python.unlink(), id="no python"),
            pytest.param(lambda venv: venv.python.write_text("broken"), id="broken python"),
            pytest.param(lambda venv: shutil.rmtree(venv.qt_folder.parent), id="lost package"),
        ],
    )
    def test_damage_remakes(self, machine, damage):
        machine.prepare()
        leftover = machine.venv.folder / "leftover"
        leftover.touch()
        damage(machine.venv)
        assert machine.prepare() == ["venv", ".[geo]"]
        assert not leftover.exists()

    def test_interrupted_update_remakes(self, machine):
        machine.prepare()
        machine.interrupted = {".[dev,geo]"}
        with pytest.raises(KeyboardInterrupt):
            machine.prepare(dev=True)
        assert machine.prepare() == ["venv", ".[geo]"]

    def test_update_that_fails_offline_keeps_the_working_install(self, machine):
        machine.prepare()
        machine.failing = {"pip"}
        with pytest.raises(system.SetupError, match="could not be installed"):
            machine.prepare(dev=True)
        assert machine.prepare() == []

    def test_pins_without_a_wheel_fall_back_to_ranges(self, machine, capsys):
        machine.failing = {"--constraint"}
        assert machine.prepare() == ["venv", ".[geo]", ".[geo]"]
        assert "ranges in pyproject.toml" in capsys.readouterr().err
        assert machine.prepare() == []

    def test_without_a_wheel_for_the_geo_extra_the_rest_is_installed(self, machine, capsys):
        machine.failing = {".[geo]"}
        assert machine.prepare() == ["venv", ".[geo]", ".[geo]", "."]
        assert "without the “geo” extra" in capsys.readouterr().err

    def test_variable_names_another_place(self, machine, monkeypatch, tmp_path):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("HEXWRIGHT_VENV", "other/place")
        machine.venv = Environment.for_checkout(machine.venv.checkout)
        machine.prepare()
        assert machine.venv.folder == tmp_path.resolve() / "other/place"
        assert not (machine.venv.checkout / ".venv").exists()
        machine.venv.stamp_file.unlink()
        assert machine.prepare() == ["venv", ".[geo]"]

    def test_someone_elses_folder_is_left_alone(self, machine, tmp_path):
        folder = tmp_path / "documents"
        folder.mkdir()
        (folder / "game.hexw").touch()
        machine.venv = replace(machine.venv, folder=folder)
        with pytest.raises(system.SetupError, match="new or empty folder"):
            machine.prepare()
        assert [file.name for file in folder.iterdir()] == ["game.hexw"]

    def test_windows_layout(self, machine):
        machine.venv = venv = replace(machine.venv, windows=True)
        machine.prepare()
        assert venv.python == venv.folder / "Scripts" / "python.exe"
        assert venv.site_packages == venv.folder / "Lib" / "site-packages"
        assert machine.steps[-1].startswith(str(venv.python))
        assert machine.prepare() == []

    def test_cyrillic_checkout_is_found_in_any_locale(self, machine, monkeypatch):
        machine.prepare()
        (pth,) = machine.venv.site_packages.glob("*.pth")
        monkeypatch.setattr(sys, "path", sys.path.copy())
        exec(pth.read_text(encoding="ascii"))
        assert sys.path[-1] == str(machine.venv.checkout / "app")

    def test_one_launcher_holds_the_lock_at_a_time(self, tmp_path):
        lock = tmp_path / "lock"
        with lock.open("ab") as rival:
            with environment.locked(lock):
                assert not environment.try_lock(rival.fileno())
            assert environment.try_lock(rival.fileno())

    def test_debian_gets_its_venv_package_first(self, machine, monkeypatch):
        monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
        assert machine.prepare() == ["venv", ".[geo]"]
        assert machine.steps[1] == f"{APT_INSTALL} python3.{sys.version_info.minor}-venv"

    def test_no_ensurepip_elsewhere_is_explained(self, machine, monkeypatch):
        monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
        machine.programs = {"dnf"}
        with pytest.raises(system.SetupError, match="lacks ensurepip"):
            machine.prepare()


class TestSystemLibraries:
    @pytest.fixture(autouse=True)
    def lack_a_window_library(self, machine):
        machine.missing = {"libqxcb.so": [ICCCM, ICCCM]}

    @pytest.mark.parametrize(
        ("program", "steps"),
        [
            ("apt-get", ["apt-get update", f"{APT_INSTALL} libxcb-icccm4"]),
            ("dnf", [f"dnf install -y {ICCCM}()(64bit)"]),
            ("pacman", ["pacman -S --needed --noconfirm xcb-util-wm"]),
            ("zypper", [f"zypper --non-interactive install {ICCCM}()(64bit)"]),
        ],
    )
    def test_each_package_manager(self, machine, program, steps):
        machine.programs = {"ldd", "sudo", program}
        machine.provide("xcb")
        assert machine.steps == steps

    @pytest.mark.parametrize(
        ("library", "debian", "arch"),
        [
            ("libEGL.so.1", "libegl1", "libglvnd"),
            ("libX11.so.6", "libx11-6", "libx11"),
            ("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
            ("libdbus-1.so.3", "libdbus-1-3", "dbus"),
            ("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
            ("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
            ("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
            ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
        ],
    )
    def test_package_names(self, library, debian, arch):
        assert (system.debian_package(library), system.arch_package(library)) == (debian, arch)

    def test_only_the_plug_ins_in_use_count(self, machine):
        machine.missing |= {"libQt6Gui.so.6": ["libEGL.so.1"], "libqwayland-egl.so": ["libw.so.0"]}
        machine.provide("offscreen", "wayland")
        assert machine.steps[-1] == f"{APT_INSTALL} libegl1 libw0"

    def test_nothing_missing_runs_nothing(self, machine, capsys):
        machine.provide("offscreen")
        assert (machine.steps, capsys.readouterr().err) == ([], "")

    def test_unattended_sudo_never_waits_for_a_password(self, machine, capsys):
        machine.root = False
        machine.provide("xcb")
        assert machine.steps == ["sudo -n apt-get update", f"sudo -n {APT_INSTALL} libxcb-icccm4"]
        assert "Go ahead?" not in capsys.readouterr().err

    @pytest.mark.parametrize("answer", ["\n", "y\n", " YES \n"])
    def test_a_terminal_is_asked(self, machine, monkeypatch, capsys, answer):
        machine.root = False
        monkeypatch.setattr(sys, "stdin", Terminal(answer))
        machine.provide("xcb")
        assert machine.steps[-1] == f"sudo {APT_INSTALL} libxcb-icccm4"
        out, err = capsys.readouterr()
        assert out == ""
        assert f"{machine.steps[-1]}\nGo ahead?" in err

    @pytest.mark.parametrize("answer", ["n\n", "what?\n", ""])
    def test_anything_but_yes_installs_nothing(self, machine, monkeypatch, answer):
        monkeypatch.setattr(sys, "stdin", Terminal(answer))
        with pytest.raises(system.SetupError, match=f"{APT_INSTALL} libxcb-icccm4"):
            machine.provide("xcb")
        assert machine.steps == []

    def test_failure_gives_a_command_fit_to_paste(self, machine):
        machine.root, machine.programs, machine.failing = False, {"ldd", "sudo", "dnf"}, {"sudo"}
        with pytest.raises(system.SetupError) as error:
            machine.provide("xcb")
        assert str(error.value).endswith(f"\n  sudo dnf install -y '{ICCCM}()(64bit)'")

    def test_without_sudo_nothing_is_tried(self, machine):
        machine.root, machine.programs = False, {"ldd", "apt-get"}
        with pytest.raises(system.SetupError, match="as root"):
            machine.provide("xcb")
        assert machine.steps == []

    def test_failed_refresh_does_not_stop_the_install(self, machine):
        machine.failing = {"update"}
        machine.provide("xcb")
        assert not machine.missing

    def test_unknown_package_manager_names_the_libraries(self, machine):
        machine.programs = {"ldd"}
        with pytest.raises(system.SetupError, match=ICCCM):
            machine.provide("xcb")


X11 = {"DISPLAY": ":0"}


@pytest.mark.parametrize(
    ("arguments", "environ", "platforms"),
    [
        ("", X11, "offscreen xcb"),
        ("game.hexw", X11, "offscreen xcb"),
        ("", X11 | {"WAYLAND_DISPLAY": "wayland-0"}, "offscreen wayland"),
        ("", {"WAYLAND_DISPLAY": "wayland-0", "QT_QPA_PLATFORM": "xcb;wayland"}, "offscreen xcb"),
        ("", X11 | {"QT_QPA_PLATFORM": "offscreen"}, "offscreen"),
        ("", {}, ""),
        ("game.hexw", {}, ""),
        ("export game.hexw turn.png", X11, "offscreen"),
        ("export game.hexw turn.png", {}, "offscreen"),
        ("export --help", X11, ""),
        ("--version", X11, ""),
        ("show game.hexw --json", X11, ""),
        ("some-later-command export", X11, ""),
        ("test -k export", {}, "offscreen xcb"),
    ],
)
def test_platforms_needed(arguments, environ, platforms):
    assert run.qt_platforms(arguments.split(), environ) == set(platforms.split())


class TestLaunch:
    @pytest.fixture
    def launched(self, machine, monkeypatch, tmp_path):
        """What the launcher handed over to, as (arguments of `python -m`, working directory)."""
        calls = []

        def exec_command(command):
            assert command[:3] == [str(machine.venv.python), "-P", "-m"]
            calls.append((command[3:], Path.cwd()))
            return 7

        monkeypatch.setattr(run, "exec_command", exec_command)
        monkeypatch.setattr(run, "CHECKOUT", machine.venv.checkout)
        monkeypatch.chdir(tmp_path)
        return calls

    @pytest.fixture
    def qt_cannot_load(self, machine):
        if sys.platform != "linux":
            pytest.skip("only Linux has system libraries to miss")
        machine.missing, machine.failing = {"libQt6Gui.so.6": ["libEGL.so.1"]}, {"apt-get"}

    def test_arguments_directory_and_status_pass_through(self, launched, tmp_path):
        assert run.main(["show", "моя игра.hexw", "--json"]) == 7
        assert launched == [(["hexwright", "show", "моя игра.hexw", "--json"], tmp_path)]

    def test_tests_run_in_the_checkout_with_dev_tools(self, machine, launched):
        run.main(["test", "-k", "grid"])
        assert launched == [(["pytest", "-k", "grid"], machine.venv.checkout)]
        assert ".[dev,geo]" in machine.steps[-1]

    @pytest.mark.parametrize("failing", [set(), {"chromium"}])
    def test_tests_install_chromium_and_run_even_if_that_fails(self, machine, launched, failing):
        machine.programs.remove("chromium")
        machine.failing = failing
        assert run.main(["test"]) == 7
        assert machine.steps[-1] == f"{APT_INSTALL} chromium"

    @pytest.mark.usefixtures("qt_cannot_load")
    @pytest.mark.parametrize(
        ("command", "status", "advised"),
        [("show", 7, False), ("export", 1, True), ("test", 7, True)],
    )
    def test_missing_libraries_stop_only_what_needs_them(
        self, launched, capsys, command, status, advised
    ):
        assert run.main([command]) == status
        assert ("libegl1" in capsys.readouterr().err) == advised

    def test_unusable_place_gets_a_plain_message(self, machine, launched, capsys):
        machine.venv.folder.touch()
        assert run.main([]) == 1
        assert "could not be set up" in capsys.readouterr().err


@pytest.mark.parametrize("status", [0, 1])
def test_a_real_step_is_heard_only_if_it_fails(capfd, status):
    program = f"import os; os.write(1, b'fetching '); os.write(2, b'cause \\x81'); exit({status})"
    assert system.run_step([sys.executable, "-c", program]) == (status == 0)
    out, err = capfd.readouterr()
    assert (out, err[:-2]) == ("", "fetching cause" if status else "")


def test_windows_waits_for_the_program_instead_of_exec(monkeypatch, capfd):
    program = "import sys; print(sys.argv[1]); sys.exit(3)"
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os, "execv")
        windows.setattr(signal, "signal", lambda number, handler: None)
        assert run.exec_command([sys.executable, "-c", program, 'two "words"']) == 3
    assert capfd.readouterr().out.strip() == 'two "words"'


def test_old_python_gets_a_plain_message(monkeypatch):
    ast.parse((INSTALLER / "run.py").read_bytes(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 13))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        runpy.run_path(str(INSTALLER / "run.py"))


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (INSTALLER / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split("==") for line in lines if line[:1].isalpha())
    pins = {canonicalize_name(name): version for name, version in pairs}
    for text in chain(project["dependencies"], *project["optional-dependencies"].values()):
        requirement = Requirement(text)
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin, f"pin {requirement.name} in installer/constraints.txt"
        assert pin in requirement.specifier
