"""The steps of installer/build.py. They speak to maintainers, so in English alone."""
