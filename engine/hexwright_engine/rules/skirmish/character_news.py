"""What each character did, in the past tense and without the dice, for its entry in a report."""

from collections import defaultdict
from itertools import groupby

from hexwright_engine.model.events import Event
from hexwright_engine.model.phrases import with_names
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.abilities import OPPORTUNITY, OWN_SAVE, ability_name
from hexwright_engine.rules.skirmish.disclosure import is_disclosed
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _, join_sentences

_SENTENCES = {
    "stands": N_("Stood still."),
    "stunned": N_("Was stunned, and lost its activation."),
    "placed": N_("Was placed in {to}."),
    "scouts": N_("Scouted {to}: {done} of {needed}."),
    "plants": N_("Planted a charge in {to}: {done} of {needed}."),
}


def _counted(sentence: str, times: int) -> str:
    return sentence if times == 1 else f"{sentence.removesuffix('.')} (× {times})."


def door_name(view: State, event: Event) -> str:
    """Return the squares on the two sides of an event's door, as in "I8–J8"."""
    return "–".join(view.board.grid.name((column, row)) for column, row in event["squares"])


class CharacterNews:
    """Collects events, in their order, into sentences on whoever acted."""

    def __init__(self, view: State) -> None:
        self._view = view
        self.sentences: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        """Each character's sentences, by round."""
        self.defeated: set[str] = set()
        # Damage names only its victim, so it is credited to whoever last attacked or used a power.
        self._attacker: list[str] = []
        self._hit = ""
        """The target of the hit that the attacker's last sentence tells, until its damage comes."""
        self._rolls_again = False
        """Whether Force Alter has undone that hit."""

    def add(self, turn: int, event: Event) -> None:
        code, view = event.code.removeprefix("skirmish."), self._view
        if "unit" not in event.values or code == "built":
            return
        if code in ("hurt", "defeated"):
            self._add_damage(event, fatal=code == "defeated")
            return
        if code in ("saved", "unsaved"):
            if code == "saved" and event["ability"] == "evade":
                self._settle_hit(event["unit"], _("Hit {target}, who evaded it."))
            elif code == "saved" and event["ability"] == OWN_SAVE:
                self._settle_hit(event["unit"], _("Hit {target}, who avoided the damage."))
            return
        own, values = self.sentences[event["unit"]][turn], with_names(event.values, view, ("to",))
        if code == "attacks":
            self._add_attack(own, event)
        elif code == "uses":
            self._add_power(own, event["ability"])
        elif code == "moves":
            start = view.board.grid.name(event.cell("start"))
            own.append(_("Moved from {start} to {to}.").format(start=start, to=values["to"]))
        elif code == "draws-fire":
            target = unit_name(view, event["target"])
            own.append(_("Tried to draw the fire of {target}.").format(target=target))
        elif code == "door-opens":
            own.append(_("Opened the door at {cells}.").format(cells=door_name(view, event)))
        elif code in _SENTENCES:
            own.append(_(_SENTENCES[code]).format(**values))

    def paragraphs(self, name: str) -> dict[int, str]:
        """Return what a character did in each round. A repeated sentence is counted."""
        return {
            turn: join_sentences(*(_counted(text, len(list(run))) for text, run in groupby(own)))
            for turn, own in self.sentences.get(name, {}).items()
        }

    def covers_several_rounds(self) -> bool:
        return len({turn for rounds in self.sentences.values() for turn in rounds}) > 1

    def _add_attack(self, own: list[str], event: Event) -> None:
        target = unit_name(self._view, event["target"])
        if self._rolls_again:
            self._attacker.pop()
        elif event["ability"] == OPPORTUNITY:
            own.append(_("Had an attack of opportunity."))
        text = _("Hit {target}.") if event["hit"] else _("Missed {target}.")
        own.append(text.format(target=target))
        self._attacker = own
        self._hit, self._rolls_again = event["target"] if event["hit"] else "", False

    def _add_power(self, own: list[str], ability: str) -> None:
        own.append(_("Used {ability}.").format(ability=ability_name(ability)))
        if ability == "force-alter":
            self._rolls_again = bool(self._hit)
        else:
            self._attacker, self._hit = own, ""

    def _add_damage(self, event: Event, *, fatal: bool) -> None:
        victim = event["unit"]
        if fatal:
            self.defeated.add(victim)
            text = _("Defeated {target}.")
        elif is_disclosed(self._view, victim):
            text = _("Hit {target} for {amount}.")
        else:
            text = _("Hit {target}.")
        self._settle_hit(victim, text, event["amount"])

    def _settle_hit(self, victim: str, text: str, amount: int = 0) -> None:
        """Say what came of a hit, in place of the sentence that only told of it."""
        if self._hit == victim:
            self._attacker.pop()
        self._attacker.append(text.format(target=unit_name(self._view, victim), amount=amount))
        self._hit = ""
