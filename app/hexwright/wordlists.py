"""Loading of the word lists that posts are read with: those that ship, and the GM's own."""

from pathlib import Path

from hexwright_engine.files import data_folder
from hexwright_engine.files.word_lists import read_word_lists
from hexwright_engine.posts.parsing import WordLists


def user_folder() -> Path:
    """Return the folder of the GM's own word lists."""
    return data_folder.path() / "words"


def load_word_lists() -> WordLists:
    return read_word_lists(user_folder())
