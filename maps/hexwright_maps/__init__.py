"""The scenarios that ship with Hexwright."""

from pathlib import Path

FOLDER = Path(__file__).parent


def scenarios() -> list[Path]:
    """Return their files, in the order of the numbers that their names begin with."""
    return sorted(FOLDER.glob("*.toml"), key=lambda path: int(path.name.split("-")[0]))
