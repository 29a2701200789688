"""The options of the rules, and the presets.

Each is declared once, with its values and their printed wording. What an option does is in `Rules`
and `Race`, and how the form asks for it in `language/rule_questions.py`.
"""

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from paperrace.core.errors import Message

Movement = Literal["compass", "vector"]
Restart = Literal["last-point", "move-start", "start"]
Contact = Literal["ghost", "block", "solid", "ram"]
Ties = Literal["shared", "order", "photo"]
Topic = Literal["moving", "crashing", "contact", "ties"]


class Plural(NamedTuple):
    one: str
    many: str
    n: int


class Value(NamedTuple):
    value: object
    printed: Message | Plural | None = None
    says_all: bool = False
    """Nothing else of its topic is printed with it."""


class Numbers(NamedTuple):
    least: int
    most: float
    printed: Callable[[int], Message | Plural]


class Option(NamedTuple):
    topic: Topic
    values: list[Value]
    numbers: Numbers | None = None
    """The whole numbers that it takes besides."""
    matters_alone: bool = False
    """Whether it can affect a lone car that never crashes. The solver sees no other."""
    only_for: Movement | None = None

    def find(self, value: object) -> Value | None:
        for each in self.values:
            if type(each.value) is type(value) and each.value == value:
                return each
        numbers = self.numbers
        if numbers and type(value) is int and numbers.least <= value <= numbers.most:
            return Value(value, numbers.printed(value))
        return None


def _turn(degrees: int) -> Value:
    return Value(degrees, Message("Turn by at most {degrees}°.", degrees=degrees))


OPTIONS = {
    "movement": Option("moving", matters_alone=True, values=[
        Value("compass", Message("Move along a line or a diagonal, starting with one cell.")),
        Value("vector"),
    ]),
    "neighbours": Option("moving", matters_alone=True, only_for="vector", values=[
        Value(8, Message("Repeat your last move (at the start, none), then stay on that point or "
                         "pick one of the eight around it.")),
        Value(4, Message("Repeat your last move (at the start, none), then stay on that point or "
                         "pick the next one up, down, left or right.")),
    ]),
    "hold_speed": Option("moving", matters_alone=True, only_for="compass", values=[
        Value(False, Message("Each turn go one cell faster or slower.")),
        Value(True, Message("Each turn keep your speed, or go one cell faster or slower.")),
    ]),
    "max_turn": Option("moving", matters_alone=True, only_for="compass", values=[
        Value(135, Message("Never turn straight back.")), _turn(90), _turn(45),
    ]),
    "max_speed": Option("moving", matters_alone=True, values=[Value(None)], numbers=Numbers(
        1, math.inf, lambda n: Plural(
            "Go at most {n} cell sideways and {n} up or down.",
            "Go at most {n} cells sideways and {n} up or down.", n),
    )),
    "restart": Option("crashing", values=[
        Value("last-point", Message("Touch the edge: stop on your last point on the road.")),
        Value("move-start", Message("Touch the edge: go back to where the move began, and stop.")),
        Value("start", Message("Touch the edge: go back to the start, and begin again.")),
    ]),
    "missed_turns": Option("crashing", values=[
        Value(0, Message("You miss no turn.")),
        Value(1, Message("Then miss a turn.")),
        Value("speed", Message("Then miss as many turns as your speed was.")),
    ], numbers=Numbers(0, 20, lambda n: Plural("Then miss {n} turn.", "Then miss {n} turns.", n))),
    "max_crash_speed": Option("crashing", values=[
        Value(0, Message("Touch the edge and you are out."), says_all=True), Value(None),
    ], numbers=Numbers(
        0, math.inf, lambda n: Message("Above speed {speed} you are out.", speed=n),
    )),
    "contact": Option("contact", values=[
        Value("ram",
            Message("Land on a car: you stop and miss a turn, and its next move is one cell.")),
        Value("solid", Message("You may not stop on another car, or drive through one. With no "
                               "move left, stop where you are.")),
        Value("block", Message("You may not stop on another car. With no move left, stop where "
                               "you are.")),
        Value("ghost", Message("Cars may share a point.")),
    ]),
    "ties": Option("ties", values=[
        Value("shared", Message("Cars that finish in the same round share the place.")),
        Value("order", Message("If cars finish in the same round, the first to move wins.")),
        Value("photo", Message("If cars finish in the same round, the earliest in its move wins.")),
    ]),
}  # fmt: skip
"""By the names of the fields of `Rules`, in the order that they are printed."""


class Preset(NamedTuple):
    name: Message
    options: dict[str, Any]
    """Those that differ from the defaults of `Rules`."""


PRESETS = {
    "classic": Preset(Message("Classic"), {}),
    "classic-strict": Preset(Message("Classic, strict"), {"max_turn": 90}),
    "classic-vector": Preset(Message("Classic with nine points"), {"movement": "vector"}),
    "vector": Preset(
        Message("Nine points, no mercy"),
        {"movement": "vector", "max_crash_speed": 0, "contact": "ghost", "ties": "order"},
    ),
    "family": Preset(Message("Family with lines and diagonals"), {"max_crash_speed": None}),
    "family-vector": Preset(
        Message("Family with nine points"), {"movement": "vector", "max_crash_speed": None}
    ),
}
"""Of two that are as near to some rules, the earlier names them."""
