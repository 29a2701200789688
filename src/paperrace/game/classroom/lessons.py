"""Short lessons on vectors. Tests hold the figures in their answers to the rules and the solver."""

from dataclasses import dataclass

from paperrace.core.errors import Message
from paperrace.core.rules import Rules
from paperrace.drawing.worksheet import Question, Worksheet
from paperrace.game.catalog.bundled import BUNDLED_NAMES
from paperrace.game.rooms.seats import Vectors

RULES = Rules.preset("family-vector")
"""Only with the nine points is a move's change an acceleration of a steady size."""


@dataclass(frozen=True)
class Lesson:
    id: str
    aim: Message
    plan: tuple[Message, ...]
    """For the teacher."""
    vectors: Vectors
    sheet: Worksheet

    @property
    def reference(self) -> str:
        return f"lesson-{self.id}"


def lesson_of(reference: str) -> Lesson | None:
    return next((lesson for lesson in LESSONS if lesson.reference == reference), None)


_ADDING = Lesson(
    id="adding",
    aim=Message("A move is a vector. Add a change to it, and you have the next move."),
    plan=(
        Message("On the big screen, name a change and ask for the sum. Then type it, and see."),
        Message("Hand out the worksheet. A wrong sum soon shows: the car leaves the road."),
        Message("Let pairs drive the track, typing each change. Who can make par, 7 moves?"),
    ),
    vectors="typed",
    sheet=Worksheet(
        title=BUNDLED_NAMES["lesson-adding"],
        text=Message(
            "A car’s move is its velocity: so many cells along x, and so many along y. Each turn "
            "the driver adds a small change, the acceleration. The sum is the new move. Add that "
            "to the position to see where the car lands."
        ),
        table="motion",
        lines=(((1, 0), (2, -1), (3, 0), (4, 0), (3, 1), (2, 2), (2, 3), (3, 2), (4, 1), (3, 0)),),
        questions=(
            Question(Message("Fill in the table, and draw each move on the track as an arrow.")),
            Question(
                Message("Add up all the accelerations. Where else is that sum in the table?"),
                Message("(3, 0). It is the last velocity, since the car began at rest."),
            ),
            Question(
                Message("Add up all the velocities. What does that sum tell you?"),
                Message("(27, 8). It leads straight from the first position to the last."),
            ),
        ),
    ),
)

_BRAKING = Lesson(
    id="braking",
    aim=Message("Stopping takes 1 + 2 + … + n cells, so twice the speed needs far more road."),
    plan=(
        Message(
            "On the big screen, speed up until the class shouts “Brake!”. It is often too late."
        ),
        Message("Hand out the worksheet. The sums in its table are the triangular numbers."),
        Message("Drive it again by the answer, and look at the graph of speed: a triangle."),
    ),
    vectors="on",
    sheet=Worksheet(
        title=BUNDLED_NAMES["lesson-braking"],
        text=Message(
            "Speed can change by only one cell a turn. A car that moves 3 cells and then brakes "
            "as hard as it can stands still after 3 + 2 + 1 = 6 cells. That is its braking "
            "distance from speed 3."
        ),
        table="braking",
        lines=((*((speed, 0) for speed in (1, 2, 3, 4, 5, 4, 3, 2, 1)), (0, 1), (0, 2), (0, 3)),),
        questions=(
            Question(Message("Fill in the table.")),
            Question(
                Message("Write 1 + 2 + … + n forwards and backwards, and add. Find a formula."),
                Message("Each of the n pairs makes n + 1, so the distance is n × (n + 1) / 2."),
            ),
            Question(
                Message("Compare speed 10 with speed 5. Does twice the speed take twice the road?"),
                Message("No: 55 cells against 15, which is nearly four times as far."),
            ),
            Question(
                Message(
                    "The corner is 25 cells away, and can be taken only at speed 1. "
                    "What is the highest safe speed? Draw the fastest drive."
                ),
                Message(
                    "Speed 5: speeding up takes 1 + 2 + 3 + 4 = 10 cells, and braking the other 15."
                ),
            ),
        ),
    ),
)

_SHORT_ROAD = (
    (1, 0), (2, 0), (3, 0), (2, 0), (1, 0), (0, 1), (0, 1), (1, 0), (2, 0),
    (3, 0), (2, 0), (1, 0), (0, -1), (0, -1), (1, 0), (2, 0), (3, 0), (3, 0),
)  # fmt: skip

_FASTEST = Lesson(
    id="fastest",
    aim=Message("Turning takes acceleration too, so a long, smooth road can beat a short one."),
    plan=(
        Message("Show the track and take a vote: which road is quicker?"),
        Message("Hand out the worksheet. Half of the class begins with each road."),
        Message("Collect the best results on the board, and ask where the short road lost."),
    ),
    vectors="on",
    sheet=Worksheet(
        title=BUNDLED_NAMES["lesson-fastest"],
        text=Message(
            "Two roads lead to the finish. Each turn, repeat your last move, and change its x and "
            "its y by at most 1 each. Do not touch the edge on the way. Time is counted in moves."
        ),
        table="roads",
        lines=(
            _SHORT_ROAD,
            ((1, 1), (2, 2), (2, 3), (3, 2), (4, 1), (5, 0), (4, -1), (3, -2), (2, -3), (2, -3)),
        ),
        questions=(
            Question(Message("Drive each road in as few moves as you can.")),
            Question(
                Message(
                    "Fill in the table. A move’s length is the square root of x² + y², "
                    "and the average speed is the whole length divided by the moves."
                )
            ),
            Question(
                Message("Which road is quicker, and why?"),
                Message(
                    "The long one. At each sharp corner the car must slow down to speed 1, and "
                    "that takes a move for each cell of speed. On the wide bend the car turns a "
                    "little on every move, and keeps its speed."
                ),
            ),
        ),
    ),
)

LESSONS = (_ADDING, _BRAKING, _FASTEST)
