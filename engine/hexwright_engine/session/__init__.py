"""A game in progress: its history, its seats and their clients, and its reports."""
