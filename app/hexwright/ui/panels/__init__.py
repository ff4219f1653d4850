"""One file for each dock."""
