"""A track with rules."""

from dataclasses import dataclass

from paperrace.core.rules import Rules
from paperrace.core.track import Track


@dataclass(frozen=True)
class Course:
    """With what the solver made of the two."""

    track_id: str
    track: Track
    rules: Rules
    par: int | None
    solvable: bool
