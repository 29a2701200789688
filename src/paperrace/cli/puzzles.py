"""The command that makes puzzles."""

import json
from pathlib import Path
from typing import Annotated

import typer

from paperrace.cli import options as opt
from paperrace.core.errors import BadInput, printable
from paperrace.drawing.paper import SheetOptions
from paperrace.formats import disk
from paperrace.tracks.recipe import fresh_seed


def puzzles(
    count: Annotated[int, typer.Option(min=1, help="How many puzzles.")] = 6,
    seed: opt.Seed = None,
    preset: opt.Preset = "classic",
    settings: opt.Settings = None,
    as_json: opt.AsJson = False,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE.pdf", help="Where to write.")
    ] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Add pages with the answers.")] = False,
    paper: opt.PaperOption = "a4",
    lang: opt.LanguageOption = "en",
    key: opt.Key = False,
    copies: opt.Copies = 1,
) -> None:
    """Make positions that have one right move, from easy to hard: as JSON, or six to a page."""
    from paperrace.formats.documents import race_to_json
    from paperrace.game.puzzles.booklet import PuzzleBooklet
    from paperrace.game.puzzles.making import easiest_first, make_puzzle, puzzle_recipes

    rules = opt.read_rules(preset, settings)
    if as_json == (output is not None):
        raise BadInput("no-output", "Choose either --json or -o FILE.pdf.")
    seed = fresh_seed() if seed is None else seed
    recipes = puzzle_recipes(seed, count, rules)
    made = map(make_puzzle, opt.with_progress(recipes, count, "Searching"))
    if output is None:
        documents = [
            {
                "kind": puzzle.kind,
                "race": race_to_json(puzzle.race),
                "answer": puzzle.answers[0],
                "level": puzzle.level,
                "difficulty": puzzle.difficulty,
            }
            for puzzle in easiest_first(made)
        ]
        print(json.dumps(documents))
        return
    if output.suffix.lower() != ".pdf":
        raise BadInput("bad-suffix", "Puzzles are printed as PDF. The name must end in .pdf.")
    options = SheetOptions(rules=rules, paper=paper, language=lang)
    booklet = PuzzleBooklet(
        seed=seed, count=count, options=options, copies=0 if key else copies, answers=answers or key
    )
    disk.check_writable(output)
    disk.write_bytes(output, booklet.render(easiest_first(made)))
    pages = booklet.page_count
    print(printable(f"{output}: {pages} page{'s' * (pages > 1)}, seed {seed}."))
