"""Commands that replay, solve, race and check."""

import json
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from paperrace.cli import options as opt
from paperrace.core import limits
from paperrace.core.errors import printable
from paperrace.core.race import Race, is_full, may_not_fit
from paperrace.core.verdict import Verdict, judge
from paperrace.formats import disk


def replay(
    race: Annotated[Path, typer.Argument(metavar="RACE", help="A race file.")],
    as_json: opt.AsJson = False,
) -> None:
    """Check a race file, and report where the race stands."""
    from paperrace.formats.documents import load_race, standing_to_json

    played = load_race(race)
    if as_json:
        print(json.dumps(standing_to_json(played)))
    else:
        _report(played)


def _report(race: Race) -> None:
    lines = [
        f"Round {race.round}: "
        + ("the race is over." if race.is_over else f"{race.car.name} to move.")
    ]
    for car, place in sorted(
        zip(race.cars, race.places, strict=True), key=lambda each: each[1] or 99
    ):
        state = {
            "finished": f"place {place}, finished in round {car.finished_in}",
            "racing": f"at {car.position}, last move {car.velocity}",
            "out": "out",
        }[car.status]
        lines.append(f"  {car.name}: {state}")
    if is_full(race):
        lines.append(f"The race was stopped: a record holds at most {limits.MOVES:,} moves.")
    if not race.is_over:
        lines.append("Legal moves: " + " ".join(map(str, race.legal_moves)))
    print("\n".join(map(printable, lines)))


def solve(
    source: opt.TrackArgument,
    preset: opt.Preset = "classic",
    settings: opt.Settings = None,
    as_json: opt.AsJson = False,
) -> None:
    """Find par and one fastest line. Exits with 1 if no clean drive exists."""
    from paperrace import solver

    rules, track = opt.read_rules(preset, settings), opt.read_track(source)
    began = time.perf_counter()
    best = solver.solve(track, rules)
    seconds = round(time.perf_counter() - began, 5)
    if as_json:
        print(
            json.dumps(
                {"par": best.par, "start": best.start, "moves": best.moves, "seconds": seconds}
            )
        )
    elif best.par is None:
        print("This track cannot be driven without a crash under these rules.")
    else:
        print(f"Par is {best.par}, from {best.start}:", *best.moves)
    if best.par is None:
        raise typer.Exit(1)


def race(
    source: opt.TrackArgument,
    bots: Annotated[
        str, typer.Option(metavar="A,B,...", help="In turn order: learner, amateur, pro, champion.")
    ],
    output: opt.Output,
    preset: opt.Preset = "classic",
    settings: opt.Settings = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same race.")] = 0,
) -> None:
    """Let bots race to the end, and save the race."""
    from paperrace import solver
    from paperrace.bots.bot import bot_named, race_bots
    from paperrace.formats.documents import race_to_json, to_bytes

    drivers = [bot_named(name, seed) for name in bots.split(",")]
    rules = opt.read_rules(preset, settings)
    disk.check_not_input(output, [source])
    disk.check_json_name(output)
    disk.check_writable(output)
    track = opt.read_track(source)
    if may_not_fit(solver.solve(track, rules).par, len(drivers)):
        print(f"This race may not fit into a record's {limits.MOVES:,} moves.", file=sys.stderr)
    played = race_bots(track, rules, drivers, seed)
    disk.write_bytes(
        output, to_bytes(race_to_json(played, [{"bot": bot.level} for bot in drivers]))
    )
    _report(played)


def check(
    source: opt.TrackArgument,
    start: Annotated[str, typer.Option(metavar="X,Y", help="The start point.")],
    moves: Annotated[
        str, typer.Option(metavar="TEXT", help='As in "1,0 2,0 2,-1". Leave out missed turns.')
    ],
    preset: opt.Preset = "classic",
    settings: opt.Settings = None,
    as_json: opt.AsJson = False,
) -> None:
    """Judge one car's lap from paper. Exits with 1 if a move is illegal."""
    from paperrace.formats.move_text import read_moves, read_point
    from paperrace.language.catalog import Words
    from paperrace.language.phrases import rules_title
    from paperrace.solver import solve_if_able

    rules, point, played = opt.read_rules(preset, settings), read_point(start), read_moves(moves)
    track = opt.read_track(source)
    verdict = judge(track, rules, point, played)
    best = solve_if_able(track, rules)
    par = best.par if best else None
    if as_json:
        illegal = verdict.fault and verdict.fault.number
        print(json.dumps({"illegal": illegal, "finished_in": verdict.finished_in, "par": par}))
    else:
        _report_lap(verdict, par)
        print(f"Rules: {rules_title(Words('en'), rules)}.")
    if verdict.fault:
        raise typer.Exit(1)


def _report_lap(verdict: Verdict, par: int | None) -> None:
    for number, turn in verdict.crashes.items():
        fate = "is out" if turn.event == "crashed-out" else f"is put on {turn.after.position}"
        print(f"Move {number}, {turn.move} from {turn.origin}, crashes. The car {fate}.")
    [car] = verdict.race.cars
    if verdict.fault:
        print(verdict.fault.message)
    elif car.finished_in:
        over = car.finished_in - (par or 0)
        score = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "exactly par"
        print(f"A valid lap: finished in round {car.finished_in}" + (f", {score}." if par else "."))
    elif car.status == "racing":
        print(f"Every move is legal, but the car has not finished. It is at {car.position}.")
    print(f"Par is {par}." if par else "No par is known.")
