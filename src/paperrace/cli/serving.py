"""The commands of a host: serving the game, and copying what it has stored."""

import errno
import io
import os
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Annotated

import typer

from paperrace.cli import options as opt
from paperrace.core.errors import BadInput, printable
from paperrace.formats import disk

_DEFAULT_PORT = 8000
_SPARE_PORTS = 20
# Windows and macOS let one program listen on 0.0.0.0 and another on 127.0.0.1, at the same port.
_PORTS_CAN_OVERLAP = sys.platform != "linux"


_DATA_VARIABLE = "PAPERRACE_DATA"

Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar=_DATA_VARIABLE,
        help="Where races are kept.",
        show_default="your data folder",
    ),
]


def serve(
    host: Annotated[
        str,
        typer.Option(
            envvar="PAPERRACE_HOST", help="0.0.0.0 lets other devices on your network join."
        ),
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="PAPERRACE_PORT", min=0, max=65535)] = _DEFAULT_PORT,
    data: Data = None,
    public_url: opt.PublicUrl = None,
) -> None:
    """Serve the game for browsers."""
    _run(listen(host, port), data, opt.read_url(public_url), open_browser=False)


def backup(
    output: Annotated[
        Path,
        typer.Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A file, a folder for a file named by the time, or - for the standard output.",
        ),
    ] = Path(),
    data: Data = None,
) -> None:
    """Copy all that the server has stored. It may be running."""
    from paperrace.web.server import backups

    if str(output) == "-":
        if sys.stdout.isatty():
            raise BadInput("bad-output", "A backup is no text. Send it to a file, with > or -o.")
        backups.send(_folder(data), sys.stdout.buffer)
        return
    is_folder = os.path.isdir  # Unlike `Path`'s, it takes any name.
    if is_folder(output):
        output /= time.strftime("paperrace-%Y-%m-%d-%H%M%S.sqlite3")
    backups.save(_folder(data), output)
    print(printable(f"Wrote {output}"))


def play() -> None:
    """Serve on this computer and open the browser. Any nearby port will do."""
    for port in range(_DEFAULT_PORT, _DEFAULT_PORT + _SPARE_PORTS):
        try:
            listener = listen("127.0.0.1", port)
        except BadInput:
            continue
        return _run(listener, None, None, open_browser=True)
    return _run(listen("127.0.0.1", 0), None, None, open_browser=True)


def _folder(given: Path | None) -> Path:
    import platformdirs

    named = given or os.environ.get(_DATA_VARIABLE)
    # A service's user may have no home to look up.
    return Path(named) if named else platformdirs.user_data_path("paperrace", appauthor=False)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        if port and _PORTS_CAN_OVERLAP:
            _check_nobody_answers(host, port, family)
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                "port-in-use",
                "Port {port} is already in use. Choose another with --port.",
                port=port,
            ) from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else disk.reason(error)
    except (UnicodeError, TypeError) as error:
        reason = str(error)
    else:
        # Accepted sockets inherit this. Without it, small answers wait for a delayed ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise BadInput("cannot-listen", "Cannot listen on {host}: {reason}.", host=host, reason=reason)


def _check_nobody_answers(host: str, port: int, family: socket.AddressFamily) -> None:
    # Binding first proves that the address is this computer's, so no other one is called.
    with socket.create_server((host, port), family=family) as trial:
        bound, *rest = trial.getsockname()
    with socket.socket(family) as caller:
        caller.settimeout(0.25)  # Windows takes seconds to say that nobody is there.
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
        if caller.connect_ex((own, *rest)) == 0:
            raise OSError(errno.EADDRINUSE, "")


def _run(
    listener: socket.socket, data: Path | None, public_url: str | None, *, open_browser: bool
) -> None:
    import webbrowser

    from paperrace.web.server.running import Server
    from paperrace.web.settings import Settings

    host, port = listener.getsockname()[:2]
    settings = Settings(_folder(data), host, port, public_url)
    server = Server(settings)
    print(f"paperrace is at {settings.local_url}  (Ctrl+C stops it; races are kept)")
    if shared := settings.shared_url:
        print(f"On a tablet or phone, open {shared} or scan this:")
        print_qr(shared)
    elif settings.is_open:
        print("This computer seems to be on no network, so other devices cannot reach it yet.")
    print(end="", flush=True)
    if open_browser:
        # A browser that runs in the terminal would block, and the game would never start.
        threading.Thread(target=webbrowser.open, args=[settings.local_url], daemon=True).start()
    server.run(listener)


def print_qr(link: str) -> None:
    """In black and white of its own: the terminal's colours could be either way round."""
    import segno
    from rich.console import Console
    from rich.text import Text

    code = segno.make_qr(link)
    # Themes change the first 16 colours, but not these.
    white, black = "color(231)", "color(16)"
    if _can_print("▀"):
        code.terminal(blocks := io.StringIO(), compact=True, border=2)
        rows = [Text(row, f"{white} on {black}") for row in blocks.getvalue().splitlines()]
    else:
        light, dark = ("##", f"{white} on {white}"), ("  ", f"on {black}")
        rows = [
            Text.assemble(*(dark if module else light for module in row))
            for row in code.matrix_iter(border=2)
        ]
    Console(no_color=False).print(*rows, sep="\n", soft_wrap=True)


def _can_print(text: str) -> bool:
    return bool(text.encode(sys.stdout.encoding or "ascii", "ignore"))
