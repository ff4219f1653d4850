"""The command line."""

from hexwright.cli.entry_point import main

__all__ = ["main"]
