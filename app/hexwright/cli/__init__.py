"""The command line: its entry point, and the commands that need no window."""

from hexwright.cli.entry_point import main

__all__ = ["main"]
