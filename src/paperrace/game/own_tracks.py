"""Tracks and races that people bring or draw."""

import base64
from dataclasses import asdict, dataclass, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from paperrace.core.errors import BadInput, Message
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.formats import documents, versions
from paperrace.game.jobs import board_markup
from paperrace.game.my_tracks import MyTracks
from paperrace.game.ports import Caller
from paperrace.game.rooms import Rooms
from paperrace.game.shelf import Shelf
from paperrace.game.work import MeteredWork, cost_of, cost_of_upload
from paperrace.language.names import track_name
from paperrace.solver import solve_quickly
from paperrace.tracks.drafts.building import build
from paperrace.tracks.drafts.draft import Draft, draft_of
from paperrace.tracks.drafts.tidying import Mark, settled, tidied

if TYPE_CHECKING:
    from paperrace.tracks.importing.report import Imported


@dataclass(frozen=True)
class _Traced:
    """What the editor needs of a photo's reading."""

    draft: Draft
    picture: bytes
    doubt: Message | None


class OwnTracks:
    def __init__(self, shelf: Shelf, rooms: Rooms, mine: MyTracks, work: MeteredWork) -> None:
        self._shelf = shelf
        self._rooms = rooms
        self._work = work
        self._mine = mine

    async def open_file(self, caller: Caller, data: bytes, name: str) -> dict[str, Any]:
        """The `url` of a file's page and what was read; or for a photo, a `draft` to be checked."""
        found = await self._work.run(
            caller, cost_of_upload(data), _opened, data, PurePath(name).stem
        )
        if isinstance(found, _Traced):
            return {
                "draft": found.draft,
                "picture": base64.b64encode(found.picture).decode(),
                "doubt": found.doubt and caller.words(found.doubt),
                "doubt_at": found.doubt and found.doubt.params.get("point"),
            }
        if isinstance(found, tuple):
            live = await self._rooms.create_from(caller, *found)
            return {"url": f"r/{live.room.id}"}
        if isinstance(found, Track):
            track = await self._shelf.without_false_code(caller, found)
            return await self._keep(caller, track) | {"notes": [], "source": None}
        track = await self._shelf.without_false_code(caller, found.track)
        answer = await self._keep(caller, track) | _told(caller, found)
        if larger := found.larger:
            answer["larger"] = _told(caller, larger) | {"draft": larger.draft}
        return answer

    async def draft_of(self, caller: Caller, reference: str) -> Draft:
        _, track = await self._shelf.find(caller, reference)
        name = track_name(caller.words.language, track.name, track.code)
        return draft_of(replace(track, name=name))

    async def check_draft(
        self, caller: Caller, draft: Draft, rules: Rules, *, tidy: bool, mark: Mark | None
    ) -> dict[str, Any]:
        """A draft's picture and par, or what is wrong and where."""
        cost = cost_of(draft.size)
        checked = await self._work.run(caller, cost, _checked, draft, tidy, mark, rules)
        if checked is None:
            return {"line": draft.line, "missed": True}
        sent, (draft, found) = draft.model_dump(), checked
        changes = {key: value for key, value in draft.model_dump().items() if value != sent[key]}
        answer = {"line": draft.line, "changes": changes}
        if isinstance(found, BadInput):
            problem = {
                "code": found.code,
                "message": caller.words(found.message),
                "point": found.message.params.get("point"),
            }
            return answer | {"problem": problem}
        return answer | found

    async def save_draft(self, caller: Caller, draft: Draft) -> dict[str, str]:
        track = await self._work.run(caller, cost_of(draft.size), build, draft)
        return await self._keep(caller, track)

    async def _keep(self, caller: Caller, track: Track) -> dict[str, str]:
        return {"url": f"t/{await self._mine.add(caller, track)}"}


def _told(caller: Caller, imported: "Imported") -> dict[str, Any]:
    return {
        "notes": [caller.words(note) for note in imported.notes],
        "source": imported.sketch and asdict(imported.sketch),
    }


def _opened(data: bytes, name: str) -> "Track | Imported | _Traced | tuple[Race, list[object]]":
    try:
        document = documents.parse_json(data)
    except BadInput:
        document = None
    if documents.format_of(document) == versions.RACE.name:
        return documents.race_from_json(document), documents.drivers_from_json(document)
    if documents.format_of(document):
        return documents.track_from_json(document)
    # These need Shapely and Pillow, which the rest of the game does without.
    from paperrace.tracks.importing.recognise import read_file
    from paperrace.tracks.importing.report import Imported

    found = read_file(data, name, offer=True, enlarge=True)
    return (
        found if isinstance(found, Imported) else _Traced(found.draft, found.picture, found.doubt)
    )


def _checked(
    draft: Draft, tidy: bool, mark: Mark | None, rules: Rules
) -> tuple[Draft, dict[str, Any] | BadInput] | None:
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
        "par": best and best.par,
        "solvable": best is not None,
    }
