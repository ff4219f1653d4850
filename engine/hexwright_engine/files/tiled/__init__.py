"""Maps from the Tiled editor: `sources` reads the files into `model`, and `reader` makes a map."""
