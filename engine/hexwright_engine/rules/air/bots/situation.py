"""What a side knows, and what its pilots have told each other while planning this turn."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from hexwright_engine.model.state import State
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.bots.expected_damage import expected_missile_damage
from hexwright_engine.rules.air.combatants import Aircraft, acting_order, active_combatants
from hexwright_engine.rules.air.goals import Goal, goals_of


class Situation:
    def __init__(self, view: State, side: str) -> None:
        self.view, self.side, self.attack_rules = view, side, AttackRules(view)
        self.grid, self.options, self.turn_state = (
            self.attack_rules.grid,
            self.attack_rules.options,
            self.attack_rules.turn_state,
        )
        self.unmasked_rules = AttackRules(view, self.turn_state)
        """For attacks that are only imagined, and so have no terrain in the way."""
        self.unmasked_rules.options = replace(self.options, terrain_masking=False)

        enemy = any(each.id == side and each.role == "enemy" for each in view.sides)
        combatants = sorted(active_combatants(view), key=acting_order)
        self.friends = {
            combatant.id: combatant for combatant in combatants if combatant.enemy == enemy
        }
        """Those that have planned their move are where it will take them."""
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
        """How many pilots have gone after each enemy."""
        self.dogfight_targets: set[str] = set()
        """Enemies that will be drawn into a dogfight, where no shot reaches them."""
        self.shot_targets: set[str] = set()
        self.surviving_share: dict[str, float] = defaultdict(lambda: 1.0)
        """The share of each enemy that should outlast the attacks already meant for it."""
        for missile in self.turn_state.missiles:
            if target := self.enemies.get(missile.target):
                self.surviving_share[target.id] *= 1 - expected_missile_damage(
                    missile, target, self.options
                )

    def open_goals(self, *types: str) -> list[Goal]:
        """The team's."""
        return [g for g in self.goals if g.type in types and g.name not in self.turn_state.goals]

    def named_in_goals(self, *types: str) -> list[str]:
        return [name for goal in self.open_goals(*types) for name in goal.units]
