"""Parses one post's text into orders and questions, whether or not the orders are legal."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.doubts import ask_about_doubts
from hexwright_engine.posts.layout import plain_layout
from hexwright_engine.posts.markup import author_text, blank_list_marks
from hexwright_engine.posts.missed_rolls import ask_about_missed_rolls
from hexwright_engine.posts.name_matching import NameIndex
from hexwright_engine.posts.reader import HasPostReader, ParsedPost, Poster, PostReader
from hexwright_engine.posts.tokenizer import TERSE, Token, Tokenizer, any_means, count_unknown
from hexwright_engine.posts.unused import ask_about_unused, use_headings
from hexwright_engine.posts.vocabulary import Vocabulary
from hexwright_engine.ruleset import registry
from hexwright_engine.text import _

_MAX_RESPELLINGS = 30
"""The most slips that are tried in one post, since each has the whole post read again."""
_LONG_WORD = 6

WordLists = Mapping[str, Mapping[str, str]]
"""The texts of each language's word list files, by language and file name."""


def reader_of(state: State) -> PostReader:
    """Return the rule set's post reader. Raise IllegalOrder if it has none."""
    rules = registry.rules_of(state)
    if not isinstance(rules, HasPostReader):
        raise IllegalOrder(_("Posts cannot be read for these rules."))
    return rules.post_reader()


def parse_post(
    view: State,
    poster: Poster,
    text: str,
    word_lists: WordLists,
    earlier: Sequence[Order] = (),
    owes_orders: bool = False,
) -> ParsedPost:
    """Parse a post against the view of the poster's side. Spans are positions in `text`.

    `earlier` holds the orders in force from the poster's earlier posts. If the poster
    `owes_orders`, finding none is a question.
    """
    reader = reader_of(view)
    languages = [_vocabulary(tuple(files.items()), view.rules) for files in word_lists.values()]
    names = NameIndex(reader.names(view))
    own_text = author_text(text)
    plain_text = plain_layout(blank_list_marks(own_text))
    tokenizer = Tokenizer(plain_text, languages, names, view.board.grid.labels)

    def read(tokens: list[Token]) -> ParsedPost:
        parsed = reader.read(view, poster, tokens, earlier)
        parsed.corrects = any(
            token.used and token.means("correction", "cancel") for token in tokens
        )
        ask_about_doubts(tokens, view.turn, parsed)
        use_headings(reader, tokens, view.turn)
        ask_about_unused(reader, tokens, parsed, has_earlier=bool(earlier))
        return parsed

    tokens = tokenizer.tokens()
    parsed = read(tokens)
    _ask_about_slips(parsed, tokens, tokenizer, read)
    ask_about_missed_rolls(own_text, tokens, parsed)
    parsed.possible_signature = _possible_signature(reader, text, tokens)
    if owes_orders and not (parsed.orders or parsed.cancels or parsed.blocked):
        parsed.ask(_("No order was found in this post."), (), dismissable=True)
    return parsed


def _possible_signature(reader: PostReader, text: str, tokens: list[Token]) -> int | None:
    """Return the last line that shapes an order, if it could stand below any post.

    Such a line has idle words, and no hex, unit or roll: "Hawk flight, speed 4".
    """
    starts = [token.start for token in tokens if token.in_order]
    start = text.rfind("\n", 0, max(starts, default=0)) + 1
    rest = [token for token in tokens if token.start >= start]
    if start <= min(starts, default=0) or not count_unknown(rest):
        return None
    shaping = [token for token in rest if token.in_order]
    if any_means(rest, "roll") or any(token.cell or token.means("unit") for token in shaping):
        return None
    return text.count("\n", 0, start) if any(map(reader.weight, shaping)) else None


def _ask_about_slips(
    parsed: ParsedPost,
    tokens: list[Token],
    tokenizer: Tokenizer,
    read: Callable[[list[Token]], ParsedPost],
) -> None:
    """Ask about each unknown word that would change the reading if it were a slip of the pen."""
    orders, was_blocked = [each.order for each in parsed.orders], parsed.blocked
    tried = 0
    for token, fresh in zip(tokens, tokenizer.tokens(), strict=True):
        # An unknown word may have become part of an order, as the name of a figure does.
        for respelling in tokenizer.respellings(
            fresh if token.in_order and not token.names else token
        ):
            tried += 1
            if tried > _MAX_RESPELLINGS:
                parsed.ask(_("This post is too long to check for slips."), (), dismissable=True)
                return
            respelt = tokenizer.tokens(respelling)
            meant = next(each for each in respelt if each.end > token.start)
            if meant.is_unknown:
                continue
            # Short words, and words amid story, are one slip from too many others to doubt all.
            story = count_unknown(each for each in tokens if each.sentence == token.sentence) - 1
            # With another first letter it is a rhyme, as "putting" is of "cutting".
            is_rhyme = (
                token.text[0] not in respelling.word[:2] and token.text[1:] == respelling.word[1:]
            )
            is_close = len(respelling.word) >= _LONG_WORD and token.text[0] in respelling.word[:2]
            is_aside = (is_rhyme or token.in_speech) and not any(
                each.in_order for each in tokens if each.sentence == token.sentence
            )
            is_doubt = not is_aside and (
                meant.means("if", "maybe", "cancel")
                or (is_close and story < TERSE and not meant.means("not"))
            )
            other = read(respelt)
            others = [each.order for each in other.orders]
            differs = others != orders or other.cancels != parsed.cancels
            if (is_doubt and not was_blocked) if other.blocked else differs:
                text = _("Is this a slip for “{word}”?").format(word=respelling.word)
                answers = [order for order in others if order not in orders]
                parsed.ask(text, [token], answers, dismissable=True)
                break


class ParseCache:
    """A cache of one poster's posts, as parsed against one view."""

    def __init__(self, view: State, poster: Poster, word_lists: WordLists) -> None:
        self.inputs = view, poster, word_lists
        self._parsed: dict[tuple[object, ...], ParsedPost] = {}

    def parse(
        self, number: int, text: str, earlier: Sequence[Order] = (), owes_orders: bool = False
    ) -> ParsedPost:
        """Return a post parsed. Two posts never share a result, as orders go by identity."""
        key = number, text, repr(list(earlier)), owes_orders
        if key not in self._parsed:
            view, poster, word_lists = self.inputs
            self._parsed[key] = parse_post(view, poster, text, word_lists, earlier, owes_orders)
        return self._parsed[key]


@lru_cache(maxsize=16)
def _vocabulary(files: tuple[tuple[str, str], ...], rules: str) -> Vocabulary:
    return Vocabulary.parse(dict(files), rules)
