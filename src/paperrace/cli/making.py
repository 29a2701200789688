"""Commands that make tracks and sheets."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from paperrace.cli import options as opt
from paperrace.core.errors import BadInput, Message, printable
from paperrace.core.limits import at_most
from paperrace.drawing.paper import SheetOptions, sheet_for
from paperrace.formats import disk
from paperrace.library import save
from paperrace.tracks.recipe import STANDARD_SHEET, Difficulty, Kind, Recipe, fresh_seed

_MOST_TRACKS = 10_000


def recipes(
    seed: int | None,
    count: int,
    kind: Kind,
    difficulty: Difficulty,
    size: tuple[int, int],
    oil: int,
) -> list[Recipe]:
    at_most(_MOST_TRACKS, count, Message("tracks"))
    first = fresh_seed() if seed is None else seed
    return [Recipe(first + step, kind, difficulty, size, oil) for step in range(count)]


def generate(
    output: opt.Output,
    seed: opt.Seed = None,
    kind: opt.KindOption = "circuit",
    difficulty: opt.DifficultyOption = "medium",
    size: opt.Size = None,
    oil: opt.Oil = 0,
    count: Annotated[
        int | None, typer.Option(min=1, help="Make this many, as <seed>.json in the folder -o.")
    ] = None,
) -> None:
    """Make a new track file."""
    from paperrace.tracks.generation import make

    sheet = opt.read_size(size) if size else STANDARD_SHEET
    wanted = recipes(seed, count or 1, kind, difficulty, sheet, oil)
    disk.check_json_name(output)
    disk.check_writable(output, folder=count is not None)
    tracks = [make(recipe).track for recipe in opt.with_progress(wanted, len(wanted), "Generating")]
    if count is not None:
        disk.make_folder(output)
    for recipe, track in zip(wanted, tracks, strict=True):
        path = output if count is None else output / f"{recipe.seed}.json"
        save(track, path)
        print(printable(f"{path}: {track.name}, code {track.code}"))


def import_file(
    file: Annotated[
        Path,
        typer.Argument(
            help="GeoJSON, OSM, GPX, TCX, FIT, KML, CSV, SVG, a text map, or a picture."
        ),
    ],
    output: opt.Output,
    size: opt.Size = None,
    take: Annotated[
        str | None,
        typer.Option(metavar="READING", help="Which reading of the file, or a line’s name."),
    ] = None,
) -> None:
    """Make a track from a real circuit, a drawing, a text map or a photo."""
    from paperrace.tracks.importing import recognise

    disk.check_not_input(output, [file])
    disk.check_json_name(output)
    disk.check_writable(output)
    wishes = recognise.Wishes(opt.read_size(size) if size else None, take, offer=True)
    [imported] = (
        recognise.import_file(each, wishes) for each in opt.with_progress([file], 1, "Importing")
    )
    track = imported.track
    save(track, output)
    kind = "circuit" if track.circuit else "sprint"
    print(
        printable(f"{output}: {track.name}, a {kind} on a sheet of {track.size[0]}x{track.size[1]}")
    )
    for note in imported.notes:
        print(f"  {note}")
    if imported.others:
        print(f"  For another reading, use --take {' or '.join(imported.others[:6])}.")
    if imported.larger:
        print("  To keep more of them, use --size {}x{}.".format(*imported.larger.track.size))


def print_sheets(
    output: opt.Output,
    tracks: Annotated[
        list[str] | None, typer.Argument(metavar="TRACK...", help="Track files or track codes.")
    ] = None,
    preset: opt.Preset = "classic",
    settings: opt.Settings = None,
    paper: opt.PaperOption = "a4",
    cell: Annotated[float, typer.Option(metavar="MM", help="The side of a cell.")] = 5,
    lang: opt.LanguageOption = "en",
    answers: Annotated[
        bool, typer.Option("--answers", help="Add a page with a fastest line for each.")
    ] = False,
    key: opt.Key = False,
    par: Annotated[bool, typer.Option(help="Show par on the sheets.")] = True,
    copies: opt.Copies = 1,
    new: Annotated[
        int, typer.Option(min=0, help="Add this many new tracks, made to fit the cells.")
    ] = 0,
    seed: opt.Seed = None,
    kind: opt.KindOption = "circuit",
    difficulty: opt.DifficultyOption = "medium",
    oil: opt.Oil = 0,
    blank: Annotated[bool, typer.Option("--blank", help="Squared paper with the rules.")] = False,
    split: Annotated[
        bool, typer.Option("--split", help="Put a large track across pages, to tape together.")
    ] = False,
    vectors: Annotated[
        bool, typer.Option("--vectors", help="Add numbered axes, and a table of moves to fill in.")
    ] = False,
    public_url: opt.PublicUrl = None,
) -> None:
    """Print tracks true to scale: a PDF with a page each, or one track as SVG or PNG."""
    from paperrace.drawing import output as drawing
    from paperrace.drawing import sheet
    from paperrace.game.printing.booklet import Booklet, labelled
    from paperrace.tracks.generation import make_or_next

    options = SheetOptions(
        rules=opt.read_rules(preset, settings),
        paper=paper,
        cell=cell,
        language=lang,
        show_par=par,
        split=split,
        vectors=vectors,
        public_url=opt.read_url(public_url),
    )
    count = len(tracks or ()) + new
    if not count and not blank:
        raise BadInput("nothing-to-print", "Name a TRACK to print, or use --new or --blank.")
    booklet = Booklet(
        track_count=count,
        options=options,
        suffix=output.suffix,
        copies=0 if key else copies,
        answers=answers or key,
        blank=blank,
    )
    disk.check_not_input(output, tracks or ())
    disk.check_writable(output)
    wanted = recipes(seed, new, kind, difficulty, sheet_for(cell), oil)
    booklet = replace(booklet, options=labelled(options, wanted))
    entries = []
    sources: list[str | Recipe] = [*(tracks or ()), *wanted]
    for source in opt.with_progress(sources, count, "Preparing"):
        track = opt.read_track(source) if isinstance(source, str) else make_or_next(source).track
        booklet.check_fit(track)
        entries.append(sheet.Entry(track, drawing.fastest_points(track, options.rules)))
    pages = booklet.pages(entries)
    disk.write_bytes(
        output, drawing.render(opt.with_progress(pages, len(pages), "Drawing"), output.suffix)
    )
    advice = ". Print at 100 % (actual size), not “fit to page”."
    print(printable(f"{output}: {len(pages)} page{'s' * (len(pages) > 1)}{advice}"))
