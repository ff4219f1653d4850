"""Mosaics: pictures stored as tiles and their positions, and painted only when needed."""

MAGIC = b"Hexwright mosaic 1\n"
