"""The Scenario panel: all that a game needs before it can be played, a section for each part."""
