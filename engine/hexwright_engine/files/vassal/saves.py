"""Reads a saved game: its boards' layouts, and where each piece lies."""

import io
import zlib
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from hexwright_engine.errors import FileError
from hexwright_engine.files import limits
from hexwright_engine.files.vassal import module, traits
from hexwright_engine.files.vassal.archive import Archive
from hexwright_engine.files.vassal.sequences import integer, item, one_line, split
from hexwright_engine.text import _

_ESCAPE = "\x1b"
_MAX_BYTES = 2 * limits.MAX_TEXT_BYTES
_MAX_DEPTH = 200


class Stack(NamedTuple):
    """The pieces at one point of a map, from the bottom up. A damaged piece has no traits."""

    map: str
    point: tuple[int, int]
    pieces: list[list[traits.Trait]]
    is_deck: bool = False
    face_down: bool = False


class Save(NamedTuple):
    """A saved game."""

    layouts: dict[str, module.Layout]
    """The layout of each map, by its id."""
    stacks: list[Stack]


def module_name(archive: Archive) -> str:
    """Return the name of the module that a zip is or belongs to, or "" if it does not say."""
    data = archive.read("moduledata", limits.MEGABYTE)
    return one_line(module.parse_xml("moduledata", data).findtext("name")) if data else ""


def read(data: bytes) -> Save:
    """Read a saved game's file, or raise FileError."""
    layouts, pieces, holders = {}, {}, []
    is_save = False
    for command in _commands(_text(data)):
        if command.startswith("+/"):
            tokens = split(command, "/")
            definition, state = item(tokens, 2), item(tokens, 3)
            if definition == "stack" or definition.startswith("deck;"):
                holders.append((definition, state))
            else:
                pieces[item(tokens, 1)] = traits.parse(definition, state)
        elif command.partition("\t")[0].endswith("BoardPicker"):
            identifier, layouts[identifier] = module.parse_layout(command)
        is_save |= command == "begin_save"
    if not (is_save or layouts or pieces):
        raise FileError(_("This is not a game that VASSAL saved."))

    stacks = []
    for definition, state in holders:
        tokens, is_deck = split(state, ";"), definition != "stack"
        ids = [each for token in tokens[3 + is_deck :] for each in token.split(",")]
        if held := [pieces.pop(each) for each in ids if each in pieces]:
            face_down = is_deck and item(tokens, 3) == "true"
            stacks.append(Stack(tokens[0], _point(tokens), held, is_deck, face_down))
    for piece in pieces.values():
        tokens = split(piece[0].state, ";") if piece else [""]
        stacks.append(Stack(tokens[0], _point(tokens), [piece]))
    return Save(layouts, [stack for stack in stacks if stack.map != "null"])


def _point(state: list[str]) -> tuple[int, int]:
    return integer(item(state, 1)), integer(item(state, 2))


def _text(data: bytes) -> str:
    """Return a saved game's commands as text: unzipped, and with VASSAL's scrambling undone."""
    if data.startswith(b"PK"):
        with closing(Archive(io.BytesIO(data))) as archive:
            data = archive.read("savedGame", _MAX_BYTES) or b""
    limits.check_file(len(data), _MAX_BYTES)
    header = data[:5]
    if header not in (b"!VCSK", b"!VCSZ"):
        return data[:].decode(errors="replace")
    try:
        key = int(data[5:7], 16)
        plain = bytes.fromhex(data[7:].decode()).translate(bytes(key ^ b for b in range(256)))
        if header == b"!VCSZ":
            unpacker = zlib.decompressobj()
            plain = unpacker.decompress(plain, _MAX_BYTES + 1)
            limits.check_file(len(plain), _MAX_BYTES)
            if not unpacker.eof:
                raise ValueError
    except (ValueError, zlib.error):
        raise FileError(_("The file is cut off or damaged.")) from None
    return plain.decode(errors="replace")


def _commands(text: str) -> Iterator[str]:
    """Yield the commands in order. VASSAL nests them in lists that are split by Escape."""
    if text.startswith("begin_save") and "end_save" not in text:
        raise FileError(_("The file is cut off or damaged."))
    waiting = [(text, 0)]
    while waiting:
        command, depth = waiting.pop()
        if _ESCAPE not in command:
            yield command
        elif depth < _MAX_DEPTH:
            waiting += [(each, depth + 1) for each in split(command, _ESCAPE)[::-1]]
        else:
            raise FileError(_("Its elements are nested too deeply."))
