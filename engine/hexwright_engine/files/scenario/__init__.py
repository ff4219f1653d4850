"""The `.toml` scenario file: a scenario as text, for people and version control."""
