"""The steps of installer/build.py. Their messages are for maintainers, so only in English."""
