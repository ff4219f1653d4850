"""The `.toml` scenario file: a scenario as text, for people and version control.

`reader` and `writer` handle the whole file. Each `_tables` module both reads and writes one part.
"""
