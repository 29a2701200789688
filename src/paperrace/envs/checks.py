"""What `step` and `reset` are handed. Unchecked, NumPy would give a wrong index some meaning."""

import operator
import warnings
from typing import Any

import numpy as np

from paperrace.core.arrays import Bools, Ints
from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.rules import bad_option


def _bad_action(action: object, count: int) -> BadInput:
    return BadInput(
        "bad-action",
        "“{action}” is not an action. An action is a whole number from 0 to {last}.",
        action=excerpt(action),
        last=count - 1,
    )


def one_action(action: Any, count: int) -> int:
    try:
        number = operator.index(action)
    except TypeError:
        raise _bad_action(action, count) from None
    if not 0 <= number < count:
        raise _bad_action(action, count)
    return number


def many_actions(actions: Any, count: int, cars: int) -> Ints:
    given = np.asarray(actions)
    if given.shape not in ((), (cars,)):
        raise BadInput(
            "bad-action",
            "The actions must have the shape {wanted}, not {shape}.",
            wanted=(cars,),
            shape=given.shape,
        )
    if not np.issubdtype(given.dtype, np.integer):
        raise _bad_action(given.flat[0], count)
    wrong = (given < 0) | (given >= count)
    if wrong.any():
        raise _bad_action(given[wrong][0], count)
    return given.astype(np.int64, copy=False)


def seeds(seed: Any, cars: int) -> list[int | None]:
    """One for each car. As in Gymnasium, a lone number is the first of a run."""
    allowed = Message("a whole number from 0, or a list of one for each car")
    try:
        given = list(seed) if np.iterable(seed) else list(range(seed, seed + cars))
        found = [None if each is None else operator.index(each) for each in given]
    except TypeError:
        raise bad_option("seed", seed, allowed) from None
    if len(found) != cars or any(each is not None and each < 0 for each in found):
        raise bad_option("seed", seed, allowed)
    return found


def reset_options(options: dict[str, Any] | None, *known: str) -> dict[str, Any]:
    """Warns of the others, and does not refuse them: a wrapper may have options of its own."""
    for name in options or {}:
        if name not in known:
            takes = ", ".join(known) or "none"
            warnings.warn(
                f"The reset option {name!r} is unknown, and is ignored. Known options: {takes}.",
                stacklevel=3,
            )
    return options or {}


def start_indexes(start: Any, count: int, shape: tuple[int, ...] = ()) -> Ints:
    """Indexes into a track's `starts`. One index serves for any number of cars."""
    given = np.asarray(start)
    if (
        given.shape not in ((), shape)
        or not np.issubdtype(given.dtype, np.integer)
        or ((given < -count) | (given >= count)).any()
    ):
        allowed = Message("for each car, a whole number from 0 to {last}", last=count - 1)
        raise bad_option("start", start, allowed)
    return np.broadcast_to(given, shape)


def reset_mask(mask: Any, cars: int) -> Bools:
    given = np.asarray(mask)
    if given.shape != (cars,) or given.dtype != np.bool_ or not given.any():
        allowed = Message("a boolean for each car, of which at least one is true")
        raise bad_option("reset_mask", mask, allowed)
    return given
