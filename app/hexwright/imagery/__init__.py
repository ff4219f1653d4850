"""Images as they are drawn, and images that Hexwright makes."""
