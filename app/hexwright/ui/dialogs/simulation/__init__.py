"""The dialog that tests a scenario with bots, and its charts."""
