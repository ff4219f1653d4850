"""Makes an ordinary picture of a map in another format, so a saved game needs no reader."""
