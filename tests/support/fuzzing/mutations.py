"""Random changes that keep most of a file's structure, so that its reader gets far before
failing.
"""

import copy
import re
from xml.etree import ElementTree

from support.fuzzing.words import NUMBERS, ODD

_NUMBERS = *NUMBERS, 0.5, -0.0, 1e-300, 1e308, 2**31, 2**63, -(2**63), 10**30, 65536, 1001
_ANYTHING = *ODD, *_NUMBERS, float("nan"), float("inf"), True, False, None, [], {}, [[]], [0, 0]
_FRAGMENTS = *ODD, "\n", "\r", "\0", "\t", ",", ";", ":", "[quote]", "[/quote]", ">", "9" * 5000


def _entries(node):
    """Yield each container with each of its keys. Only a long list's first items count."""
    keys = list(node) if isinstance(node, dict) else range(min(len(node), 6))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _entries(node[key])


def tree(random, original):
    """Return a mutated copy of parsed JSON or TOML."""
    root = copy.deepcopy(original)
    for _change in range(random.choice([1, 1, 2, 3])):
        if not (entries := list(_entries(root))):
            break
        (holder, key), (other, its_key) = random.choice(entries), random.choice(entries)
        value, kind = holder[key], random.randrange(9)
        if kind == 0:
            del holder[key]
        elif kind == 1:
            holder[key] = copy.deepcopy(other[its_key])
        elif kind == 2 and isinstance(holder, dict):
            holder[str(random.choice([its_key, *ODD[:8]]))] = holder.pop(key)
        elif kind == 2:
            holder.append(copy.deepcopy(value))
        elif kind == 3 and isinstance(holder, dict):
            holder[str(its_key)] = copy.deepcopy(other[its_key])
        elif kind > 4 and type(value) in (int, float):
            holder[key] = random.choice([*_NUMBERS, -value, value + 1])
        elif kind > 4 and isinstance(value, str):
            alike = [each[at] for each, at in entries if isinstance(each[at], str)]
            holder[key] = random.choice([random.choice(alike), text(random, value)])
        else:
            holder[key] = copy.deepcopy(random.choice(_ANYTHING))
    return root


def text(random, original):
    parts = re.findall(r"\w+|\W", original) or [""]
    for _change in range(random.choice([1, 1, 2, 4])):
        at, kind = random.randrange(len(parts)), random.randrange(7)
        if kind == 0:
            parts[at] = ""
        elif kind == 1:
            parts[at] = random.choice(parts)
        elif kind == 2:
            parts[at] = "".join(parts[at : at + random.randint(1, 6)])[:40] * random.choice(
                [2, 200]
            )
        elif kind == 3:
            parts = parts[: at + 1]
        elif kind == 4:
            digits = [index for index, part in enumerate(parts) if part.isdigit()]
            parts[random.choice(digits or [at])] = str(random.choice(_NUMBERS))
        else:
            parts[at] = random.choice(["", parts[at]]) + random.choice(_FRAGMENTS)
    return "".join(parts)


def xml(random, original):
    root = ElementTree.fromstring(original)
    for _change in range(random.choice([1, 1, 2, 3])):
        elements = list(root.iter())
        element, other, kind = random.choice(elements), random.choice(elements), random.randrange(8)
        if kind == 0 and len(element):
            element.remove(random.choice(list(element)))
        elif kind == 1:
            element.append(copy.deepcopy(other))
        elif kind == 2:
            element.text = text(random, element.text or "")
        elif kind == 3 and element.attrib:
            del element.attrib[random.choice(list(element.attrib))]
        elif names := list(element.attrib or other.attrib):
            element.set(random.choice(names), str(random.choice([*_NUMBERS, *_NUMBERS, *ODD])))
    return ElementTree.tostring(root, encoding="unicode")
