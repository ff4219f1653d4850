"""The families of words that a pilot's post is read by."""

from hexwright_engine.game.posts.tokens import Token

WEAPONS = ("gun", "dogfight", "bomb", "rockets", "missile", "air-missile", "ground-missile")
TESTS = ("hit", "evade", "test", "recover", "eject", "aerobatics")
GAUGES = ("speed", "altitude", "facing")


def is_weapon(token: Token) -> bool:
    return token.means(*WEAPONS) or bool(token.named("store") or token.values("guidance"))


def is_figure(token: Token) -> bool:
    return bool(token.values("figure") or token.named("figure"))


def is_someone(token: Token) -> bool:
    return bool(token.named("type") or token.named("id") or token.values("kind"))


def ends_a_phrase(token: Token) -> bool:
    return token.means("stop", "pause", "and")


def sign_of(token: Token) -> int:
    """1 for a word that says up, −1 for down, and otherwise 0."""
    return token.means("up") - token.means("down")
