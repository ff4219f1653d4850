"""A slow check of a wargame's moves: it walks every path, and shares no code with the rules."""

from fractions import Fraction


def move_costs(grid, scenario, mover):
    """Return the least cost of each hex where a move can end, from a scenario's own tables."""
    options, units = scenario["options"], scenario["units"]
    terrain = {
        at: scenario["terrain_types"][n] for n, ats in scenario["terrain"].items() for at in ats
    }
    roads = [set(road["cells"]) for road in scenario["roads"]] if options["use_roads"] else []
    enemies = [unit for unit in units if unit["side"] != mover["side"]]
    rule, movement, best = options["zones"], mover["movement"], {}

    def around(at):
        return [grid.name(cell) for cell in grid.neighbours(grid.cell(at))]

    def crossed(a, b):
        for name, pairs in scenario["hexsides"].items():
            kind = scenario["hexside_types"][name]
            if [a, b] in pairs or ([b, a] in pairs and not kind.get("one_way")):
                yield kind

    zones = {
        at
        for enemy in enemies
        for at in around(enemy["at"])
        if rule != "none"
        and enemy["zone"]
        and not any(k.get("blocks_zones") for k in crossed(enemy["at"], at))
    }

    def walk(path, spent):
        here, first = path[-1], len(path) == 1
        for to in around(here):
            road = {here, to} in roads
            parts = [] if road else [terrain.get(to, {"cost": 1}), *crossed(here, to)]
            whole = any(part.get("takes_all") for part in parts)
            if (
                to in path
                or any(enemy["at"] == to for enemy in enemies)
                or not all(part.get("passable", True) for part in parts)
                or (whole and not first)
                or (here in zones and (rule == "locked" or (rule == "stop" and to in zones)))
            ):
                continue
            costs = [p.get("class_cost", {}).get(mover["class"], p.get("cost", 0)) for p in parts]
            cost = (
                spent
                + (Fraction(1, 2) if road else sum(costs))
                + (rule == "cost" and here in zones)
            )
            cost = movement if whole else cost
            if cost > movement and not (first and options["one_hex_always"]):
                continue
            if sum(unit["at"] == to for unit in units) < options["stacking"]:
                best[to] = min(cost, best.get(to, cost))
            if not (
                whole or any(p.get("stops") for p in parts) or (to in zones and rule != "cost")
            ):
                walk([*path, to], cost)

    walk([mover["at"]], 0)
    return best
