"""What the build's steps share: the project's metadata, the folders, and running a tool."""

import subprocess
import tomllib
from pathlib import Path

RECIPES = Path(__file__).resolve().parent
CHECKOUT = RECIPES.parents[1]
WORK = CHECKOUT / "build"
FROZEN = WORK / "frozen"
ICONS = WORK / "icons"

_PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _PROJECT["version"]
SUMMARY: str = _PROJECT["description"]
AUTHOR: str = _PROJECT["authors"][0]["name"]
MEDIA_TYPE = "application/x-hexwright"


class BuildError(Exception):
    """An error that stops the build. The message says why."""


def run(*command: str | Path, cwd: Path | None = None, capture: bool = False) -> str:
    """Run a tool, and return its output if `capture`. Raise BuildError if it fails."""
    try:
        process = subprocess.run(
            command,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if capture else 2,
            encoding="utf-8",
        )
    except FileNotFoundError:
        raise BuildError(f"{command[0]} is missing. See docs/reference/installing.md.") from None
    if process.returncode:
        raise BuildError(f"{command[0]} failed. It gives the cause above.")
    return process.stdout or ""
