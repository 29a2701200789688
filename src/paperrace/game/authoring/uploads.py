"""Opening a file that someone brings: a race, a track, or anything that can be imported."""

import base64
from dataclasses import dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING, cast

from paperrace.core.errors import BadInput, Message
from paperrace.core.race import Race
from paperrace.core.track import Track
from paperrace.formats import documents, versions
from paperrace.game.authoring.view import ImportReport, OpenedFile, SourceLines, place_of
from paperrace.game.catalog.my_tracks import MyTracks
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.rooms.setup import RoomSetup
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MeteredWork, cost_of_upload
from paperrace.tracks.drafts.draft import Draft

if TYPE_CHECKING:
    from paperrace.tracks.importing.report import Imported


@dataclass(frozen=True)
class _Traced:
    """What the editor needs of a photo's reading."""

    draft: Draft
    picture: bytes
    doubt: Message | None


@dataclass(frozen=True)
class _Unclear:
    doubt: Message
    readings: list[tuple[str, Message, SourceLines]]


@dataclass
class Uploads:
    shelf: Shelf
    setup: RoomSetup
    mine: MyTracks
    work: MeteredWork

    async def open_file(
        self, caller: Caller, data: bytes, name: str, take: str | None = None
    ) -> OpenedFile:
        found = await self.work.run(
            caller, cost_of_upload(data), _opened, data, PurePath(name).stem, take
        )
        if isinstance(found, _Unclear):
            return {
                "doubt": caller.words(found.doubt),
                "readings": [
                    {"take": word, "label": caller.words(what), "source": source}
                    for word, what, source in found.readings
                ],
            }
        if isinstance(found, _Traced):
            return {
                "draft": found.draft,
                "picture": base64.b64encode(found.picture).decode(),
                "doubt": caller.words(found.doubt) if found.doubt else None,
                "doubt_at": place_of(found.doubt) if found.doubt else None,
            }
        if isinstance(found, tuple):
            live = await self.setup.create_from(caller, *found)
            return {"url": f"r/{live.room.id}"}
        if isinstance(found, Track):
            return {"url": await self._keep(caller, found), "notes": [], "source": None}
        answer = cast(
            OpenedFile, {"url": await self._keep(caller, found.track), **_told(caller, found)}
        )
        if (larger := found.larger) and larger.draft:
            answer["larger"] = {**_told(caller, larger), "draft": larger.draft}
        return answer

    async def _keep(self, caller: Caller, track: Track) -> str:
        track = await self.shelf.without_false_code(caller, track)
        return f"t/{await self.mine.add(caller, track)}"


def _told(caller: Caller, imported: "Imported") -> ImportReport:
    return {
        "notes": [caller.words(note) for note in imported.notes],
        "source": cast(SourceLines, vars(imported.sketch)) if imported.sketch else None,
    }


def _opened(
    data: bytes, name: str, take: str | None
) -> "Track | Imported | _Unclear | _Traced | tuple[Race, list[object]]":
    try:
        document = documents.parse_json(data)
    except BadInput:
        document = None
    if documents.format_of(document) == versions.RACE.name:
        return documents.race_from_json(document), documents.drivers_from_json(document)
    if documents.format_of(document):
        return documents.track_from_json(document)
    # These need Shapely and Pillow, which the rest of the game does without.
    from paperrace.tracks.importing.recognise import Wishes, read_file
    from paperrace.tracks.importing.report import Imported, Question

    found = read_file(data, name, Wishes(take=take, offer=True, enlarge=True))
    if isinstance(found, Question):
        shown = [(word, what, cast(SourceLines, vars(it))) for word, what, it in found.choices]
        return _Unclear(found.doubt, shown)
    return (
        found if isinstance(found, Imported) else _Traced(found.draft, found.picture, found.doubt)
    )
