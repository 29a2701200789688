"""Who takes part in a tournament."""

import glob
import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from paperrace.bots.bot import bot_named, numbered
from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, printable
from paperrace.core.race import Action, Race
from paperrace.tournament.driver_process import is_file
from paperrace.tournament.subprocess_driver import SubprocessDriver

Driver = Callable[[Race], Action]

MOST_DRIVERS = 100
_ROOM_FOR_A_NUMBER = 4
_PATH_PARTS = re.compile(r".[^/\\.:]*", re.DOTALL)
"""Each part begins with its separator."""


def names_in(arguments: Sequence[str]) -> list[str]:
    """An argument may be a list with commas, and a path may be a pattern: `class/*.py:drive`."""
    names = []
    for argument in arguments:
        is_one = os.path.lexists(argument.rpartition(":")[0])
        for name in [argument] if is_one else argument.split(","):
            names += _expanded(name.strip())
    limits.at_most(MOST_DRIVERS, names, Message("drivers"))
    return names


def _expanded(name: str) -> list[str]:
    if is_file(name):
        raise BadInput("bad-driver", "Say what to call in {file}, as in {file}:drive.", file=name)
    source, _, attribute = name.rpartition(":")
    if not is_file(source) or os.path.lexists(source):
        return [name]
    # A shell leaves the pattern alone, since no file's name ends with the colon and what follows.
    paths = sorted(glob.glob(source))  # noqa: PTH207 - Path.glob takes no absolute pattern.
    return [f"{path}:{attribute}" for path in paths] or [name]


def full_names(names: Sequence[str]) -> list[str]:
    return numbered([printable(name) for name in names])


def short_names(names: Sequence[str]) -> list[str]:
    """Files lose what they all begin and end with: `class/ann.py:drive` becomes `ann`."""
    files = {name: _PATH_PARTS.findall(name) for name in names if is_file(name.rpartition(":")[0])}
    for end in 0, -1:
        while _can_lose(files.values(), end):
            for parts in files.values():
                del parts[end]
    return full_names(["".join(files.get(name, name)).lstrip("/\\.:") or name for name in names])


def _can_lose(paths: Collection[list[str]], end: int) -> bool:
    alike = len({parts[end] for parts in paths}) == 1
    return alike and len(paths) > 1 and min(map(len, paths)) > 1


def car_names(names: Sequence[str]) -> list[str]:
    """The full names, if a race file has room for them."""
    longest = limits.CAR_NAME - _ROOM_FOR_A_NUMBER
    if max(map(len, names)) <= longest:
        return full_names(names)
    return numbered([name[-longest:] for name in short_names(names)])


@contextmanager
def entered(names: Sequence[str], seed: int, seconds: float) -> Iterator[list[Driver]]:
    with ExitStack() as stack:
        drivers: list[Driver] = []
        errors: dict[str, BadInput] = {}
        for name in names:
            try:
                if ":" in name:
                    driver = SubprocessDriver(name, seconds)
                    stack.callback(driver.close)
                    drivers.append(driver)
                else:
                    drivers.append(bot_named(name, seed))
            except BadInput as error:
                errors[name] = error
        if len(errors) > 1:
            # Every fault is told, or a class's would take a run each to find.
            told = " ".join(map(str, errors.values()))
            raise BadInput(
                "bad-driver", "Several drivers cannot be loaded. {problems}", problems=told
            )
        if errors:
            raise errors.popitem()[1]
        yield drivers
