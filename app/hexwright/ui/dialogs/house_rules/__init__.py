"""The House rules dialog, and its form of options."""
