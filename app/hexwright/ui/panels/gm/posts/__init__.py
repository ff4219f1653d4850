"""The Posts panel: paste what the players wrote, check it, and close the turn."""
