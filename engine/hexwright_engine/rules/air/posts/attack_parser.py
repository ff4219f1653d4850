"""Reads the attack from a post: its weapon, target and count."""

import re
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import TERSE, Token, any_means, count_unknown, group_tokens
from hexwright_engine.rules.air.combatants import Aircraft, active_combatants
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.orders import ordered_attack_position
from hexwright_engine.rules.air.posts.section import Mention, OrderDraft, Section, Unclear
from hexwright_engine.rules.air.weapons import weapons_of
from hexwright_engine.text import _

_AT_AIRCRAFT, _AT_GROUND = ("air-missile", "dogfight"), ("bomb", "ground-missile")
_NUMBERED_UNIT = (
    "type dash|number? n=num !weapon|times",
    "n=ordinal >type",
    "at|to n=ordinal",
    "<weapon n=whom",
)
_COUNT = (
    "n=count-value",
    "n=num times|pieces|of* word? >weapon",
    "times n=num",
    "n=num times|pieces",
    "<attack n=num >at|to",
    "<bomb colon? n=num >at|to",
)


def _without_story(tokens: list[Token]) -> list[Token]:
    """Drop the long sentences if a short one gives a whole attack. Their words stay unused."""
    sentences = group_tokens(tokens, "sentence")
    short = [each for each in sentences if count_unknown(each) <= TERSE]
    if any(any_means(each, "weapon") and any_means(each, "unit") for each in short):
        return [t for each in sentences if each in short or any_means(each, "num") for t in each]
    return tokens


def _without_reason(sentence: list[Token]) -> list[Token]:
    """Drop what only leads up to a whole attack: "M4 is too far, so Sparrow at M5"."""
    lead = list(takewhile(lambda token: not token.means("but"), sentence))
    parts = (lead, sentence[len(lead) :])
    first, second = (any_means(each, "weapon") and any_means(each, "unit") for each in parts)
    return parts[1] if second and not (first or any_means(lead, "attack", "num")) else sentence


class AttackParser:
    """Reads the attack from one section of a post."""

    def __init__(self, section: Section, move: Order | None) -> None:
        self._section, self._move, plane = section, move, section.plane
        everyone = active_combatants(section.view)
        self._enemies = {each.id: each for each in everyone if each.enemy != plane.enemy}
        self._weapons = {weapon.name: weapon for weapon in weapons_of(section.view, plane)}

    def test(self, attack: Order) -> Test | None:
        """Return an attack's test, or None if the attack is illegal after the move."""
        section, move = self._section, self._move
        turn_state, name = section.attack_rules.turn_state, section.plane.id
        weapon, target = self._weapons.get(attack["weapon"]), self._enemies.get(attack["target"])
        if not (weapon and target) or (move and not 1 <= move.get("facing", 1) <= 6):
            return None
        if move:
            turn_state = replace(turn_state, moves={**turn_state.moves, name: move})
        with suppress(IllegalOrder):
            plane, all_round = ordered_attack_position(section.view, turn_state, name)
            test = section.attack_rules.assess_attack(plane, weapon, target, all_round=all_round)
            return test if isinstance(test, Test) else None
        return None

    def can_attack(self) -> bool:
        """Return whether any attack is legal after the move."""
        return any(
            self.test(make_order("attack", unit=self._section.plane.id, target=name, weapon=weapon))
            for name in self._enemies
            for weapon in self._weapons
        )

    def weapons_meant(self, token: Token) -> frozenset[str]:
        """Return the aircraft's weapons that a word could mean."""
        guidance = token.tag_values("guidance")
        return frozenset(token.keys_of("store") & set(self._weapons)) or frozenset(
            name
            for name, weapon in self._weapons.items()
            if (
                weapon.guidance in guidance
                if guidance
                else token.means(weapon.type, weapon.type.partition("-")[2])
            )
        )

    def targets_meant(self, token: Token) -> frozenset[str]:
        """Return the known enemies that a word could mean."""
        if token.cell:
            return frozenset(name for name, each in self._enemies.items() if each.at == token.cell)
        # "F-5" is any of that type, even if one of them is F5.
        is_type = token.tag_values("name") or ("-" in token.text and token.keys_of("type"))
        exact = set() if is_type else token.keys_of("id")
        if ids := exact or token.keys_of("type"):
            return frozenset(ids & set(self._enemies))
        kinds, units = token.tag_values("kind"), self._section.view.units
        return frozenset(n for n in self._enemies if "any" in kinds or units[n].kind in kinds)

    def read(self) -> OrderDraft | None:
        """Return the attack, if there is one. Raise Unclear if it cannot be told."""
        section, unit = self._section, self._section.plane.id
        if section.attack_rules.turn_state.dogfight_of(unit) and (
            said := section.meaning("disengage")
        ):
            return OrderDraft(make_order("disengage", unit=unit), said)
        if not (words := self._attack_words()):
            return None
        weapons = [Mention(self.weapons_meant(t), [t]) for t in words if t.means("weapon")]
        targets = self._target_mentions(words)
        said = [word for mention in (*weapons, *targets) for word in mention.words]
        said += [token for token in words if token.means("attack")]
        base = section.amended("attack")
        attacks = [
            make_order("attack", unit=unit, target=target, weapon=weapon)
            for target in self._fitting(targets, [base["target"]] if base else list(self._enemies))
            for weapon in self._fitting(weapons, [base["weapon"]] if base else list(self._weapons))
        ]
        attacks = [attack for attack in attacks if self._suits(attack)] or attacks
        legal = [attack for attack in attacks if self.test(attack)]
        # The rules may settle what the post leaves out, unless an unknown word could have said it.
        story = count_unknown(t for t in words if t.clause in {each.clause for each in said})
        if len(attacks) > 1 and len(legal) == 1 and ((weapons and targets) or not story):
            attacks = legal
        if len(attacks) != 1 or (story and not weapons and not base):
            is_one = len({attack["target"] for attack in attacks}) == 1
            is_one = is_one or not self._fitting(weapons, list(self._weapons))
            question = _("Which weapon is meant?") if is_one else _("Which target is meant?")
            raise Unclear(question, said, legal)
        attack = attacks[0]
        if base and base["weapon"] == attack["weapon"]:
            attack = base.with_args(target=attack["target"])
        attack = self._with_count(attack, words, said)
        if not self._is_meant(said, story, is_aimed=bool(targets)):
            raise Unclear(_("Is this an order for this turn?"), said, [attack])
        return OrderDraft(attack, said)

    def _attack_words(self) -> list[Token]:
        """Return the unused tokens of the sentences that may order an attack."""
        section = self._section
        free = [
            token
            for clause in group_tokens(section.tokens, "clause")
            if not any_means(clause, "evade", "incoming", "spare")
            for token in clause
            if not token.means("aim") and (not token.used or token.means("dice"))
        ]
        chosen, labels = [], []
        for sentence in group_tokens(free, "sentence"):
            verb, armed = any_means(sentence, "attack"), any_means(sentence, "weapon")
            aimed = any(self.targets_meant(token) for token in sentence if token.means("unit"))
            aimed = aimed or any_means(sentence, "whom") or bool(self._antecedents(sentence))
            is_bare = count_unknown(sentence) <= any_means(sentence, "correction")
            cues = [token for token in sentence if token.means("attack", "weapon", "unit")]
            if len(cues) == 1 and count_unknown(sentence) > TERSE and not armed:
                continue  # "The target is a long way off."
            if verb + armed + aimed > 1 or (armed and any_means(sentence, "dice")):
                chosen += _without_reason(sentence)
            elif is_bare and (armed or aimed):  # "Target: M2. Weapon: R-60."
                labels += sentence
        chosen = _without_story(chosen)
        is_whole = any_means(labels, "weapon") and any_means(labels, "unit")
        if chosen or is_whole or (section.amended("attack") and not section.meaning("cancel")):
            return sorted([*chosen, *labels], key=lambda token: token.start)
        return []

    def _is_meant(self, said: list[Token], story: int, *, is_aimed: bool) -> bool:
        """Return whether the words order the attack, and do not just tell of one."""
        section, said = self._section, sorted(said, key=lambda token: token.start)
        if any(token.start > said[0].start for token in section.meaning("dice")):
            return True
        if is_aimed and self._is_own_act(said):
            return True
        lead = [token for token in section.clause(said[0]) if token.start < said[0].start]
        is_marked = len(lead) == 1 and lead[0].means("at", "to") and section.is_terse(said[0], 0)
        is_subject = said[0].means("unit") and not said[0].means("attack") and not is_marked
        has_verb = any(token.means("attack") and not token.means("loose") for token in said)
        is_told = not any_means(said, "attack") and any_means(section.clause(said[0]), "is")
        is_plain = section.is_plain(said[0]) and not is_told  # "An AIM-9 at M4 is wasted."
        limit = TERSE if is_aimed and (has_verb or is_plain) else 0
        is_label = not any_means(section.sentence(said[0]), "attack", "weapon")
        return story <= limit and (not is_subject or is_label)

    def _is_own_act(self, said: list[Token]) -> bool:
        """Return whether a clause amid story opens with the writer using the weapon: "I fire"."""
        for weapon in (token for token in said if token.means("weapon")):
            clause = self._section.clause(weapon)
            lead = list(takewhile(lambda token: token not in said, clause))
            rest = clause[len(lead) :]
            verbs = [token for token in rest[:3] if token.means("attack")]
            is_target = any_means(verbs, "receives")  # "M4 gets a Sidewinder."
            if not verbs or (rest[0].means("unit") and rest[0] not in verbs and not is_target):
                continue
            is_own = all(
                t.means("self", "manner", "now", "story", "perform", "article") or t.in_order
                for t in lead
            )
            is_loose = all(verb.means("loose") for verb in verbs)
            if is_own and count_unknown(rest) <= TERSE * (1 if is_loose else 2):
                return True
        return False

    def _target_mentions(self, words: list[Token]) -> list[Mention[frozenset[str]]]:
        named = [t for t in words if t.means("unit", "cell") and self.targets_meant(t)]
        if not all(token.means("own") for token in named):  # "The jet flies on and fires at…"
            armed = {token.clause for token in words if token.means("attack", "weapon")}
            armed -= {token.clause for token in self._section.meaning("fly")}
            named = [t for t in named if not t.means("own") or t.clause in armed]
        if all(token.means("kind:any") for token in named):
            named += self._antecedents(words)
        mentions = [Mention(self.targets_meant(token), [token]) for token in named]
        for match in self._section.find(*_NUMBERED_UNIT):
            (number,) = match.named("n")
            digits = re.compile(rf"(?<![0-9])0*{number.number}$")
            if number in words and (names := frozenset(filter(digits.search, self._enemies))):
                mentions.append(Mention(names, match.use()))
        return mentions

    def _antecedents(self, words: list[Token]) -> list[Token]:
        """Return the enemies that the post names before "at him" or "at them"."""
        found = (match.tokens[-1] for match in self._section.find("at|to it|kind:any"))
        end = next((pronoun.start for pronoun in found if pronoun in words), 0)
        before = [token for token in self._section.tokens if token.start < end]
        if any_means(before, "spare", "theirs", "foe"):
            return []  # "M4 can wait", "his wingman"
        units = (t for t in before if t.means("unit") and not t.means("own", "kind:any"))
        return [token for token in units if self.targets_meant(token)]

    def _fitting(self, mentions: list[Mention[frozenset[str]]], default: list[str]) -> list[str]:
        """Return the names that fit every mention, or `default` if there is no mention."""
        standing = [each.value for each in self._section.after_correction(mentions)]
        return sorted(frozenset.intersection(*standing)) if standing else default

    def _suits(self, attack: Order) -> bool:
        """Return whether the weapon is of a type that can be used against the target."""
        weapon, target = self._weapons.get(attack["weapon"]), self._enemies.get(attack["target"])
        unfit = _AT_GROUND if isinstance(target, Aircraft) else _AT_AIRCRAFT
        return weapon is None or weapon.type not in unfit

    def _with_count(self, attack: Order, words: list[Token], said: list[Token]) -> Order:
        """Return the attack with its number of bombs, and add the tokens that give it to `said`."""
        section, weapon = self._section, self._weapons.get(attack["weapon"])
        left = (weapon.left if weapon else 0) or 1
        counts = [
            Mention(match.named("n")[0].number or 0, match.use())
            for match in section.find(*_COUNT)
            if match.named("n")[0] in words
        ]
        is_bomb = weapon is not None and weapon.type == "bomb"
        if is_bomb and not counts:
            counts = [
                Mention(left, m.use())
                for m in section.find("all of? >weapon")
                if m.tokens[0] in words
            ]
        said += [word for count in counts for word in count.words]
        consume_tokens(said)
        question = _("How many are dropped?")
        count = section.choose(counts, question)
        if count is None and is_bomb and left > 1:
            dice = [t for t in section.meaning("dice") if section.purposes.get(t, "shot") == "shot"]
            is_single = any_means(said, "single") or any(section.find("article >weapon"))
            if len(dice) > 1 or (dice and not any_means(said, "several")):
                count = len(dice)
            elif not is_single and not (count := attack.get("count")):
                answers = [attack.with_args(count=number) for number in range(1, left + 1)]
                raise Unclear(question, said, answers)
        return attack if count is None else attack.with_args(count=count if count != 1 else None)
