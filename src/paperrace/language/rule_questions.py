"""The rules as a friend would ask about them: four questions, and a picture for each answer."""

from typing import Any, NamedTuple

from paperrace.core.errors import Message
from paperrace.core.options import Plural


class Answer(NamedTuple):
    picture: str
    label: Message
    line: Message
    options: dict[str, Any]
    details: tuple[str, ...] = ()
    """The options that are asked about next."""


class Question(NamedTuple):
    text: Message
    answers: list[Answer]
    """Of those that fit some rules, the last one is theirs."""


class Detail(NamedTuple):
    label: Message
    offered: dict[object, Message | Plural]
    """A link or a file may hold other values, and the form keeps those."""


_STAYING_IN = "missed_turns", "max_crash_speed"

QUESTIONS = {
    "moving": Question(Message("How do you move?"), [
        Answer("vector", Message("Nine points"),
            Message("Repeat your last move, or go to a point next to that one."),
            {"movement": "vector", "neighbours": 8}, ("max_speed",)),
        Answer("five-points", Message("Five points"),
            Message("Repeat your last move, or go one step up, down, left or right from there."),
            {"movement": "vector", "neighbours": 4}, ("max_speed",)),
        Answer("compass", Message("Lines and diagonals"),
            Message("Drive along a line or a diagonal, one cell faster or slower each turn."),
            {"movement": "compass"}, ("max_speed", "max_turn", "hold_speed")),
    ]),
    "crashing": Question(Message("What does a crash cost?"), [
        Answer("last-point", Message("Stop at the edge"),
            Message("You stop on your last point on the road."),
            {"restart": "last-point"}, _STAYING_IN),
        Answer("move-start", Message("One move back"),
            Message("You stop where the move began."), {"restart": "move-start"}, _STAYING_IN),
        Answer("start", Message("Back to the start"),
            Message("You begin the race again."), {"restart": "start"}, _STAYING_IN),
        Answer("out", Message("You are out"),
            Message("One touch of the edge ends your race."), {"max_crash_speed": 0}),
    ]),
    "contact": Question(Message("What happens when cars meet?"), [
        Answer("ramming", Message("Ramming"),
            Message("Land on a car: you stop and miss a turn, and its next move is one cell."),
            {"contact": "ram"}),
        Answer("solid", Message("Go round"),
            Message("You may neither land on another car nor drive through it."),
            {"contact": "solid"}),
        Answer("block", Message("Jump over"),
            Message("You may pass through another car, but not land on it."), {"contact": "block"}),
        Answer("ghost", Message("Share a point"),
            Message("Cars take no notice of each other."), {"contact": "ghost"}),
    ]),
    "ties": Question(Message("Who wins a tie?"), [
        Answer("shared", Message("Both win"),
            Message("Cars that finish in the same round share the place."), {"ties": "shared"}),
        Answer("order", Message("First to move"),
            Message("If cars finish in the same round, the first to move wins."),
            {"ties": "order"}),
        Answer("photo", Message("Photo finish"),
            Message("The car that reaches the line sooner in its move wins."), {"ties": "photo"}),
    ]),
}  # fmt: skip

DETAILS = {
    "max_speed": Detail(Message("Top speed"), {
        None: Message("No top speed"),
        **{n: Message("Top speed {n}", n=n) for n in range(2, 9)},
    }),
    "max_turn": Detail(Message("Sharpest turn"), {
        135: Message("Any turn but straight back"),
        **{n: Message("Turns up to {degrees}°", degrees=n) for n in (90, 45)},
    }),
    "hold_speed": Detail(Message("Speed"), {
        False: Message("Speed must change"), True: Message("Speed may stay the same"),
    }),
    "missed_turns": Detail(Message("Missed turns"), {
        0: Message("Miss no turn"),
        **{n: Plural("Miss {n} turn", "Miss {n} turns", n) for n in range(1, 6)},
        "speed": Message("Miss as many as your speed"),
    }),
    "max_crash_speed": Detail(Message("Out above speed"), {
        None: Message("Nobody is out"),
        **{n: Message("Out above speed {n}", n=n) for n in (3, 5)},
    }),
}  # fmt: skip
