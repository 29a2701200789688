"""Who takes part in a tournament."""

import glob
import os
from collections.abc import Callable, Iterator, Sequence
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


def labels(names: Sequence[str]) -> list[str]:
    longest = limits.CAR_NAME - _ROOM_FOR_A_NUMBER
    return numbered([printable(name[-longest:]) for name in names])


@contextmanager
def entered(names: Sequence[str], seed: int, seconds: float) -> Iterator[list[Driver]]:
    with ExitStack() as stack:
        drivers: list[Driver] = []
        for name in names:
            if ":" in name:
                driver = SubprocessDriver(name, seconds)
                stack.callback(driver.close)
                drivers.append(driver)
            else:
                drivers.append(bot_named(name, seed))
        yield drivers
