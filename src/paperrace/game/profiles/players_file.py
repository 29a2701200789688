"""The file of a browser's players, results and tracks."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from paperrace.core.errors import Message, TooLarge
from paperrace.core.limits import at_most
from paperrace.core.race import Race
from paperrace.formats import documents, versions
from paperrace.formats.schema import Document, GridPoint, fold_keys, plain, validate
from paperrace.game.catalog.course import Course
from paperrace.game.catalog.store import MOST_TRACKS, StoredTrack, stored
from paperrace.game.challenges.results import Result, UtcOffset, drive_of
from paperrace.game.players.names import tidy_name
from paperrace.game.players.player import Moment, Player, PlayerId
from paperrace.game.players.roster import MOST_PLAYERS
from paperrace.game.profiles.browser_storage import BrowserStorage, with_known_rules
from paperrace.game.rooms.seats import HelpUsed
from paperrace.game.runtime.adapters import adapter

MOST_BYTES = 64 * 2**20
BATCH = 200
"""So many results are driven, or stored, at a time. Other people's moves come in between."""

_Text = Annotated[str, Field(max_length=1000)]
RuleSets = Annotated[list[tuple[_Text, _Text]], Field(max_length=1000)]
"""Each name with its rules as text. Only a browser keeps them, so the game just passes them on."""


class WrittenResult(Document):
    challenge: Annotated[str, Field(max_length=100)]
    player: PlayerId
    started: Moment
    finished: Moment
    start: GridPoint
    moves: list[GridPoint | Literal["retire"]]
    used: HelpUsed = HelpUsed()
    utc_offset: UtcOffset | None = None


def _tidy_player(written: object) -> object:
    if not isinstance(written, dict):
        return written
    given = {key: value for key, value in fold_keys(written).items() if value is not None}
    return {key: value if key == "name" else plain(value) for key, value in given.items()}


class _PlayersFile(Document):
    players: list[Annotated[Player, BeforeValidator(_tidy_player)]] = Field(default_factory=list)
    results: list[WrittenResult] = Field(default_factory=list)
    tracks: list[dict[str, Any]] = Field(default_factory=list)
    rule_sets: RuleSets = Field(default_factory=list)
    remembered: dict[str, Any] = Field(default_factory=dict)
    """Version 1 has what the pages kept in the browser."""


class Contents(NamedTuple):
    """A file that has been checked. Its bulk is text, which leaves a worker at no cost."""

    players: list[Player]
    results: list[tuple[str, bytes]]
    """Batches for `replay`, each with its course's key."""
    tracks: list[StoredTrack]
    """The oldest first."""
    rule_sets: RuleSets


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _player_to_json(player: Player) -> dict[str, object]:
    usual = asdict(Player(player.id))
    always = "id", "name", "car", "help"
    return {
        key: each for key, each in asdict(player).items() if key in always or each != usual[key]
    }


def _written(result: Result) -> str:
    fields = {
        "challenge": result.course_key,
        "player": result.player,
        "started": result.started,
        "finished": result.finished,
        "start": result.drive.start,
        "moves": result.drive.moves,
        "used": {name: value for name, value in vars(result.used).items() if value},
        "utc_offset": result.utc_offset,
    }
    return _compact(fields)


def write(
    players: Sequence[Player],
    results: Sequence[Result],
    tracks: Sequence[StoredTrack],
    rule_sets: Sequence[tuple[str, str]],
) -> bytes:
    """It refuses to write what `read` would refuse. Stored tracks go in as they are, unread."""
    at_most(MOST_TRACKS, tracks, Message("tracks"))
    courses = [{"challenge": key} for key in {each.course_key for each in results}]
    head = versions.PLAYERS.stamped(
        {"players": [*map(_player_to_json, players)], "results": courses}
        | ({"rule_sets": rule_sets} if rule_sets else {})
    )
    fields = {name: _compact(value) for name, value in head.items()} | {
        "results": "[\n" + ",\n".join(map(_written, results)) + "]",
        "tracks": "[\n" + ",\n".join(each.document for each in reversed(tracks)) + "]",
    }
    data = ("{" + ",\n".join(f'"{name}":{text}' for name, text in fields.items()) + "}\n").encode()
    if len(data) > MOST_BYTES:
        raise TooLarge(
            "too-much-to-save",
            "A file holds up to {size} MB, and this is more. Take large tracks off My tracks, "
            "and save them one by one.",
            size=MOST_BYTES // 2**20,
        )
    return data


def read(data: bytes) -> Contents:
    document = documents.up_to_date(documents.parse_json(data, MOST_BYTES), versions.PLAYERS)
    file = validate(_PlayersFile, document)
    at_most(MOST_TRACKS, file.tracks, Message("tracks"))
    by_key = defaultdict(list)
    for each in file.results:
        by_key[each.challenge].append(each)
    return Contents(
        players=_players_in(file),
        results=[
            (key, adapter(list[WrittenResult]).dump_json(results[first : first + BATCH]))
            for key, results in by_key.items()
            for first in range(0, len(results), BATCH)
        ],
        tracks=[stored(documents.track_from_json(each)) for each in reversed(file.tracks)],
        rule_sets=file.rule_sets,
    )


def _players_in(file: _PlayersFile) -> list[Player]:
    at_most(MOST_PLAYERS, file.players, Message("players"))
    written = (
        replace(each, name=tidy_name(each.name), puzzles=with_known_rules(each.puzzles))
        for each in file.players
    )
    players = {
        each.id: each for each in BrowserStorage.model_validate(file.remembered).over(written)
    }
    for result in file.results:
        players.setdefault(result.player, Player(result.player))
    return [*players.values()]


def replay(key: str, course: Course, batch: bytes) -> list[Result]:
    """What a file says of a drive's length is never asked: the engine drives it again."""
    return [
        Result(
            course_key=key,
            track_id=course.track_id,
            owner="",
            player=each.player,
            number=0,
            started=each.started,
            finished=each.finished,
            drive=drive_of(
                Race.start(course.track, course.rules, starts=[each.start]).play_all(each.moves)
            ),
            par=course.par,
            used=each.used,
            source="file",
            utc_offset=each.utc_offset,
        )
        for each in adapter(list[WrittenResult]).validate_json(batch)
    ]
