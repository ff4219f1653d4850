"""What a careless person might type: numbers, names, orders and posts."""

from hexwright_engine.ruleset import notation, order_dispatch

ODD = (
    *("", " ", "a", "Ёж", "two words", "gm", "all", "0", "1", "-1", "A1", "a.b", "x=1", "a,b;c"),
    *('"', "it's", "#1", "{0}", "{name}", "%s", "<b>x</b>", "&amp;", "a&b", "[b]", "[*]", "(", "*"),
    *("=1+1", "\\d", "²", "٣", "İß", "😀", "\u202e", "\u200b", "nan", "inf", "1e999", "long " * 60),
)
NUMBERS = (0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 10, 12, 20, 45, 99, -1, -7, 360, 999_999_999)


def number(random):
    """Return a number as typed. It is never huge, since work of that size takes long."""
    return str(random.choice([*NUMBERS[:-1], 0.5, ""]))


def cell(random, view, unit=None):
    grid, units = view.board.grid, list(view.units.values())
    near = unit or (random.choice(units) if units else None)
    column, row = near.at if near else grid.corner
    reach = random.choice([0, 1, 1, 2, 4, 30])
    column, row = (each + random.randint(-reach, reach) for each in (column, row))
    return grid.name(grid.clamped((column, row)))


def _names(view):
    rows = [name for table in view.tables.values() for name in table]
    held = [value for unit in view.units.values() for value in unit.values.values()]
    inner = [name for value in held if isinstance(value, dict | list | tuple) for name in value]
    keys = [key for unit in view.units.values() for key in unit.values]
    groups = [*view.units], rows, [*view.types], keys, [n for n in inner if isinstance(n, str)]
    return [group for group in groups if group] or [ODD]


def typed(random, view):
    name = random.choice(random.choice(_names(view)))
    return random.choice([random.choice(ODD), name, cell(random, view), number(random)])


def order(random, view):
    """Return a random order, mostly well formed so that it reaches the rules."""
    form, units = random.choice(order_dispatch.forms_of(view)), list(view.units.values())
    unit = random.choice(units) if units else None
    sides = [side.id for side in view.sides] or ["gm"]

    def value(slot):
        shape = slot.shape.removesuffix("s")
        if random.random() < 0.03 or shape == "text":
            return random.choice(ODD)
        if shape == "cell":
            return cell(random, view, unit)
        if shape == "number":
            return str(random.choice(NUMBERS))
        if shape == "unit" and unit:
            return (unit if slot.key == "unit" else random.choice(units)).id
        if shape in ("side", "who"):
            return random.choice([*sides, *sides, "gm"])
        if slot.key == "target" and units:
            return random.choice([random.choice(units).id, cell(random, view, unit)])
        return random.choice([typed(random, view), random.choice(random.choice(_names(view)))])

    def written(slot):
        count = random.randint(1, 3) if slot.shape.endswith("s") else 1
        return " ".join(notation.quoted(value(slot)) for _each in range(count))

    parts = [part if isinstance(part, str) else written(part) for part in form.head]
    for clause in form.clauses.values():
        if random.random() < (0.97 if clause.required else 0.3):
            parts += [clause.keyword, written(clause.slot)] if clause.slot else [clause.keyword]
    return " ".join(parts)


def thread(random, view):
    """Return a forum thread of a few random posts."""
    authors = [each.name for each in view.players] + [side.id for side in view.sides] + ["Nobody"]
    sentences = (
        *("I fly to {0} facing {1}.", "Attack {2}, rolls {1} and {1}.", "March to {0}."),
        *("{2} moves to {0}.", "Recruit {1} at {0}.", "[quote]{0}[/quote]", "{3}", "{3}"),
    )

    def sentence():
        parts = cell(random, view), number(random), typed(random, view), order(random, view)
        return random.choice(sentences).format(*parts)

    return "\n".join(
        f"{random.choice(authors)} — Today at 7:02 PM\n{sentence()} {sentence()}"
        for _post in range(random.randint(1, 3))
    )
