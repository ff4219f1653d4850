"""The `.hexw` game file, its validation, and the working copy."""
