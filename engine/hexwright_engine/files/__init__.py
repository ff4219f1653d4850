"""Reads and writes scenarios, games and images, and imports other programs' files."""
