"""The `.toml` file: a scenario as text, for people and version control."""
