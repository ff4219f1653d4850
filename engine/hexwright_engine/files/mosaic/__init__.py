"""A picture kept as its tiles and where they go, and painted only when it is looked at."""

MAGIC = b"Hexwright mosaic 1\n"
