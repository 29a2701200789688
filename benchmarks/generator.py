"""What the generator promises, measured over many seeds of each kind and difficulty.

python benchmarks/generator.py [SEEDS]    (1,000 by default: about half an hour on two cores)
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import combinations, product
from statistics import median

import numpy as np
import shapely
from plain_search import plain_search

from paperrace.core.options import PRESETS
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.solver import MovesToGo, solve
from paperrace.tracks.generation import generate, make
from paperrace.tracks.recipe import DIFFICULTIES, KINDS, Recipe

VECTOR = Rules.preset("vector")


def shape_of(track):
    """Measured by GEOS, which the generator's own geometry does not use."""
    road = shapely.Polygon(track.road[0], track.road[1:])
    sheet = shapely.box(0, 0, *track.size)
    grid = shapely.multipoints(np.argwhere(np.ones(np.add(track.size, 1))))
    outlines = [road.boundary, *map(shapely.LinearRing, track.oil)]
    # What a small disc cannot reach, on the road or off it, is a cusp or a sliver.
    thin = [shape - shape.buffer(-0.2).buffer(0.26) for shape in (road, sheet.buffer(2) - road)]
    return {
        "road": road,
        "sound": road.is_valid and sheet.contains(road),
        "sliver": max(part.area for part in thin),
        "clearance": min(outline.distance(grid) for outline in outlines),
        "cover": road.area / sheet.area,
    }


def driving_of(track):
    pars, spread = {}, 0
    for preset in PRESETS:
        rules = Rules.preset(preset)
        best = solve(track, rules)
        race = Race.start(track, rules, starts=[best.start]).play_all(best.moves)
        clean = all(turn.event in ("moved", "finished") for turn in race.turns)
        pars[preset] = race.cars[0].finished_in if clean else None
        if preset in ("classic", "vector"):
            starts = MovesToGo(track, rules).start_pars.values()
            spread = max(spread, max(starts) - min(starts))
    return {"drivable": all(pars.values()), "par": pars["vector"], "spread": spread}


def measure(recipe):
    began = time.process_time()
    made = make(recipe)
    seconds = time.process_time() - began
    centre = shapely.LinearRing(made.line[:, :2])
    facts = {"seconds": seconds, "winding": centre.length / centre.convex_hull.length}
    if recipe.oil:
        dry = solve(replace(made.track, oil=()), VECTOR).par
        facts["oil costs"] = solve(made.track, VECTOR).par > dry
    return facts | shape_of(made.track) | driving_of(made.track)


def baseline(seed):
    track, began = generate(seed), time.process_time()
    plain_search(track, VECTOR)
    return time.process_time() - began


def report(label, rows, plain):
    def column(name):
        return [row[name] for row in rows]

    pairs = combinations(column("road")[:100], 2)
    overlaps = [(both := (a & b).area) / (a.area + b.area - both) for a, b in pairs]
    figures = [
        f"{sum(row['sound'] and row['drivable'] for row in rows)}/{len(rows)}",
        f"{median(column('winding')):.2f}" if "sprint" not in label else "",
        f"{median(column('cover')):.0%}",
        f"{median(overlaps):.2f} / {max(overlaps):.2f}",
        f"{median(column('par')):g}",
        f"{min(column('clearance')):.4f}",
        f"{max(column('sliver')):.3f}",
        f"{max(column('spread'))}",
        f"{median(column('seconds')) * 1000:.0f} ms = {median(column('seconds')) / plain:.3f}",
    ]
    print(f"| {label} | " + " | ".join(figures) + " |", flush=True)


def main(seeds):
    with ProcessPoolExecutor() as pool:
        plain = median(pool.map(baseline, range(10)))
        print(f"plain search: {plain:.2f} s")
        print("| | sound | winding | cover | overlap | par | clearance | sliver | starts | time |")
        for kind, difficulty in product(KINDS, DIFFICULTIES):
            recipes = [Recipe(seed, kind, difficulty) for seed in range(seeds)]
            report(f"{kind}, {difficulty}", list(pool.map(measure, recipes)), plain)
        recipes = [
            Recipe(seed, KINDS[seed % 3], DIFFICULTIES[seed // 3 % 3], oil=1 + seed % 5)
            for seed in range(seeds // 5)
        ]
        rows = list(pool.map(measure, recipes))
        report("all, with oil", rows, plain)
        print(f"oil raises par on {sum(row['oil costs'] for row in rows)} of {len(rows)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
