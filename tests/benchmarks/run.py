"""Runs every benchmark, each in a process of its own. Exit status 1 if any misses its target."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    missed = []
    for script in sorted(Path(__file__).parent.glob("bench_*.py")):
        if subprocess.run([sys.executable, script], check=False).returncode:
            missed.append(script.name)
        print(flush=True)
    print("Missed:", ", ".join(missed) or "none")
    sys.exit(bool(missed))
