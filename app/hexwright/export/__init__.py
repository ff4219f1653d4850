"""Pictures for posting."""
