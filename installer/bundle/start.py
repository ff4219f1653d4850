"""The bundle's entry point."""

import sys
from importlib import import_module
from pathlib import Path

from hexwright.cli import main

match sys.argv[1:]:
    case ["--try-imports", names]:  # For smoke.py: a bundle has no other Python to ask.
        for name in Path(names).read_text(encoding="ascii").split():
            print(import_module(name).__name__)
    case _:
        sys.exit(main())
