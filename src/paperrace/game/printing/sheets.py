"""Sheets to print, from tracks on the shelf."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from paperrace.core.errors import BadInput, Message
from paperrace.core.limits import at_most
from paperrace.drawing.paper import SheetOptions
from paperrace.drawing.sheet import Entry
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.campaign.cups import stage_of
from paperrace.game.printing.booklet import Booklet, labelled
from paperrace.game.runtime.files import File, FileKind, key_name
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MOST_COST, MeteredWork, cost_of
from paperrace.language.phrases import track_title
from paperrace.tracks.recipe import Recipe

MOST_IN_BOOKLET = 40


@dataclass
class Printing:
    shelf: Shelf
    work: MeteredWork

    async def sheets(
        self,
        caller: Caller,
        references: Sequence[str],
        options: SheetOptions,
        *,
        new: Sequence[Recipe] = (),
        kind: FileKind,
        copies: int,
        answers: bool,
        blank: bool,
    ) -> File:
        count = len(references) + len(new)
        if bool(count) == blank:
            raise BadInput("nothing-to-print", "Choose either some tracks or blank paper to print.")
        at_most(MOST_IN_BOOKLET, count, Message("tracks"))
        booklet = Booklet(
            track_count=count,
            options=labelled(options, new),
            suffix=f".{kind}",
            copies=copies,
            answers=answers,
            blank=blank,
        )
        # One at a time, so that other people's work gets its turn in between.
        entries = [await self._entry(caller, booklet, reference) for reference in references]
        for recipe in new:
            made, _character = await self.shelf.made_like(caller, recipe)
            entries.append(await self._entry(caller, booklet, made.reference))
        cost = min(1 + sum(cost_of(entry.track.size) for entry in entries), MOST_COST)
        data = await self.work.run(caller, cost, booklet.render, entries)
        name = track_title(caller.words, entries[0].track) if len(entries) == 1 else "paperrace"
        return File(data, name if copies else key_name(caller.words, name), kind)

    async def _entry(self, caller: Caller, booklet: Booklet, reference: str) -> Entry:
        shelved = await self.shelf.find(caller, reference)
        booklet.check_fit(shelved.track)
        stage = stage_of(shelved.reference)
        rules = booklet.options.rules
        if stage and rules.laps == 1:
            rules = replace(rules, laps=stage.laps)
        best = await self.shelf.solution(caller, shelved, rules)
        code = await self.shelf.code_of(shelved)
        return Entry(
            shelved.track,
            best.points if best else (),
            reference=code or shelved.reference,
            code=code,
            rules=rules,
        )
