"""Reading the attack from a post: its weapon, target and count."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, active_combatants
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.orders import ordered_attack_position
from hexwright_engine.rules.air.posts.section import ParsedOrder, PostSection
from hexwright_engine.rules.air.posts.word_groups import is_weapon, names_a_unit
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.weapons import Weapon, weapon_name, weapons_of
from hexwright_engine.text import _

_AT_AIRCRAFT, _AT_GROUND = ("air-missile", "dogfight"), ("bomb", "ground-missile")
_NARRATIVE_WEIGHT, _LIKELY_WEIGHT, _PLAIN_WEIGHT = 0, 2, 3
"""The weights of a sentence as the order to attack."""


def attack_test(section: PostSection, move: Order | None, attack: Order) -> Test | None:
    """Return an attack's test, or None if the attack is illegal after that move."""
    if move and move.get("facing", 1) > len(section.grid.directions):
        return None  # The move is unchecked, and its facing is invalid.
    turn_state, name = TurnState.of(section.view), section.plane.id
    turn_state = replace(turn_state, moves={**turn_state.moves, name: move}) if move else turn_state
    target = next(
        combatant
        for combatant in active_combatants(section.view)
        if combatant.id == attack["target"]
    )
    weapons = (
        each for each in weapons_of(section.view, section.plane) if each.name == attack["weapon"]
    )
    with suppress(IllegalOrder, StopIteration):
        combatant, all_round = ordered_attack_position(section.view, turn_state, name)
        test = section.attack_rules.assess_attack(
            combatant, next(weapons), target, all_round=all_round
        )
        return test if isinstance(test, Test) else None
    return None


def read_attack(section: PostSection, move: Order | None) -> ParsedOrder | None:
    """Return the section's attack, or None if it has none or a question was asked about it."""
    if section.attack_rules.turn_state.dogfight_of(section.plane.id) and (
        said := section.tokens_meaning("disengage")
    ):
        return ParsedOrder(make_order("disengage", unit=section.plane.id), said)
    return _AttackParser(section, move).read()


class _AttackParser:
    """Reads the attack from one section of a post."""

    def __init__(self, section: PostSection, move: Order | None) -> None:
        self._section, self._move, plane = section, move, section.plane
        self._enemies = {f.id: f for f in active_combatants(section.view) if f.enemy != plane.enemy}
        self._weapons = {weapon.name: weapon for weapon in weapons_of(section.view, plane)}

    def read(self) -> ParsedOrder | None:
        section = self._section
        if not (words := self._attack_words()):
            return None
        weapon_words = [token for token in words if is_weapon(token)]
        weapons = self._weapons_named(weapon_words, words[0])
        targets = self._matching_all(self._targets_named(words), self._enemies)
        said = [t for t in words if t in weapon_words or self._is_target(t) or t.means("attack")]
        said += [each.token for each in section.numbers_about("unit") if each.token.used]
        attacks = [
            make_order("attack", unit=section.plane.id, target=target, weapon=weapon)
            for target in targets
            for weapon in weapons
        ]
        attacks = [attack for attack in attacks if self._suits(attack)] or attacks
        legal = [attack for attack in attacks if attack_test(section, self._move, attack)]
        if len(attacks) > 1 and len(legal) == 1 and self._may_guess(weapon_words, words[0]):
            attacks = legal
            message = _("Taken as {weapon} at {target}, the only legal attack that fits the words.")
            facts = {"weapon": weapon_name(legal[0]["weapon"]), "target": legal[0]["target"]}
            section.reading.add_note(message.format(**facts), said)
        if len(attacks) != 1:
            section.attack_unclear = True
            which = (
                _("Which target is meant?") if len(targets) != 1 else _("Which weapon is meant?")
            )
            section.ask(which, said, legal)
            return None
        return self._with_count(attacks[0], words, said)

    def _weapons_named(self, weapon_words: list[Token], first: Token) -> list[str]:
        mentions = [self._weapons_meant(token) for token in weapon_words]
        weapons = self._matching_all(mentions, self._weapons)
        if not weapons and self._section.is_rolled_for(first, "shot"):  # "No missiles left: guns!"
            weapons = [name for name in self._weapons if any(name in each for each in mentions)]
        stores = {name for token in weapon_words for name in token.keys_of("store")}
        if not weapons and len(stores) == 1 and stores.isdisjoint(self._weapons):
            return list(stores)  # It does not carry that one, as the rules will say.
        return weapons

    def _may_guess(self, weapon_words: list[Token], first: Token) -> bool:
        """Return whether the aircraft's position is known, and an attack is plainly meant."""
        section = self._section
        position_known = not section.move_unclear and (
            self._move is not None or section.is_terse(first)
        )
        return position_known and (bool(weapon_words) or section.is_rolled_for(first, "shot"))

    def _attack_words(self) -> list[Token]:
        """Return the tokens of the sentences that order an attack. Narrative orders none."""
        section = self._section
        sentences = [_without_evasion(each) for each in group_tokens(section.tokens, "sentence")]
        ranked = [(self._weight(each), each) for each in sentences if each]
        best = max((weight for weight, _attack_words in ranked), default=0)
        if best < _LIKELY_WEIGHT:
            return []
        chosen = [
            token
            for weight, words in ranked
            if weight >= min(best, _PLAIN_WEIGHT)
            for token in words
        ]
        for has in (is_weapon, self._is_target):
            if not any(map(has, chosen)):  # "Target: M2. Weapon: R-60."
                near = (w for _weight, w in ranked if abs(w[0].sentence - chosen[0].sentence) <= 2)
                bare = (w for w in near if not any(t.is_unknown or t.means("not") for t in w))
                chosen += [token for words in bare if any(map(has, words)) for token in words]
        return list(dict.fromkeys(chosen))

    def _weight(self, words: list[Token]) -> int:
        """Return how strongly a sentence reads as the order to attack."""
        section = self._section
        verb, armed = any_means(words, "attack"), any(map(is_weapon, words))
        aimed = any(map(self._is_target, words))
        pointed = any(a.means("at") and self._is_target(b) for a, b in pairwise(words))
        rolled = section.is_rolled_for(words[0], "shot")
        signs = verb + armed + aimed
        if signs > 1 and (rolled or section.is_among_orders(words[0])):
            return signs + 1
        borne_out = rolled and (armed or pointed or (verb and section.is_terse(words[0])))
        complete = verb and armed and aimed
        return (
            _LIKELY_WEIGHT
            if complete or borne_out or (pointed and self._may_name_unknown_weapon(words))
            else _NARRATIVE_WEIGHT
        )

    def _may_name_unknown_weapon(self, words: list[Token]) -> bool:
        """Return whether the words are like "something at the MiG", with an unlisted weapon."""
        first = group_tokens(words, "clause")[0]
        return self._move is not None and len(first) <= 4 and any(map(self._is_target, first))

    def _is_target(self, token: Token) -> bool:
        return names_a_unit(token) and bool(self._targets_meant(token))

    def _matching_all(self, mentions: list[set[str]], everything: Iterable[str]) -> list[str]:
        """Return the names that fit every mention."""
        return [name for name in everything if all(name in each for each in mentions)]

    def _weapons_meant(self, token: Token) -> set[str]:
        def fits(weapon: Weapon) -> bool:
            if guidance := token.tag_values("guidance"):
                return weapon.guidance in guidance
            missile = token.means("missile") and weapon.type in ("air-missile", "ground-missile")
            return missile or token.means(weapon.type)

        by_kind = {name for name, weapon in self._weapons.items() if fits(weapon)}
        return by_kind | (token.keys_of("store") & set(self._weapons))

    def _targets_meant(self, token: Token) -> set[str]:
        exact = token.keys_of("id") if not token.tag_values("name") else set()
        if ids := exact or token.keys_of("type"):
            return ids & set(self._enemies)
        kinds, units = token.tag_values("kind"), self._section.view.units
        return {name for name in self._enemies if "any" in kinds or units[name].kind in kinds}

    def _targets_named(self, words: list[Token]) -> list[set[str]]:
        mentions = [self._targets_meant(token) for token in words if self._is_target(token)]
        for number in self._section.numbers_about("unit"):
            if number.token not in words or self._is_own(number.token):
                continue
            digits = re.compile(rf"(?<![0-9])0*{number.value}$")
            if numbered := {name for name in self._enemies if digits.search(name)}:
                number.token.used = True
                mentions.append(numbered)
            else:
                self._section.numbers.remove(number)  # It is a roll, or else it is asked about.
        for token in words:
            there = {
                name for name, combatant in self._enemies.items() if combatant.at == token.cell
            }
            if there and not token.used:
                token.used = True
                mentions.append(there)
        return mentions

    def _is_own(self, number: Token) -> bool:
        tokens = self._section.tokens
        before = tokens[: tokens.index(number)]
        owner = next((token for token in reversed(before[-3:]) if names_a_unit(token)), None)
        return owner is not None and not self._is_target(owner) and not number.means("ordinal")

    def _suits(self, attack: Order) -> bool:
        weapon: Weapon | None = self._weapons.get(attack["weapon"])
        target: Aircraft | GroundUnit = self._enemies[attack["target"]]
        unfit = _AT_GROUND if isinstance(target, Aircraft) else _AT_AIRCRAFT
        return weapon is None or weapon.type not in unfit

    def _with_count(
        self, attack: Order, words: list[Token], said: list[Token]
    ) -> ParsedOrder | None:
        section, weapon = self._section, self._weapons.get(attack["weapon"])
        counts = {
            each.token: each.value for each in section.numbers_about("count") if each.token in words
        }
        bombs = weapon is not None and weapon.type == "bomb"
        left = (weapon.left if weapon else 0) or 1
        if bombs and not counts:
            counts = {token: left for token in words if token.means("all")}
        if counts:
            chosen = section.choose_mention(list(counts), counts.get)
            count = counts[chosen] if chosen else 0
        elif (
            bombs
            and (rolls := len(section.numbers_about("roll"))) > 1
            and not section.tokens_meaning("evade", "test")
        ):
            count = rolls
        else:
            count = 0 if bombs and left > 1 and any_means(words, "several") else 1
        if not count:
            section.attack_unclear = True
            answers = (attack.with_args(count=count) for count in range(1, left + 1))
            section.ask(_("How many are dropped?"), [*said, *counts], answers)
            return None
        return ParsedOrder(attack.with_args(count=count if count != 1 else None), [*said, *counts])


def _without_evasion(sentence: list[Token]) -> list[Token]:
    """Drop the clauses about evasion, whose missile and launcher are not the pilot's attack."""
    return [
        token
        for clause in group_tokens(sentence, "clause")
        if not any_means(clause, "evade", "incoming")
        for token in clause
    ]
