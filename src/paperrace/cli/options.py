"""Arguments that several commands share, and how they are read."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

import typer

from paperrace.core.errors import BadInput, excerpt
from paperrace.core.options import PRESETS
from paperrace.core.rules import Rules, bad_option
from paperrace.core.track import Track
from paperrace.drawing.paper import Paper
from paperrace.language.catalog import Language
from paperrace.tracks.recipe import Difficulty, Kind

Item = TypeVar("Item")

TrackArgument = Annotated[
    str, typer.Argument(metavar="TRACK", help="A track file or a track code.")
]
Preset = Annotated[str, typer.Option("--rules", metavar="PRESET", help=", ".join(PRESETS) + ".")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule, as in --set laps=2."),
]
Output = Annotated[Path, typer.Option("-o", "--output", help="Where to write.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Seed = Annotated[
    int | None, typer.Option(help="The same seed gives the same result.", show_default="random")
]
KindOption = Annotated[Kind, typer.Option("--kind", case_sensitive=False)]
DifficultyOption = Annotated[Difficulty, typer.Option("--difficulty", case_sensitive=False)]
Size = Annotated[
    str | None, typer.Option(metavar="WxH", help="The sheet, in cells.", show_default="38x46")
]
PaperOption = Annotated[Paper, typer.Option("--paper", case_sensitive=False)]
LanguageOption = Annotated[Language, typer.Option("--lang", case_sensitive=False)]
Copies = Annotated[int, typer.Option(min=1, help="How many sets of the sheets.")]
Key = Annotated[bool, typer.Option("--key", help="Print the answers alone.")]
Oil = Annotated[int, typer.Option(help="How many oil slicks.")]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="PAPERRACE_PUBLIC_URL",
        help="The game's address as others reach it, for links and QR codes.",
    ),
]


def read_rules(preset: str, settings: list[str] | None) -> Rules:
    options: dict[str, Any] = {}
    for setting in settings or ():
        name, equals, text = (part.strip() for part in setting.lower().partition("="))
        if not equals:
            raise BadInput(
                "bad-setting", "--set takes OPTION=VALUE, not “{value}”.", value=excerpt(setting)
            )
        try:
            value = json.loads("null" if text == "none" else text)
        except (ValueError, RecursionError):
            value = text
        if name == "name":
            value = setting.partition("=")[2].strip()
        options[name.replace("-", "_")] = value
    return Rules.preset(preset.lower(), **options)


def read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[x×х*]\s*(\d{1,9})\s*", text.lower())
    if not found:
        raise BadInput(
            "bad-size",
            "--size takes WIDTHxHEIGHT, as in 38x46, not “{value}”.",
            value=excerpt(text),
        )
    return int(found[1]), int(found[2])


def read_url(text: str | None) -> str | None:
    if text is None:
        return None
    try:
        parts = urlsplit(text)
        good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        good = False
    if not good or len(text) > 200 or re.search(r"[\s?#]", text):
        raise bad_option("--public-url", text, "http://HOST[:PORT][/PATH], https://…")
    return text.rstrip("/")


def read_track(source: str) -> Track:
    """A file, or else a code as it is copied from a sheet or a link."""
    from paperrace.tracks.loading import load_track
    from paperrace.tracks.recipe import Recipe
    from paperrace.tracks.typed_code import read_typed

    if not os.path.lexists(source):
        with suppress(BadInput):
            source = Recipe.from_code(read_typed(source).reference).code
    return load_track(source)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """A progress bar on standard error, where that is a terminal."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = label, progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(
        *columns,
        progress.TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        # A single item may take a minute. With no total, the bar pulses beside the time so far.
        task = bar.add_task(label, total=total if total > 1 else None)
        for item in items:
            yield item
            bar.advance(task)
