"""What runs in a driver's own process: loading it, asking it, and finding the line to blame."""

import importlib.machinery
import importlib.util
import inspect
import os
import signal
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from multiprocessing.connection import Connection
from operator import attrgetter
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from paperrace.core.errors import BadInput, printable
from paperrace.core.race import RETIRE, Action, Race, as_move

_LONGEST_REASON = 300
_FILE_MODULE = "paperrace_driver"
"""Not the file's own name, which may be that of a module that is in use."""
_HOME = Path.cwd()
_LIBRARIES = (
    Path(__file__).parents[1],
    *(Path(sysconfig.get_path(each)) for each in ("stdlib", "purelib", "platlib")),
)


class Place(NamedTuple):
    file: str
    line: int


class Reply(NamedTuple):
    place: Place | None
    move: Action = RETIRE
    fault: str | None = None


def is_file(source: str) -> bool:
    """Whether the part of a driver's name before the colon is a path, and not a module."""
    return source.lower().endswith(".py")


def serve(name: str, pipe: Connection, probe: Connection) -> None:
    """Reply once when loaded, then to each race. `probe` asks where a stalled driver is."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What a driver prints must not spoil the report.
    sys.stdout = sys.stderr
    sys.path.insert(0, str(_HOME))
    threading.Thread(target=_answer_probe, args=(probe,), daemon=True).start()
    source, _, attribute = name.rpartition(":")
    try:
        module = _load_file(Path(source)) if is_file(source) else importlib.import_module(source)
    except BaseException as error:
        return pipe.send(_raised(error))
    try:
        driver = attrgetter(attribute)(module)
    except AttributeError:
        return pipe.send(Reply(None, fault=f"has no “{attribute}”"))
    pipe.send(Reply(_definition(driver), fault=None if callable(driver) else "is not callable"))
    track = None
    while True:
        try:
            race = pipe.recv()
        except EOFError:
            return None
        if race.track == track:  # The copy that we have has its indexes built.
            race = replace(race, track=track)
        track = race.track
        pipe.send(_ask(driver, race))


def _load_file(path: Path) -> ModuleType:
    """As when it is run as a script, the file can import those beside it."""
    sys.path.insert(0, str(path.resolve().parent))
    loader = importlib.machinery.SourceFileLoader(_FILE_MODULE, str(path.resolve()))
    spec = importlib.util.spec_from_loader(_FILE_MODULE, loader)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules[_FILE_MODULE] = module
    loader.exec_module(module)
    return module


def _ask(driver: Any, race: Race) -> Reply:
    called: list[FrameType] = []

    def keep_first_frame(frame: FrameType, event: str, _: object) -> None:
        # Once it has returned, the frame still knows at which line.
        if event == "call":
            called.append(frame)
            sys.setprofile(None)

    sys.setprofile(keep_first_frame)
    try:
        move = driver(race)
    except BaseException as error:
        return _raised(error)
    finally:
        sys.setprofile(None)
    place = _innermost((frame, frame.f_lineno) for frame in called)
    try:
        return Reply(place, RETIRE if isinstance(move, str) and move == RETIRE else as_move(move))
    except BadInput as error:
        return Reply(place, fault=f"gave no move: {error}")


def _answer_probe(probe: Connection) -> None:
    try:
        probe.recv()
    except (EOFError, OSError):
        return
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    probe.send(_innermost(reversed(list(traceback.walk_stack(frame)))))


def _raised(error: BaseException) -> Reply:
    place = _innermost(traceback.walk_tb(error.__traceback__))
    text = str(error)
    if isinstance(error, SyntaxError) and error.lineno and _is_users(error.filename or "<"):
        place = _place(str(error.filename), error.lineno)
        text = error.msg
    reason = f"raised {type(error).__name__}" + (f": {text}" if text else "")
    return Reply(place, fault=printable(reason[:_LONGEST_REASON]))


def _innermost(stack: Iterable[tuple[FrameType, int]]) -> Place | None:
    """The last line of the user's own, in a stack that is given from the outside in."""
    lines = [(frame.f_code.co_filename, line) for frame, line in stack]
    own = [(file, line) for file, line in lines if _is_users(file)]
    return _place(*own[-1]) if own else None


def _definition(driver: Any) -> Place | None:
    """Of a function or a method, one inside a `partial`, or an object's `__call__`."""
    for each in driver, getattr(driver, "func", None), type(driver).__call__:
        if code := getattr(inspect.unwrap(each), "__code__", None):  # type: ignore[arg-type]
            return _place(code.co_filename, code.co_firstlineno)
    return None


@cache
def _is_users(file: str) -> bool:
    return not file.startswith("<") and not any(map(Path(file).is_relative_to, _LIBRARIES))


def _place(file: str, line: int) -> Place:
    path = Path(file)
    return Place(
        printable(str(path.relative_to(_HOME) if path.is_relative_to(_HOME) else path)), line
    )
