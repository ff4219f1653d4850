"""The bundle's first script."""

import sys

from hexwright.cli import main

sys.exit(main())
