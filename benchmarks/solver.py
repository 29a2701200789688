"""The solver against the plain search, in one run; and how it grows.

python benchmarks/solver.py
"""

import copy
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from statistics import median

from largest import FIELD
from plain_search import plain_search

from paperrace import save
from paperrace.core.rules import Rules
from paperrace.formats.documents import track_from_json
from paperrace.solver import velocities
from paperrace.solver.moves_to_go import MovesToGo
from paperrace.solver.search import solve
from paperrace.tracks.generation import generate

VECTOR = Rules.preset("vector")


def timed(work, track, rules, repeats):
    """The median time. Each run starts with no index and no cache, so all preparation counts."""
    times = []
    for _ in range(repeats):
        for cached in filter(lambda each: hasattr(each, "cache_clear"), vars(velocities).values()):
            cached.cache_clear()
        fresh, began = copy.deepcopy(track), time.perf_counter()
        result = work(fresh, rules)
        times.append(time.perf_counter() - began)
    return median(times), result


def peak_megabytes(work, track, rules):
    tracemalloc.start()
    work(copy.deepcopy(track), rules)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def first_call(track):
    """What `paperrace solve` reports: there NumPy's code and the heap are still cold too."""
    with tempfile.TemporaryDirectory() as folder:
        save(track, path := f"{folder}/track.json")
        command = [sys.executable, "-m", "paperrace", "solve", path, "--rules", "vector", "--json"]
        return median(json.loads(subprocess.check_output(command))["seconds"] for _ in range(3))


def speed():
    rows = []
    for seed in range(12):
        track = generate(seed)
        plain, (par, _) = timed(plain_search, track, VECTOR, 1)
        quick, best = timed(solve, track, VECTOR, 15)
        whole, table = timed(MovesToGo, track, VECTOR, 5)
        if not par == best.par == table.par:
            raise SystemExit(f"Seed {seed}: par {par}, {best.par} and {table.par} differ")
        rows.append((plain, quick, whole, plain / quick, plain / whole, plain / first_call(track)))
    plain, quick, whole, gain, table_gain, cold_gain = map(median, zip(*rows, strict=True))
    gains = [row[3] for row in rows]
    print(f"plain search {plain:.2f} s")
    print(
        f"par {quick * 1000:.1f} ms: {gain:.0f} times faster ({min(gains):.0f} to {max(gains):.0f})"
    )
    print(f"par, as the first call in a new process: {cold_gain:.0f} times faster")
    print(f"whole table {whole * 1000:.0f} ms: {table_gain:.0f} times faster")


def growth():
    cases = {
        "standard": (generate(0), VECTOR),
        "ten times the area": (generate(0, size=(120, 146)), VECTOR),
        "ten laps": (generate(0), Rules.preset("vector", laps=10)),
    }
    print("| | states | par: ms | par: MB | table: ms | table: MB |")
    first = None
    for label, (track, rules) in cases.items():
        row = [plain_search(track, rules)[1]]
        for work in solve, MovesToGo:
            row += [timed(work, track, rules, 5)[0] * 1000, peak_megabytes(work, track, rules)]
        first = first or row
        cells = (
            f"{value:,.0f} (×{value / base:.1f})" for value, base in zip(row, first, strict=True)
        )
        print(f"| {label} | " + " | ".join(cells) + " |", flush=True)


def house_rules():
    """Par's time under five points or a top speed, over its time without."""
    corner = FIELD | {"starts": [[2, 2]], "gates": [[[380, 400], [400, 380]]]}
    sheets = {
        "standard": [generate(seed) for seed in range(12)],
        "120 x 146": [generate(1, size=(120, 146))],
        "400 x 400": [generate(1, size=(400, 400))],
        "open fields": [track_from_json(FIELD), track_from_json(corner)],
    }
    speeds = [{"max_speed": each} for each in (1, 2, 3, 5, 8, 15)]
    for label, tracks in sheets.items():
        repeats = 7 if label == "standard" else 1 if label == "400 x 400" else 3
        for preset, kinds in ("vector", [{"neighbours": 4}, *speeds]), ("classic", speeds):
            plain = [timed(solve, track, Rules.preset(preset), repeats)[0] for track in tracks]
            for options in kinds:
                times = [
                    timed(solve, each, Rules.preset(preset, **options), repeats)[0]
                    for each in tracks
                ]
                worst = max(time / base for time, base in zip(times, plain, strict=True))
                print(f"{label}, {preset}, {options}: at most {worst:.1f} times", flush=True)


if __name__ == "__main__":
    speed()
    growth()
    house_rules()
