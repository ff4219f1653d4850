"""Parses one post's text into orders and questions, whether or not the orders are legal."""

from collections.abc import Mapping
from functools import lru_cache

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.state import State
from hexwright_engine.posts.markup import author_text
from hexwright_engine.posts.name_matching import NameIndex
from hexwright_engine.posts.reader import HasPostReader, ParsedPost, Poster, PostReader
from hexwright_engine.posts.tokenizer import tokenize
from hexwright_engine.posts.vocabulary import Vocabulary
from hexwright_engine.ruleset import registry
from hexwright_engine.text import _

WordLists = Mapping[str, Mapping[str, str]]
"""The texts of each language's word list files, by language and file name."""


def reader_of(state: State) -> PostReader:
    """Return the rule set's post reader. Raise IllegalOrder if it has none."""
    rules = registry.rules_of(state)
    if not isinstance(rules, HasPostReader):
        raise IllegalOrder(_("Posts cannot be read for these rules."))
    return rules.post_reader()


def parse_post(view: State, poster: Poster, text: str, word_lists: WordLists) -> ParsedPost:
    """Parse a post against the view of the poster's side. Spans are positions in `text`."""
    reader = reader_of(view)
    languages = [_vocabulary(tuple(files.items()), view.rules) for files in word_lists.values()]
    names = NameIndex(reader.names(view))
    return reader.read(
        view, poster, tokenize(author_text(text), languages, names, view.board.grid.labels)
    )


class ParseCache:
    """A cache of one poster's posts, as parsed against one view."""

    def __init__(self, view: State, poster: Poster, word_lists: WordLists) -> None:
        self.inputs = view, poster, word_lists
        self._parsed: dict[tuple[int, str], ParsedPost] = {}

    def parse(self, number: int, text: str) -> ParsedPost:
        """Return a post parsed. Two posts never share a result, as orders go by identity."""
        if (number, text) not in self._parsed:
            view, poster, word_lists = self.inputs
            self._parsed[number, text] = parse_post(view, poster, text, word_lists)
        return self._parsed[number, text]


@lru_cache(maxsize=16)
def _vocabulary(files: tuple[tuple[str, str], ...], rules: str) -> Vocabulary:
    return Vocabulary.parse(dict(files), rules)
