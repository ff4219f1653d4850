"""Unit libraries, icons and translations."""
