"""Accounts for the words that only repeat what an aircraft's orders already say."""

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.posts.attack_parser import AttackParser
from hexwright_engine.rules.air.posts.section import Section


def use_restatements(section: Section, orders: dict[str, Order], attacks: AttackParser) -> None:
    """Mark as used each word that agrees with the orders, which are keyed by their verbs."""
    for token in section.tokens:
        if not token.used and _agrees(section, token, orders, attacks):
            consume_tokens([token])


def _agrees(
    section: Section, token: Token, orders: dict[str, Order], attacks: AttackParser
) -> bool:
    plane, clause, attack = section.plane, section.clause(token), orders.get("attack")
    if token.number is not None:
        return False
    if plane.id in token.keys_of("id") | token.keys_of("type") or token.means("kind:any"):
        return True
    if token.means("weapon"):
        if attack and attack["weapon"] in attacks.weapons_meant(token):
            return True
        is_theirs = section.incoming and any_means(section.sentence(token), "evade", "incoming")
        return bool(is_theirs) or any_means(clause, "spare")
    if token.means("unit") or token.cell:
        meant = attacks.targets_meant(token)
        if token.cell and not any(
            meant & attacks.targets_meant(t) for t in clause if t.means("unit")
        ):
            return False
        is_threat = section.incoming and any_means(clause, "evade", "incoming")
        return bool(token.cell or is_threat or (attack and attack["target"] in meant))
    if token.means("attack") and attack:
        return True
    if token.means("roll"):
        return bool(orders) and not any(t.means("num") and not t.used for t in clause)
    if token.means("evade"):
        return bool(section.incoming)  # It evades whether or not it is ordered to.
    if token.means("correction"):
        return any(each.in_order or each.means("denied") for each in section.sentence(token))
    if flight := orders.get("fly"):
        return _agrees_with_flight(section, token, flight)
    return token.means("fly") and bool(orders.keys() - {"attack"})


def _agrees_with_flight(section: Section, token: Token, flight: Order) -> bool:
    plane, clause = section.plane, section.clause(token)
    changes = {
        "speed": flight.get("speed", plane.speed) - plane.speed,
        "altitude": flight.get("altitude", plane.altitude) - plane.altitude,
    }
    for topic, change in changes.items():
        if token.means(topic, f"usual-{topic}") and not token.means("facing"):
            words = [token] if token.means("up", "down") else [t for t in clause if not t.used]
            sign = any_means(words, "up") - any_means(words, "down")
            if sign or any_means(words, "change", "least", "most"):
                return sign * change > 0 or (token.means("particle") and len(clause) > 3)
            is_kept = any_means(section.sentence(token), "keep")
            return not change if any_means(clause, "keep") else bool(change) or is_kept
    sides = (flight["facing"] - plane.facing) % 6
    if token.means("left", "right"):
        return sides in ((3, 4, 5) if token.means("left") else (1, 2, 3))
    return token.means("fly", "turn", "facing", "straight")
