"""Finds the word lists that posts are read with: those that ship, and the GM's own."""

from pathlib import Path

from hexwright import home
from hexwright_engine.files.wordlists import read_word_lists
from hexwright_engine.game.posts.understanding import WordLists


def user_folder() -> Path:
    return home.folder() / "words"


def load_word_lists() -> WordLists:
    return read_word_lists(user_folder())
