"""The page's texts in the browser's language, from the same catalogues as the window's."""

import json
import re
from functools import cache
from pathlib import Path

from hexwright import language

PAGE_FOLDER = Path(__file__).with_name("page")
_MARKED_TEXT = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')


def browser_language(accept_language: str) -> str:
    """Return the code of the translated language that an Accept-Language header likes best."""
    weights: dict[str, float] = {}
    for tag, weight in re.findall(r"([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?", accept_language):
        weights.setdefault(tag, float(weight or 1))
    accepted = (tag for tag in weights if weights[tag])
    return language.first_supported(sorted(accepted, key=lambda tag: -weights[tag]))


@cache
def page_strings(language_code: str) -> dict[str, str]:
    """Return the translation of each text that the page's scripts mark with `_`."""
    scripts = (path.read_text("utf-8") for path in sorted(PAGE_FOLDER.rglob("*.js")))
    texts = (json.loads(text) for script in scripts for text in _MARKED_TEXT.findall(script))
    return {text: language.catalogue(language_code).gettext(text) for text in texts if text}
