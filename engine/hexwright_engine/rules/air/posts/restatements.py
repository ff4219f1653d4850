"""Accounts for the words that repeat an aircraft's orders, or that cannot change them."""

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import TERSE, Token, any_means, count_unknown
from hexwright_engine.rules.air.posts.attack_parser import AttackParser
from hexwright_engine.rules.air.posts.section import Section
from hexwright_engine.rules.air.posts.tagging import weight_of

_ORDINARY = ("left", "right", "particle")
"""Words so common in story that they are moot even in a rather short sentence."""


def use_restatements(
    section: Section, orders: dict[str, Order], attacks: AttackParser, denied: list[Token]
) -> None:
    """Mark as used each word that agrees with the orders, which are keyed by their verbs."""
    sentences = {token.sentence for token in denied}
    consume_tokens(t for t in section.meaning("correction") if t.sentence in sentences)
    for token in section.tokens:
        if not token.used and (
            _agrees(section, token, orders, attacks) or _is_moot(section, token, orders, attacks)
        ):
            consume_tokens([token])


def use_radio_calls(
    section: Section, spoken: list[Token], orders: dict[str, Order], attacks: AttackParser
) -> None:
    """Mark as used the words of radio calls, except for those that may change the orders."""
    if orders:
        consume_tokens(t for t in spoken if _is_idle_call(section, t, spoken, orders, attacks))


def _is_idle_call(
    section: Section,
    token: Token,
    spoken: list[Token],
    orders: dict[str, Order],
    attacks: AttackParser,
) -> bool:
    """Return whether a word of a radio call agrees with the orders, or cannot bear on them."""
    attack, flight = orders.get("attack"), orders.get("fly")
    if token.cell:
        return bool(attacks.targets_meant(token) or (flight and flight.cell("to") == token.cell))
    if token.number is not None or token.means("if", "correction", "cancel", "withdraw", "leave"):
        return False
    if token.means("weapon"):
        meant = attacks.weapons_meant(token)
        is_before = all(t.start > token.start for t in section.meaning("weapon") if t.in_order)
        is_settled = attack and (is_before or attack["weapon"] in meant)
        return bool(section.incoming or not meant or is_settled)
    if token.means("attack") and not token.means("loose"):
        return bool(attack or section.incoming)
    if token.means("throttle") or (token.means("speed") and token.means("up", "down")):
        return _gives_speed(section)
    if token.means("stunt", "aerobatics"):
        return "aerobatics" in orders
    if token.means("left", "right") and flight and flight["facing"] == section.plane.facing:
        return any(t.in_order for t in section.meaning("facing", "facing-value", "turn", "route"))
    return all(verb in orders for verb in ("eject", "disengage") if token.means(verb))


def _gives_speed(section: Section) -> bool:
    """Return whether an order takes its speed from the post."""
    return any(each.in_order for each in section.meaning("speed", "speed-value"))


def _is_moot(
    section: Section, token: Token, orders: dict[str, Order], attacks: AttackParser
) -> bool:
    """Return whether a word amid story is about a part of the orders that is already settled."""
    sentence = section.sentence(token)
    if token.number is not None or token.cell or token.keys_of("id") or not orders:
        return False
    is_missile = token.means("weapon") and not token.means("gun", "dogfight", "bomb", "rockets")
    if is_missile and orders.keys() & {"evade", "eject"}:
        is_aimed = attacks.weapons_meant(token) and any_means(sentence, "attack", "unit")
        if section.incoming and not is_aimed:
            return True  # It is the missile that is coming.
    if token.means("right") and token is sentence[0] and any_means(sentence[1:2], "pause"):
        return "fly" in orders  # "Right, here goes."
    rest = sentence[sentence.index(token) + 1 :]
    is_blank = [t.text for t in rest if not t.means("stop")] in ([":", "-"], [":", "—"], [":", "–"])
    if is_blank and token is sentence[0]:
        return True  # "Attack: —"
    if token.means("throttle") and not token.means("speed"):
        return _gives_speed(section) or "fly" not in orders
    if token.means("recover"):
        return not section.plane.stalled
    lead = sentence[: sentence.index(token)]
    is_passed = token.means("unit") and any_means(lead[-1:], "via", "from", "of")
    if is_passed and not any_means(sentence, "attack", "weapon", "correction", "if"):
        return True  # "Past the bridge"
    if token.means("unit", "weapon") and _is_superseded(section, token, orders):
        return True
    return _is_settled_by_hex(section, token) and bool(orders.keys() & {"fly", "aerobatics"})


def _is_settled_by_hex(section: Section, token: Token) -> bool:
    """Return whether story only tells of the path or the altitude, which the end hex settles.

    A move with another path or altitude would spend other points.
    """
    sentence = section.sentence(token)
    if section.is_terse(token, 1 if token.means(*_ORDINARY) else TERSE):
        return False
    if any_means(sentence, "correction", "cancel", "if"):
        return False
    if any(each.in_order for each in section.clause(token)):
        return False
    is_path = token.means("left", "right", "turn", "straight", "facing", "particle")
    is_changed = any_means((t for t in section.clause(token) if t is not token), "up", "down")
    is_free = section.attack_rules.options.climb_moves_forward
    is_altitude = token.means("altitude") and not (is_changed or is_free)
    return is_path or is_altitude


def _is_superseded(section: Section, token: Token, orders: dict[str, Order]) -> bool:
    """Return whether a unit or weapon is spared, or only talked of before the one attack."""
    clause = section.clause(token)
    if "attack" not in orders or any_means(clause, "attack", "if", "or", "num", "cell"):
        return False
    shot = [each for each in section.meaning("unit", "weapon") if each.in_order]
    if not any_means(shot, "weapon" if token.means("weapon") else "unit"):
        return any_means(clause, "spare") and token.means("weapon")  # The rules chose this part.
    ends = (each for each in section.meaning("stop", "but") if each.start > token.start)
    end = next((each.start for each in ends), None)
    is_before = end is not None and all(each.start > end for each in shot)
    is_talk = count_unknown(section.sentence(token)) > 0
    is_target = orders["attack"]["target"] in token.keys_of("id") | token.keys_of("type")
    return (any_means(clause, "spare") and not is_target) or (is_before and is_talk)


def _agrees(
    section: Section, token: Token, orders: dict[str, Order], attacks: AttackParser
) -> bool:
    """Return whether a word only says again what the orders hold."""
    plane, clause, attack = section.plane, section.clause(token), orders.get("attack")
    if token.number is not None:
        return _repeats_value(section, token, orders, attacks) or _is_idle_number(section, token)
    if plane.id in token.keys_of("id") | token.keys_of("type") or token.means("kind:any"):
        return True
    if token.means("own") and not any_means(clause, "attack", "weapon"):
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
        if attack and attack["target"] in meant and any_means(clause, "spare"):
            return False  # "Leave him alone" takes the attack back.
        is_threat = section.incoming and any_means(clause, "evade", "incoming")
        return bool(token.cell or is_threat or (attack and attack["target"] in meant))
    if token.means("attack") and attack:
        return True
    if token.means("roll"):
        return bool(orders)
    if token.means("evade"):
        is_flown = any(each.cell and each.in_order for each in section.sentence(token))
        return bool(section.incoming) or is_flown or not section.is_terse(token)  # It is no order.
    if token.means("correction"):
        is_settled = any(each.in_order for each in section.sentence(token))
        following = [each for each in section.tokens if each.sentence == token.sentence + 1]
        is_first = not any(each.in_order for each in section.tokens if each.start < token.start)
        return is_settled or (is_first and any(each.in_order for each in following))
    if flight := orders.get("fly"):
        return _agrees_with_flight(section, token, flight)
    return token.means("fly") and bool(orders.keys() - {"attack"})


def _repeats_value(
    section: Section, number: Token, orders: dict[str, Order], attacks: AttackParser
) -> bool:
    """Return whether a number is a value of the orders, beside the word for it: "speed +1 (6)"."""
    clause = [token for token in section.clause(number) if token.in_order]
    after, values = section.tokens[section.tokens.index(number) + 1 :][:1], []
    if flight := orders.get("fly"):
        topics = (topic for topic in ("speed", "altitude", "facing") if any_means(clause, topic))
        values += [flight.get(topic, getattr(section.plane, topic)) for topic in topics]
    if (attack := orders.get("attack")) and attack.get("roll"):
        if any_means(clause, "weapon"):
            values.append(attack.get("count", 1))
        if any_means(section.sentence(number), "dice") and (test := attacks.test(attack)):
            values.append(test.target_number)
    if flight and any_means(after, "hex", "afar"):  # "He is three hexes away."
        named = (t for t in section.sentence(number) if t.means("unit"))
        names = {name for token in named for name in attacks.targets_meant(token)}
        names |= {attack["target"]} if attack else set()
        cells = (section.view.units[name].at for name in names)
        values += [section.grid.distance(flight.cell("to"), cell) for cell in cells]
    return number.number in values


def _is_idle_number(section: Section, number: Token) -> bool:
    """Return whether a word for a number only captions a die, or has nothing left to give."""
    dice = [token for token in section.meaning("dice") if token.in_order]
    if number.means("ordinal"):  # "Second bomb: 15"
        shots = [token for token in dice if section.purposes.get(token, "shot") == "shot"]
        is_next = sum(token.start < number.start for token in shots) + 1 == number.number
        return is_next and any(token.clause == number.clause for token in shots)
    clause = section.clause(number)
    if number.means("spelled") and any_means(clause[clause.index(number) + 1 :][:1], "type"):
        return not any_means(section.sentence(number), "attack", "weapon", "roll")  # "Two MiGs"
    is_pronoun = number.number == 1 and count_unknown(clause) > 0  # "One for the fishes"
    words = clause if is_pronoun else section.sentence(number)
    is_idle = not any(weight_of(token) or token.means("correction") for token in words)
    return is_idle and number.means("spelled") and any_means(dice, "digits") and len(words) > 2


def _agrees_with_flight(section: Section, token: Token, flight: Order) -> bool:
    """Return whether a word of moving, turning or changing a value fits the flight."""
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
    if token.means("when"):  # "Once I get to K11" is this very move.
        rest = clause[clause.index(token) + 1 :]
        is_own = any_means(rest[:1], "self")
        return is_own and any(t.in_order and t.cell == flight.cell("to") for t in rest)
    if token.means("left", "right"):
        later = [t for t in section.sentence(token) if t.in_order and t.start > token.start]
        is_settled = any(t.cell for t in later) and any_means(later, "facing", "turn")
        if is_settled and not any_means(clause, "turn", "num", "sides"):
            return True  # "Keeping left, to I11, facing 2"
        if not sides:  # A move that swerves and turns back ends off the straight line.
            to, grid = flight.cell("to"), section.grid
            return to != grid.ahead(plane.at, plane.facing, grid.distance(plane.at, to))
        return sides in ((3, 4, 5) if token.means("left") else (1, 2, 3))
    return token.means("fly", "turn", "facing", "straight")
