"""Checking and keeping the tracks that people draw."""

from contextlib import suppress
from dataclasses import dataclass, replace

from paperrace.core.errors import BadInput
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.game.authoring.view import Address, DraftVerdict, place_of
from paperrace.game.catalog.jobs import board_markup
from paperrace.game.catalog.my_tracks import MyTracks
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.runtime.errors import NotFound
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MeteredWork, cost_of
from paperrace.language.names import track_name
from paperrace.solver import solve_quickly
from paperrace.tracks.drafts.building import build
from paperrace.tracks.drafts.draft import Draft, draft_of
from paperrace.tracks.drafts.tidying import Mark, settled, tidied


@dataclass
class Editor:
    shelf: Shelf
    mine: MyTracks
    work: MeteredWork

    async def draft_of(self, caller: Caller, reference: str) -> Draft:
        _, track = await self.shelf.find(caller, reference)
        name = track_name(caller.words, track.name, track.code)
        return draft_of(replace(track, name=name))

    async def check_draft(
        self, caller: Caller, draft: Draft, rules: Rules, *, tidy: bool, mark: Mark | None
    ) -> DraftVerdict:
        """A draft's picture and par, or what is wrong and where."""
        cost = cost_of(draft.size)
        checked = await self.work.run(caller, cost, _checked, draft, tidy, mark, rules)
        if checked is None:
            return {"line": draft.line, "missed": True}
        sent, (draft, found) = draft.model_dump(), checked
        changes = {key: value for key, value in draft.model_dump().items() if value != sent[key]}
        if isinstance(found, BadInput):
            message, point = caller.words(found.message), place_of(found.message)
            found = {"problem": {"code": found.code, "message": message, "point": point}}
        return {"line": draft.line, "changes": changes, **found}

    async def save_draft(self, caller: Caller, draft: Draft, was: str = "") -> Address:
        track = await self.work.run(caller, cost_of(draft.size), build, draft)
        url = f"t/{await self.mine.add(caller, track)}"
        if was:
            await self._unlist_if_renamed(caller, was, track)
        return {"url": url}

    async def _unlist_if_renamed(self, caller: Caller, reference: str, track: Track) -> None:
        # A draft may outlive the track that it came from.
        with suppress(NotFound, BadInput):
            _, before = await self.shelf.find(caller, reference)
            if before.name != track.name and replace(before, name=track.name) == track:
                await self.mine.mark(caller, reference, mine=False)


def _checked(
    draft: Draft, tidy: bool, mark: Mark | None, rules: Rules
) -> tuple[Draft, DraftVerdict | BadInput] | None:
    draft = tidied(draft) if tidy else draft
    understood = settled(draft, mark) if mark else draft
    if understood is None:
        return None
    draft = understood
    try:
        track = build(draft)
    except BadInput as error:
        return draft, error
    best = solve_quickly(track, rules)
    return draft, {
        "board": board_markup(track),
        "circuit": track.circuit,
        "par": best.par if best else None,
        "solvable": best is not None,
    }
