"""The scenarios that ship with Hexwright."""

from pathlib import Path

FOLDER = Path(__file__).parent


def scenarios() -> list[Path]:
    return sorted(FOLDER.glob("*.toml"))
