"""Build Hexwright so that it needs no Python, and pack it for this system.

    python3 installer/build.py

It works in build/ and leaves the packages in dist/. docs/reference/installing.md has the rest.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import system
from bundle import linux, macos, notices, smoke, windows
from bundle.project import CHECKOUT, FROZEN, RECIPES, WORK, BuildError, run
from environment import BASE_PYTHON, CONSTRAINTS, Environment

SYSTEMS = {"linux": linux, "win32": windows, "darwin": macos}


def prepare() -> Path:
    """Make an environment with the pinned packages and no development tools. Return its Python."""
    venv = Environment(CHECKOUT, WORK / "venv")
    system.provide_ensurepip()
    run(BASE_PYTHON, "-I", "-m", "venv", "--clear", venv.folder)
    pip = (venv.python, "-I", "-m", "pip", "install", "--disable-pip-version-check", "--quiet")
    run(*pip, "--no-compile", "--constraint", CONSTRAINTS, ".[geo,bundle]", cwd=CHECKOUT)
    if sys.platform == "linux":
        system.provide_qt_libraries(venv.qt_folder, {"offscreen", "xcb", "wayland"})
    return venv.python


def build(out: Path) -> list[Path]:
    """Freeze, test and pack the program, and return the packages that it wrote in `out`."""
    if sys.platform not in SYSTEMS:
        raise BuildError(f"There is no recipe for {sys.platform}.")
    recipe = SYSTEMS[sys.platform]
    system.say("Installing the pinned packages")
    python = prepare()
    system.say("Fetching the notices that the wheels leave out")
    notices.fetch()
    system.say("Freezing")
    folders = ("--workpath", WORK / "pyinstaller", "--distpath", FROZEN)
    options = ("--noconfirm", "--clean", "--log-level", "WARN")
    run(python, "-I", "-m", "PyInstaller", *options, *folders, RECIPES / "hexwright.spec")
    system.say("Trying the bundle")
    smoke.check(recipe.COMMAND)
    system.say("Packing")
    out.mkdir(parents=True, exist_ok=True)
    packages: list[Path] = recipe.pack(out)
    return packages


def main() -> int:
    parser = argparse.ArgumentParser(description="Build Hexwright's packages for this system.")
    parser.add_argument("--out", type=Path, default=CHECKOUT / "dist", help="where they go")
    parser.add_argument("--try", dest="program", type=Path, help="only try this built program")
    arguments = parser.parse_args()
    try:
        if arguments.program:
            smoke.check(arguments.program.absolute())
        else:
            print(*build(arguments.out.resolve()), sep="\n")
    except (BuildError, system.SetupError, OSError, subprocess.TimeoutExpired) as error:
        system.say(str(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
