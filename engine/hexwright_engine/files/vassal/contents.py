"""What there is to choose from in a module, with pictures to choose by."""

from pathlib import Path
from typing import NamedTuple

from hexwright_engine.files import images
from hexwright_engine.files.images import VipsImage
from hexwright_engine.files.vassal import archive, boards, module


class Contents(NamedTuple):
    """A module's name, its boards with the main one first, and its set-ups."""

    name: str
    boards: dict[str, boards.BoardOption]
    setups: list[str]
    """Those that have a saved game, which is not read until it is chosen."""


def read(path: Path) -> Contents:
    """Return a module's contents, or raise FileError."""
    with archive.opened(path) as files:
        found = module.read(files)
    setups = [name for name, file in found.setups.items() if file]
    return Contents(found.name, boards.options(found), setups)


def board_picture(path: Path, option: boards.BoardOption, side: int) -> VipsImage:
    """Return a board's picture, in four bands and within a square, or raise FileError."""
    with archive.opened(path) as files, images.reporting_damage():
        joined = boards.joined_image(boards.place(files, option))
        return joined.thumbnail_image(side).bandjoin(255).copy_memory()
