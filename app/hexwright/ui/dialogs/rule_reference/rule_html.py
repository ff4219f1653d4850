"""Formatting of a rule as HTML."""

import html
import re
from collections.abc import Container

from hexwright.rule_book import Rule
from hexwright_engine.model.fields import Field
from hexwright_engine.text import _

_RULE_NUMBER = re.compile(r"\b[A-Z][0-9]{1,2}\b")


def rule_to_html(rule: Rule, numbers: Container[str]) -> str:
    """Return the rule as HTML, in which each of `numbers` that the text mentions is a link."""

    def link(match: re.Match[str]) -> str:
        return f'<a href="{match[0]}">{match[0]}</a>' if match[0] in numbers else match[0]

    def linked(text: str) -> str:
        return _RULE_NUMBER.sub(link, html.escape(text))

    return "".join(
        [
            f"<h2>{html.escape(rule.number)}&ensp;{html.escape(rule.title)}</h2>",
            *(f"<p>{linked(paragraph)}</p>" for paragraph in rule.paragraphs),
            _section_html(_("How Hexwright plays it"), [linked(ruling) for ruling in rule.rulings]),
            _section_html(_("Options"), [_option_html(option) for option in rule.options]),
        ]
    )


def _section_html(heading: str, items: list[str]) -> str:
    bullets = "".join(f"<li style='margin-bottom: 4px'>{item}</li>" for item in items)
    return f"<h3>{html.escape(heading)}</h3><ul>{bullets}</ul>" if items else ""


def _option_html(option: Field) -> str:
    text = _("{option}: {value} by default").format(
        option=_(option.label), value=_describe_default(option)
    )
    return f"{html.escape(text)} (<code>{html.escape(option.key)}</code>)"


def _describe_default(option: Field) -> str:
    if isinstance(option.default, bool):
        return _("on") if option.default else _("off")
    if option.shape == "matrix":
        return "; ".join(", ".join(map(str, row)) for row in option.default)
    if isinstance(option.default, dict):
        names = {field.key: _(field.label).lower() for field in option.fields}
        parts = (f"{names[key]} {value}" for key, value in option.default.items())
        return ", ".join(parts) or _("none")
    values = option.default if isinstance(option.default, list) else [option.default]
    return ", ".join(
        f"“{_(option.choices[value])}”" if value in option.choices else str(value)
        for value in values
    )
