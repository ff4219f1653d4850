"""The bundle's entry point."""

import sys

from hexwright.cli import main

sys.exit(main())
