"""Parses XML from other programs. No link in it is followed."""

import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, limits
from hexwright_engine.text import _


def parse(data: bytes, path: Path) -> Element:
    """Return the root element, with every namespace taken out of the tags and attributes.

    Expat itself refuses entities that multiply. Its namespaces are off, since files often use a
    prefix that they do not declare.
    """
    limits.check_file(len(data), limits.MAX_TEXT_BYTES)
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        kept = {_local(key): text for key, text in attributes.items() if key[:5] != "xmlns"}
        builder.start(_local(tag), kept)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(_local(tag))
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    feed(parser, data, path)
    return builder.close()


def feed(parser: expat.XMLParserType, data: bytes, path: Path) -> None:
    """Run a whole file through a parser, or raise a FileError that names the line."""
    try:
        parser.Parse(without_declaration(data, path), True)
    except expat.ExpatError as error:
        message = _("This is not valid XML, or it is cut off: {cause}.")
        cause = expat.ErrorString(error.code)
        raise FileError(message.format(cause=cause)).at(path, error.lineno) from None
    except (LookupError, ValueError):
        message = _("The text is not in UTF-8. Save it again, choosing the encoding UTF-8.")
        raise FileError(message).at(path, 1) from None


def without_declaration(data: bytes, path: Path) -> bytes:
    """Return XML as plain UTF-8, unless it declares an older encoding, which a parser knows."""
    if re.match(rb"<\?xml[^>]*encoding=.(?![uU][tT][fF])", data):
        return data
    # Blank lines before the declaration are an error to expat, and harmless.
    return re.sub(r"\A(\s*)<\?xml.*?\?>", r"\1", disk.decode_text(data, path)).encode()


def _local(name: str) -> str:
    return name.rpartition(":")[2]
