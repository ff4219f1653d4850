"""The knowledge that a side's bots share while they plan a turn."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from hexwright_engine.model.state import State
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.bots.expected_damage import expected_missile_damage
from hexwright_engine.rules.air.combatants import Aircraft, acting_order, active_combatants
from hexwright_engine.rules.air.goals import Goal, goals_of


class Situation:
    """What a side knows, and what its bots have planned so far this turn."""

    def __init__(self, view: State, side: str) -> None:
        self.view, self.attack_rules = view, AttackRules(view)
        self.grid, self.options = self.attack_rules.grid, self.attack_rules.options
        self.turn_state = self.attack_rules.turn_state
        self.unmasked_rules = AttackRules(view, self.turn_state)
        """The rules without terrain masking, for attacks from positions that are only imagined."""
        self.unmasked_rules.options = replace(self.options, terrain_masking=False)

        enemy = any(each.id == side and each.role == "enemy" for each in view.sides)
        combatants = sorted(active_combatants(view), key=acting_order)
        self.friends = {
            combatant.id: combatant for combatant in combatants if combatant.enemy == enemy
        }
        """The team's units. Those that have planned their move are where it will take them."""
        self.enemies = {
            combatant.id: combatant for combatant in combatants if combatant.enemy != enemy
        }
        self.enemy_aircraft = [
            combatant for combatant in self.enemies.values() if isinstance(combatant, Aircraft)
        ]
        self.friendly_aircraft = [
            combatant for combatant in self.friends.values() if isinstance(combatant, Aircraft)
        ]
        self.goals = goals_of(view)

        self.pursuers: Counter[str] = Counter()
        """The number of bots that are pursuing each enemy."""
        self.dogfight_targets: set[str] = set()
        """The enemies that will be drawn into a dogfight, where no other attack reaches them."""
        self.shot_targets: set[str] = set()
        self.surviving_share: dict[str, float] = defaultdict(lambda: 1.0)
        """The share of each enemy that should survive the attacks already planned on it."""
        for missile in self.turn_state.missiles:
            if target := self.enemies.get(missile.target):
                self.surviving_share[target.id] *= 1 - expected_missile_damage(
                    missile, target, self.options
                )

    def open_goals(self, *types: str) -> list[Goal]:
        """Return the team's open goals of these types."""
        return [g for g in self.goals if g.type in types and g.name not in self.turn_state.goals]

    def named_in_goals(self, *types: str) -> list[str]:
        """Return the units that the team's open goals of these types name."""
        return [name for goal in self.open_goals(*types) for name in goal.units]
