"""The options of the rules, and the presets.

Each is declared once, with its values and their wording. Checking, the rules form and the printed
rules all read this. What an option does is in `Rules` and `Race`.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, cast

from paperrace.core.errors import Message

Movement = Literal["compass", "vector"]
Restart = Literal["last-point", "move-start"]
Contact = Literal["ghost", "block", "ram"]
Ties = Literal["shared", "order", "photo"]
Topic = Literal["moving", "crashing", "contact", "ties"]


class Value(NamedTuple):
    value: object
    answer: Message | str
    """In the form."""
    printed: Message | None = None
    says_all: bool = False
    """Nothing else of its topic is printed with it."""


class Option(NamedTuple):
    question: Message
    topic: Topic
    sentence: int
    """Its place in the printed paragraph on that topic."""
    values: list[Value]
    matters_alone: bool = False
    """Whether it can affect a lone car that never crashes. The solver sees no other."""
    compass_only: bool = False
    any_number: Callable[[int], Value] | None = None
    """If it also takes whole numbers that the form does not offer."""

    def find(self, value: object) -> Value | None:
        for each in self.values:
            if type(each.value) is type(value) and each.value == value:
                return each
        is_number = type(value) is int and value >= 0
        return self.any_number(cast(int, value)) if self.any_number and is_number else None


def _turn(degrees: int) -> Value:
    return Value(degrees, f"{degrees}°", Message("Turn by at most {degrees}°.", degrees=degrees))


def _crash_speed(speed: int) -> Value:
    printed = Message("Above speed {speed} you are out.", speed=speed)
    return Value(speed, Message("Above speed {speed}", speed=speed), printed)


OPTIONS = {
    "movement": Option(
        Message("Moving"), "moving", 1, matters_alone=True, values=[
            Value("compass", Message("Along lines and diagonals"),
                Message("Move along a line or a diagonal, starting with one cell.")),
            Value("vector", Message("To one of nine points"),
                Message("Repeat your last move, then stay on that point or pick one of the eight "
                        "around it.")),
        ],
    ),
    "max_turn": Option(
        Message("Sharpest turn"), "moving", 3, matters_alone=True, compass_only=True, values=[
            Value(135, "135°", Message("Never turn straight back.")), _turn(90), _turn(45),
        ],
    ),
    "hold_speed": Option(
        Message("Speed"), "moving", 2, matters_alone=True, compass_only=True, values=[
            Value(False, Message("Must change each turn"),
                Message("Each turn go one cell faster or slower.")),
            Value(True, Message("May stay the same"),
                Message("Each turn keep your speed, or go one cell faster or slower.")),
        ],
    ),
    "max_crash_speed": Option(
        Message("A crash puts you out"), "crashing", 2, any_number=_crash_speed, values=[
            Value(0, Message("Always"), Message("Touch the edge and you are out."), says_all=True),
            *map(_crash_speed, range(1, 11)),
            Value(None, Message("Never")),
        ],
    ),
    "restart": Option(
        Message("After a crash, restart"), "crashing", 1, values=[
            Value("last-point", Message("On your last point on the road"),
                Message("Touch the edge: stop on your last point on the road and miss a turn.")),
            Value("move-start", Message("Where the move began"),
                Message("Touch the edge: go back to where the move began, stop, and miss a turn.")),
        ],
    ),
    "contact": Option(
        Message("Landing on another car"), "contact", 1, values=[
            Value("ram", Message("Rams it"),
                Message("Land on a car: you stop and miss a turn, and its next move is one cell.")),
            Value("block", Message("Is not allowed"), Message("You may not stop on another car.")),
            Value("ghost", Message("Does nothing"), Message("Cars may share a point.")),
        ],
    ),
    "ties": Option(
        Message("Finishing in the same round"), "ties", 1, values=[
            Value("shared", Message("The place is shared"),
                Message("Cars that finish in the same round share the place.")),
            Value("order", Message("The first to move wins"),
                Message("If cars finish in the same round, the first to move wins.")),
            Value("photo", Message("Photo finish"),
                Message("If cars finish in the same round, the earliest in its move wins.")),
        ],
    ),
}  # fmt: skip
"""By the names of the fields of `Rules`, in the form's order. Laps are asked with the track."""


class Preset(NamedTuple):
    name: Message
    line: Message
    options: dict[str, Any]
    """Those that differ from the defaults of `Rules`."""


PRESETS = {
    "classic": Preset(
        Message("Classic"), Message("The same, but a crash above speed 5 puts you out."), {}
    ),
    "classic-strict": Preset(
        Message("Classic, strict"),
        Message("Classic, and no turn is sharper than a right angle."),
        {"max_turn": 90},
    ),
    "classic-vector": Preset(
        Message("Classic with nine points"),
        Message("Repeat your last move, or go to a point next to that one."),
        {"movement": "vector"},
    ),
    "vector": Preset(
        Message("Nine points, no mercy"),
        Message("The same nine points, but any crash puts you out, and cars never collide."),
        {"movement": "vector", "max_crash_speed": 0, "contact": "ghost", "ties": "order"},
    ),
    "family": Preset(
        Message("Family"),
        Message("Drive along lines and diagonals. A crash costs a turn, and nobody is out."),
        {"max_crash_speed": None},
    ),
}
"""Of two that are as near to some rules, the earlier names them."""
OFFERED_PRESETS = {"family": PRESETS["family"]} | PRESETS
"""In the forms' order."""
