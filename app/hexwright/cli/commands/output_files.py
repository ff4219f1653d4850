"""Saves a command's game to its output file, and reports a file that has been written."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from hexwright.cli.commands.common import (
    CommandOutput,
    print_warning,
)
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats, input_files
from hexwright_engine.model.state import GM
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


def file_written(path: Path, remarks: Sequence[str] = (), **facts: object) -> CommandOutput:
    """Return the output of a command that has written a file, with any remarks on it."""
    data = {"file": str(path), **facts}
    if remarks:
        data["remarks"] = list(remarks)
    return CommandOutput(data, [*remarks, _("Wrote {file}.").format(file=path)])


def save_game(session: Session, arguments: Namespace) -> None:
    """Save the game to the command's output, with any warning on standard error."""
    if warning := arguments.game_files.save(session, arguments.out).warning(arguments.out):
        print_warning(warning)


def save_for_viewer(session: Session, viewer: str, arguments: Namespace) -> list[str]:
    """Save the game as the viewer knows it, and return remarks on what the format left out.

    Raise FileError rather than overwrite a whole game with a part of it.
    """
    out = arguments.out
    is_over_file = input_files.is_same_file(out, arguments.file)
    if viewer != GM and is_over_file:
        message = _("Saving one side's view over the game would lose the rest. Name another file.")
        raise FileError(message).at(out)
    if arguments.battle and is_over_file and not session.battles:  # So it is not the campaign.
        message = _("Saving one battle over the campaign would lose the rest. Name another file.")
        raise FileError(message).at(out)
    known = session.as_known_to(viewer)
    save_game(known, arguments)
    return list(filter(None, [formats.describe_save_losses(known, out)]))
