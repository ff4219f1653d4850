"""The chunks of a PNG file, for writers that make one a few rows at a time."""

import struct

from isal import isal_zlib


def chunk(kind: bytes, data: bytes = b"") -> bytes:
    """Return a chunk: its length, its four-letter kind, its data and its checksum."""
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join((len(data).to_bytes(4), kind, data, checksum.to_bytes(4)))


def header(width: int, height: int, *, alpha: bool = False) -> bytes:
    """Return the signature and the first chunk of an 8-bit RGB or RGBA file."""
    fields = struct.pack(">IIBBBBB", width, height, 8, 6 if alpha else 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", fields)
