"""One file for each tool. A tool turns gestures into edits and orders."""
