"""What the GM can do on the map in play."""
