"""Loading of the rules' text. Each language has a resource folder, with a file for each game."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import hexwright_resources
from hexwright_engine.model.fields import Field
from hexwright_engine.ruleset import registry
from hexwright_engine.text import N_, _, fold_for_search

_ENGLISH = N_("reference/en")
"""The English folder. A translation names its own folder by translating this."""


class Rule(NamedTuple):
    """One numbered rule: its text, how Hexwright plays it, and the options that change it."""

    number: str
    rules_id: str
    game: str
    title: str
    paragraphs: list[str]
    rulings: list[str]
    options: list[Field]

    def matches(self, words: list[str]) -> bool:
        """Return whether the rule's text or options contain every one of the words."""
        options = [f"{_(option.label)} {option.key}" for option in self.options]
        text = " ".join([self.number, self.title, *self.paragraphs, *self.rulings, *options])
        return all(fold_for_search(word) in fold_for_search(text) for word in words)


def read_rules() -> dict[str, Rule]:
    """Return the rules of every game, by number. Those not translated are in English."""
    folders = (hexwright_resources.FOLDER / name for name in (_ENGLISH, _(_ENGLISH)))
    files = (path for folder in dict.fromkeys(folders) for path in sorted(folder.glob("*.toml")))
    return {rule.number: rule for path in files for rule in _rules_in(path)}


def _rules_in(path: Path) -> Iterator[Rule]:
    book = tomllib.loads(path.read_text("utf-8"))
    options = [option for rules in registry.rule_sets().values() for option in rules.options]
    for number, rule in book["rules"].items():
        yield Rule(
            number,
            path.stem,
            book["title"],
            rule["title"],
            [" ".join(paragraph.split()) for paragraph in rule["text"].split("\n\n")],
            rule.get("rulings", []),
            [option for option in options if option.rule == number],
        )
