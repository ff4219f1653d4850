"""Fighting a campaign's battles in the window."""
