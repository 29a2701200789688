"""A set of rules, and which moves may follow which."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, Literal, Self

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, excerpt, printable
from paperrace.core.options import OPTIONS, PRESETS, Contact, Movement, Option, Restart, Ties
from paperrace.core.track import Move, Track, check_is_track

STILL: Move = (0, 0)
DIRECTIONS: tuple[Move, ...] = (
    (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1),
)  # fmt: skip


def speed(move: Move) -> int:
    return max(abs(move[0]), abs(move[1]))


def slides(velocity: Move, *, on_oil: bool, hit: bool = False) -> bool:
    """What oil does: a moving car must repeat its last move, unless it has just been rammed."""
    return on_oil and velocity != STILL and not hit


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One set of options. The defaults are the `classic` preset."""

    movement: Movement = "compass"
    max_turn: int = 135
    hold_speed: bool = False
    neighbours: int = 8
    max_speed: int | None = None
    missed_turns: int | Literal["speed"] = 1
    max_crash_speed: int | None = 5
    restart: Restart = "last-point"
    contact: Contact = "ram"
    ties: Ties = "shared"
    laps: int = 1
    name: str = field(default="", compare=False)
    """What its players call it. It decides nothing."""

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if not option.find(value := getattr(self, name)):
                raise bad_option(name, value, _allowed(option))
        check_range("laps", self.laps, 1, limits.LAPS)
        name = self.name
        if not isinstance(name, str) or len(name) > limits.RULES_NAME or printable(name) != name:
            allowed = Message("one line of at most {most} letters", most=limits.RULES_NAME)
            raise bad_option("name", name, allowed)

    @classmethod
    def preset(cls, name: str = "classic", /, **options: Any) -> Self:
        """A preset, with any options changed: `Rules.preset("vector", laps=2)`."""
        if not isinstance(name, str) or name not in PRESETS:
            raise BadInput(
                "unknown-preset",
                "There is no preset “{name}”. Choose from: {choices}.",
                name=excerpt(name),
                choices=", ".join(PRESETS),
            )
        known = [each.name for each in fields(cls)]
        for option in options:
            if option not in known:
                raise BadInput(
                    "unknown-option",
                    "Unknown option “{name}”. The options are: {choices}.",
                    name=excerpt(option),
                    choices=", ".join(known),
                )
        return cls(**PRESETS[name].options | options)

    def as_preset(self, among: Iterable[str] = PRESETS) -> tuple[str, dict[str, Any]]:
        """The nearest preset, and the options that differ from it."""
        mine = asdict(self).items()
        differences = {
            name: {key: value for key, value in mine if getattr(self.preset(name), key) != value}
            for name in among
        }
        return min(differences.items(), key=lambda pair: len(pair[1]))

    def moves_after(
        self, velocity: Move, *, on_oil: bool = False, hit: bool = False
    ) -> tuple[Move, ...]:
        """The moves open to a car that nobody blocks, sorted."""
        if slides(velocity, on_oil=on_oil, hit=hit):
            return (velocity,)
        if self.movement == "vector":
            moves = _vector_moves(STILL if hit else velocity, self.neighbours)
            if hit:
                return tuple(move for move in moves if move != STILL)
        else:
            now = speed(velocity)
            steady = (now,) if self.hold_speed else ()
            speeds = (1,) if hit else (now - 1, *steady, now + 1)
            moves = _compass_moves(velocity, self.max_turn, speeds)
        if self.max_speed is None or speed(velocity) < self.max_speed:
            return moves
        return tuple(move for move in moves if speed(move) <= self.max_speed)

    @property
    def blocks(self) -> bool:
        """Whether a car can make another's move illegal."""
        return self.contact in ("block", "solid")

    def turns_missed(self, move: Move) -> int:
        """By a car that crashes on this move, and stays in the race."""
        return speed(move) if self.missed_turns == "speed" else self.missed_turns

    def survives(self, move: Move) -> bool:
        """Whether a car that crashes on this move stays in the race."""
        return self.max_crash_speed is None or speed(move) <= self.max_crash_speed

    def alone(self) -> Self:
        """These rules for a lone car that never crashes: irrelevant options get fixed values."""
        usual = Rules.preset("vector" if self.movement == "vector" else "classic")
        irrelevant = (
            name
            for name, option in OPTIONS.items()
            if not option.matters_alone or option.only_for not in (None, self.movement)
        )
        return replace(self, name="", **{name: getattr(usual, name) for name in irrelevant})

    def check_fit(self, track: Track) -> None:
        check_is_track(track)
        if self.laps > 1 and not track.circuit:
            raise BadInput(
                "laps-on-sprint",
                "A sprint is driven once, so laps cannot be {laps}.",
                laps=self.laps,
            )


def as_rules(rules: Rules | str | None) -> Rules:
    """Rules, or a preset by its name. None is the default preset."""
    if rules is None:
        return Rules()
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


def _allowed(option: Option) -> Message | str:
    numbers = option.numbers
    listed = ", ".join(
        "null" if each.value is None else str(each.value).lower()
        for each in option.values
        if not (numbers and isinstance(each.value, int))
    )
    if numbers is None:
        return listed
    if numbers.most == math.inf:
        return Message("a whole number from {least}, or {other}", least=numbers.least, other=listed)
    return Message(
        "a whole number from {least} to {most}, or {other}",
        least=numbers.least,
        most=numbers.most,
        other=listed,
    )


def check_range(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        allowed = Message("a whole number from {least} to {most}", least=least, most=most)
        raise bad_option(name, value, allowed)


def bad_option(option: str, value: object, allowed: object) -> BadInput:
    return BadInput(
        "bad-option",
        "Option {name} cannot be “{value}”. It takes: {allowed}.",
        name=option,
        value=excerpt(value),
        allowed=allowed,
    )


@lru_cache(maxsize=4096)
def _vector_moves(velocity: Move, neighbours: int) -> tuple[Move, ...]:
    changes = [STILL, *(DIRECTIONS if neighbours == 8 else DIRECTIONS[::2])]
    return tuple(sorted((velocity[0] + dx, velocity[1] + dy) for dx, dy in changes))


@lru_cache(maxsize=4096)
def _compass_moves(velocity: Move, max_turn: int, speeds: tuple[int, ...]) -> tuple[Move, ...]:
    if velocity == STILL:
        return tuple(sorted(DIRECTIONS))
    now = speed(velocity)
    heading = DIRECTIONS.index((velocity[0] // now, velocity[1] // now))
    turns = range(-max_turn // 45, max_turn // 45 + 1)
    directions = [DIRECTIONS[(heading + turn) % 8] for turn in turns]
    return tuple(sorted({(dx * each, dy * each) for dx, dy in directions for each in speeds}))
