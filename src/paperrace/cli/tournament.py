"""The command that runs a tournament."""

import glob
import json
import os
import random
from collections import defaultdict
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from paperrace.cli import options as opt
from paperrace.cli.making import recipes
from paperrace.core import limits
from paperrace.core.errors import printable
from paperrace.core.rules import Rules, bad_option
from paperrace.core.track import Track
from paperrace.formats import disk
from paperrace.library import save
from paperrace.tracks.marking import START_POINTS
from paperrace.tracks.recipe import STANDARD_SHEET

_USUAL_TRACKS = 20
_LONGEST_TIMEOUT = 3600

_LONGEST_UNFOLDED = 18
"""A name of this many letters still leaves room for the figures in 80 columns."""


def tournament(
    drivers: Annotated[
        list[str],
        typer.Argument(
            metavar="DRIVER...",
            help="learner, amateur, pro, champion, or your own as path/to/file.py:name or "
            "module:name. A path may be a pattern, as in 'class/*.py:drive'.",
        ),
    ],
    sources: Annotated[
        list[str] | None,
        typer.Option("--track", metavar="TRACK", help="A track file or code. May be repeated."),
    ] = None,
    tracks: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="How many tracks to generate.",
            show_default=f"{_USUAL_TRACKS}, or none with --track",
        ),
    ] = None,
    heat_size: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=limits.CARS,
            metavar="CARS",
            help="The most cars in one race.",
            show_default=str(START_POINTS),
        ),
    ] = None,
    time_trial: Annotated[
        bool, typer.Option("--time-trial", help="Each drives alone, and the fewest rounds win.")
    ] = False,
    seed: Annotated[int, typer.Option(help="The first track's seed. It draws the heats too.")] = 0,
    kind: opt.KindOption = "circuit",
    difficulty: opt.DifficultyOption = "medium",
    oil: opt.Oil = 0,
    preset: opt.Preset = "classic",
    settings: opt.Settings = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each move of your own driver.")
    ] = 5,
    keep: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each race there.")] = None,
    as_json: opt.AsJson = False,
) -> None:
    """Race drivers over many tracks, equally often in each place of the turn order."""
    from paperrace.tournament import entries, running
    from paperrace.tournament.scores import Scores
    from paperrace.tracks.generation import make

    names = entries.names_in(drivers)
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise bad_option("--timeout", timeout, f"above 0, up to {_LONGEST_TIMEOUT}")
    if time_trial and heat_size not in (None, 1):
        raise bad_option("--heat-size", heat_size, "only 1 with --time-trial")
    most_cars = 1 if time_trial else heat_size or START_POINTS
    rules = opt.read_rules(preset, settings)
    count = tracks or (0 if sources else _USUAL_TRACKS)
    wanted = recipes(seed, count, kind, difficulty, STANDARD_SHEET, oil)
    if keep:
        disk.check_writable(keep, folder=True)
    given = [_given_track(source, rules) for source in sources or ()]
    titles = _distinct([title for title, _ in given] + [recipe.code for recipe in wanted])
    if keep:
        for kept in chain.from_iterable(
            keep.glob(f"{glob.escape(each)}-*.json") for each in titles
        ):
            disk.check_not_input(kept, sources or ())
    courses = chain((track for _, track in given), (make(recipe).track for recipe in wanted))
    cars = entries.car_names(names)
    scores = Scores(entries.full_names(names))
    chance = random.Random(seed)
    with entries.entered(names, seed, timeout) as entrants:
        rounds = zip(titles, courses, strict=True)
        for title, track in opt.with_progress(rounds, len(titles), "Racing"):
            heats = list(running.heats(track, rules, cars, entrants, most_cars, chance))
            scores.add_track(title, heats)
            if keep:
                disk.make_folder(keep)
                for number, heat in enumerate(heats, 1):
                    save(heat.race, keep / f"{title}-{number}.json")
    report = scores.report()
    if as_json:
        print(json.dumps(report))
    else:
        _show_table(report, entries.short_names(names))
        _show_forfeits(report["forfeits"])


def _given_track(source: str, rules: Rules) -> tuple[str, Track]:
    """With its title. One that cannot be raced is refused now, not after hours of racing."""
    from paperrace.tournament.running import par_of

    track = opt.read_track(source)
    with disk.naming(source):
        par_of(track, rules)
    is_file = os.path.lexists(source)
    return printable(Path(source).stem) if is_file else str(track.code), track


def _distinct(titles: list[str]) -> list[str]:
    """Kept races are named by these, and some disks ignore letter case."""
    found: dict[str, str] = {}
    for title in titles:
        free = title
        number = 1
        while free.casefold() in found:
            number += 1
            free = f"{title}_{number}"
        found[free.casefold()] = free
    return list(found.values())


def _with_interval(estimate: dict[str, Any], form: str) -> str:
    if estimate["mean"] is None:
        return "-"
    bounds = " to ".join(format(each, form) for each in estimate["interval"] or ())
    return format(estimate["mean"], form) + (f"\n{bounds}" if bounds else "")


def _standing(driver: dict[str, Any]) -> tuple[float, ...]:
    return -driver["wins"], -driver["finishes"], driver["moves_over_par"]["mean"] or 0


def _show_table(report: dict[str, Any], names: list[str]) -> None:
    from rich.console import Console
    from rich.table import Table

    tracks = f"{report['tracks']} track{'s' * (report['tracks'] != 1)}"
    races = f"{report['races']} race{'s' * (report['races'] != 1)}"
    caption = f"{races} on {tracks}, with 95 % confidence intervals"
    table = Table(
        "Driver",
        "Wins",
        "Crashes a race",
        "Moves over par",
        "Finishes",
        "Forfeits",
        caption=caption,
        show_lines=True,
    )
    table.columns[0].overflow = "fold"
    table.columns[0].no_wrap = max(map(len, names)) <= _LONGEST_UNFOLDED
    rows = zip(names, report["drivers"], strict=True)
    for name, driver in sorted(rows, key=lambda row: _standing(row[1])):
        table.add_row(
            name,
            f"{driver['wins']} of {driver['races']}\n{_with_interval(driver['win_rate'], '.0%')}",
            _with_interval(driver["crashes_per_race"], ".2f"),
            _with_interval(driver["moves_over_par"], ".1f"),
            f"{driver['finishes']} of {driver['races']}",
            str(driver["forfeits"]),
        )
    Console(markup=False, emoji=False, highlight=False).print(table)


def _show_forfeits(forfeits: list[dict[str, Any]]) -> None:
    """The first at each driver's line, so that one bad driver does not hide the others."""
    alike = defaultdict(list)
    for forfeit in forfeits:
        alike[forfeit["driver"], forfeit["file"], forfeit["line"]].append(forfeit)
    for first, *_ in alike.values():
        print("{driver} forfeited race {race} on {track}: {reason}".format(**first))
    if len(forfeits) > len(alike):
        print(f"--json lists all {len(forfeits)} forfeits.")
