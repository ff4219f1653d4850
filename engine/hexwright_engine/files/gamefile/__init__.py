"""The `.hexw` game file: reading, writing and validating it, and the working copy."""
