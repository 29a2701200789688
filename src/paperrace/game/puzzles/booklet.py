"""A booklet of puzzles: which pages it has. The command and the pages both use this."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperrace.bots.puzzles import Puzzle
from paperrace.core.errors import Message
from paperrace.core.limits import at_most
from paperrace.drawing import output
from paperrace.drawing.paper import SheetOptions
from paperrace.drawing.puzzle_sheet import PUZZLES_ON_A_PAGE, puzzle_pages
from paperrace.game.printing.booklet import MOST_PAGES


@dataclass(frozen=True, kw_only=True)
class PuzzleBooklet:
    """Making one checks its length, so that a mistake is refused before any slow work."""

    seed: int
    count: int
    options: SheetOptions
    copies: int = 1
    answers: bool = False

    def __post_init__(self) -> None:
        at_most(MOST_PAGES, self.page_count, Message("pages"))

    @property
    def page_count(self) -> int:
        sheets = (self.count + PUZZLES_ON_A_PAGE - 1) // PUZZLES_ON_A_PAGE
        return sheets * (self.copies + self.answers)

    def render(self, puzzles: Sequence[Puzzle]) -> bytes:
        """Each copy is a whole set, ready to hand out. Then the answers, once."""
        pages = puzzle_pages(puzzles, self.options, self.seed) * self.copies
        if self.answers:
            pages += puzzle_pages(puzzles, self.options, self.seed, answers=True)
        return output.render(pages, ".pdf")
