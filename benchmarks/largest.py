"""The largest sheets, through the command: time over a standard sheet's, and peak memory.

python benchmarks/largest.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIELD = {
    "format": "paperrace-track",
    "version": 1,
    "name": "Field",
    "size": [400, 400],
    "circuit": False,
    "road": [[[0.5, 0.5], [399.5, 0.5], [399.5, 399.5], [0.5, 399.5]]],
    "starts": [[2, 200]],
    "gates": [[[398, 400], [398, 0]]],
}
LARGE = ["--size", "400x400"]
RECIPES = [
    [],
    ["--size", "120x146"],
    ["--size", "400x18"],
    LARGE,
    [*LARGE, "--difficulty", "easy"],
    [*LARGE, "--difficulty", "hard", "--kind", "sprint"],
    [*LARGE, "--oil", "8"],
]


def run(*arguments):
    """Seconds and megabytes. It must succeed."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "paperrace", *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"Failed: {arguments}")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def main(file):
    print("| | generate | par, vector | par, classic |")
    standard = None
    for options in [*RECIPES, None]:
        if options is None:
            file.write_text(json.dumps(FIELD))
        made = (0, 0) if options is None else run("generate", "--seed", 1, *options, "-o", file)
        costs = [made, *(run("solve", file, "--rules", each) for each in ("vector", "classic"))]
        standard = standard or costs
        cells = (
            f"{seconds:.1f} s (×{seconds / base:.0f}), {megabytes:.0f} MB"
            for (seconds, megabytes), (base, _) in zip(costs, standard, strict=True)
        )
        label = "open field" if options is None else " ".join(options) or "standard"
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "track.json"))
