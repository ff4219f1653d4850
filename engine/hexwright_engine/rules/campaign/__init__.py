"""The map campaign: sealed orders, supply lines and battles. Comments cite its rules, as in C13."""

from hexwright_engine.rules.campaign.rules import CampaignRules

RULES = CampaignRules()
