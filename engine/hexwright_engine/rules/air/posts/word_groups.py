"""The groups of word meanings that the post parsers test for."""

from hexwright_engine.posts.tokenizer import Token

WEAPONS = ("gun", "dogfight", "bomb", "rockets", "missile", "air-missile", "ground-missile")
TESTS = ("hit", "evade", "test", "recover", "eject", "aerobatics")
FLIGHT_VALUES = ("speed", "altitude", "facing")


def is_weapon(token: Token) -> bool:
    return token.means(*WEAPONS) or bool(token.keys_of("store") or token.tag_values("guidance"))


def is_figure(token: Token) -> bool:
    return bool(token.tag_values("figure") or token.keys_of("figure"))


def names_a_unit(token: Token) -> bool:
    """Return whether a token is a unit's id, type or kind."""
    return bool(token.keys_of("type") or token.keys_of("id") or token.tag_values("kind"))


def is_phrase_end(token: Token) -> bool:
    return token.means("stop", "pause", "and")


def sign_of(token: Token) -> int:
    """Return 1 for a word that means up, −1 for down, and otherwise 0."""
    return token.means("up") - token.means("down")
