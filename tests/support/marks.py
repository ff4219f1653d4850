"""Marks for tests that not every system can run."""

import sys

import pytest

makes_symlinks = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
