"""Hexwright's window and command line. The commands are public; these modules are private."""

__all__: list[str] = []
