"""A booklet: which pages it has, and in which order. The command and the pages both use this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from paperrace.core.errors import BadInput, Message
from paperrace.core.limits import at_most
from paperrace.core.track import Track
from paperrace.drawing import output, paper, sheet
from paperrace.drawing.picture import Picture
from paperrace.language.catalog import Words
from paperrace.language.phrases import DIFFICULTY_NAMES, KIND_NAMES
from paperrace.tracks.recipe import Recipe

MOST_PAGES = 600


def labelled(options: paper.SheetOptions, new: Sequence[Recipe]) -> paper.SheetOptions:
    """With the number and every choice that decide a booklet's new tracks."""
    if not new:
        return options
    _, first = Words(options.language), new[0]
    parts = [
        _("Booklet {number}", number=first.seed),
        _.plural("{n} track", "{n} tracks", len(new)),
        _("{size} mm", size=options.cell),
        _(KIND_NAMES[first.kind]),
        _(DIFFICULTY_NAMES[first.difficulty]),
        *([f"{_('Oil')}: {first.oil}"] if first.oil else []),
    ]
    return replace(options, booklet=" · ".join(parts))


@dataclass(frozen=True, kw_only=True)
class Booklet:
    """Making one checks its length, so that a mistake is refused before any slow work."""

    track_count: int
    options: paper.SheetOptions
    suffix: str = ".pdf"
    copies: int = 1
    answers: bool = False
    blank: bool = False

    def __post_init__(self) -> None:
        if self.blank and not (self.copies or self.track_count):
            raise BadInput("nothing-to-print", "Blank paper has no answers to print.")
        self._check_length(self.track_count * (1 + self.options.vectors))

    def _check_length(self, each_set: int) -> None:
        pages = each_set * (self.copies + self.answers) + self.blank * self.copies
        at_most(MOST_PAGES, pages, Message("pages"))
        output.check_suffix(self.suffix, pages)

    def check_fit(self, track: Track) -> None:
        self.options.rules.check_fit(track)
        sheet.page_count(track.size, self.options)

    def pages(self, entries: Sequence[sheet.Entry]) -> list[Picture]:
        """Each copy is a whole set, ready to hand out. Then the answers, once, and blank paper."""
        if len(entries) > 1 or self.answers:
            entries = [replace(entry, number=number) for number, entry in enumerate(entries, 1)]
        each_set = sum(sheet.entry_page_count(entry, self.options) for entry in entries)
        self._check_length(each_set)  # Split tracks and long tables may have made it too long.
        pages = [page for each in entries for page in sheet.track_pages(each, self.options)]
        pages *= self.copies
        if self.answers:
            for entry in entries:
                pages += sheet.track_pages(entry, self.options, answer=True)
        if self.blank:
            pages += [sheet.blank_page(self.options)] * self.copies
        return pages

    def render(self, entries: Sequence[sheet.Entry]) -> bytes:
        return output.render(self.pages(entries), self.suffix)
