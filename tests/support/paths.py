"""The folders that tests read."""

import os
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
CHECKOUT = TESTS.parent
EXAMPLES = TESTS / "examples"
DATA = TESTS / "data"
SAVED = DATA / "saved"
"""Games as earlier versions saved them. They must go on opening, so never write them again."""
SAMPLES = Path(os.environ.get("HEXWRIGHT_SAMPLES") or CHECKOUT.parent / "shared/samples")
"""Real files of other people's making, which are not in the repository."""
