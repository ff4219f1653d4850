"""Small parts that tools, panels and dialogs are built from."""
