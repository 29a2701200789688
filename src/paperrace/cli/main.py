"""The entry point: bad input ends here, as one message and status 2."""

import io
import sys
from typing import Annotated

import typer

from paperrace.cli import making, puzzles, racing, serving, tournament
from paperrace.core.errors import PaperraceError, printable

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serving.serve)
app.command()(serving.backup)
app.command()(making.generate)
app.command("print")(making.print_sheets)
app.command("import")(making.import_file)
app.command()(puzzles.puzzles)
app.command()(racing.replay)
app.command()(racing.solve)
app.command()(racing.race)
app.command()(racing.check)
app.command()(tournament.tournament)


@app.callback(invoke_without_command=True)
def bare(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Racetrack, the pencil-and-paper racing game. With no command, opens it in your browser."""
    if version:
        from importlib.metadata import version as version_of

        print("paperrace", version_of("paperrace"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        serving.play()


def main() -> None:
    # A Windows console or a pipe may not take every letter of a name.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(prog_name="paperrace", standalone_mode=False))
    except typer.TyperException as error:
        _refuse(printable(error.format_message()))
    except PaperraceError as error:
        _refuse(str(error))


def _refuse(message: str) -> None:
    print(f"paperrace: {message}", file=sys.stderr)
    sys.exit(2)
