"""Formats a scenario as a person would: tomli-w alone gives each list item its own line."""

from typing import Any

import tomli_w

from hexwright_engine.ruleset import registry

_LINE_LENGTH = 100
_INDENT = "    "


def format_document(document: dict[str, Any]) -> str:
    """Return a scenario's document as text."""
    tables = registry.tables(document["rules"])
    nested = ("types", *tables)
    blocks = [_table("", {k: v for k, v in document.items() if not isinstance(v, dict | list)})]
    for key, value in document.items():
        if isinstance(value, list):
            blocks += [_table(f"[[{key}]]", item) for item in value]
        elif key in tables and tables[key].single:
            blocks.append(_table(f"[{key}]", value[""]))
        elif key in nested:
            blocks += [_table(f"[{key}.{_key(name)}]", item) for name, item in value.items()]
        elif isinstance(value, dict):
            blocks.append(_table(f"[{key}]", value))
    return "\n".join(blocks)


def _table(header: str, table: dict[str, Any]) -> str:
    lines = [header] if header else []
    for key, value in table.items():
        line = f"{_key(key)} = {_inline(value)}"
        if isinstance(value, list) and len(line) > _LINE_LENGTH:
            across = max(
                1, (_LINE_LENGTH - len(_INDENT)) // (max(len(_inline(item)) for item in value) + 2)
            )
            rows = (value[start : start + across] for start in range(0, len(value), across))
            body = "".join(f"{_INDENT}{', '.join(map(_inline, row))},\n" for row in rows)
            line = f"{_key(key)} = [\n{body}]"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return tomli_w.dumps({"": value}).removeprefix('"" = ').removesuffix("\n")
