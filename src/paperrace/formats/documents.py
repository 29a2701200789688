"""Tracks and races to and from JSON."""

import json
from dataclasses import replace
from typing import Any

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.race import RETIRE, Action, Race
from paperrace.core.rules import Rules
from paperrace.core.track import Ring, Spot, Track
from paperrace.formats import disk
from paperrace.formats.schema import RaceDocument, TrackDocument, fold_keys, plain, validate
from paperrace.formats.soundness import check_track

TRACK_FORMAT = "paperrace-track"
RACE_FORMAT = "paperrace-race"
VERSION = 1

Json = dict[str, Any]


def parse_json(data: bytes) -> Any:
    disk.check_size(data)
    text = disk.decode(data)
    try:
        return json.loads(text, object_pairs_hook=_without_conflicts)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise BadInput("truncated", "The JSON stops short: the file is truncated.") from None
        raise BadInput(
            "not-json",
            "The file is not valid JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except BadInput:
        raise
    except (RecursionError, ValueError):
        raise BadInput(
            "not-json", "The JSON is nested too deeply, or holds an endless number."
        ) from None


def _without_conflicts(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise BadInput(
                "repeated-field", "“{field}” is given twice, with two values.", field=excerpt(key)
            )
        found[key] = value
    return found


def to_bytes(document: Json) -> bytes:
    """One field a line: short enough to read, and kind to version control."""
    lines = (
        f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False, separators=(',', ':'))}"
        for key, value in document.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def format_of(document: object) -> object:
    return plain(fold_keys(document).get("format")) if isinstance(document, dict) else None


def _check_header(document: Any, expected: str) -> None:
    found = format_of(document)
    if found != expected:
        if found == RACE_FORMAT:
            raise BadInput("wrong-format", "This file holds a race, but a track is needed.")
        if found == TRACK_FORMAT:
            raise BadInput("wrong-format", "This file holds a track, but a race is needed.")
        raise BadInput(
            "wrong-format",
            "This is not a paperrace file: its “format” should be “{expected}”.",
            expected=expected,
        )
    version = plain(fold_keys(document).get("version"))
    if type(version) is not int or version < 1:
        raise BadInput("bad-version", "The file’s “version” must be a whole number from 1.")
    if version > VERSION:
        raise BadInput(
            "newer-version",
            "The file has version {version}, and this paperrace reads up to version {known}. "
            "Update paperrace to open it.",
            version=excerpt(version),
            known=VERSION,
        )


def _ring(spots: list[Spot]) -> Ring:
    ring = [spot for index, spot in enumerate(spots) if index == 0 or spot != spots[index - 1]]
    return tuple(ring[:-1] if len(ring) > 1 and ring[0] == ring[-1] else ring)


def track_from_json(document: object) -> Track:
    _check_header(document, TRACK_FORMAT)
    read = validate(TrackDocument, document)
    track = Track(
        name=read.name,
        size=read.size,
        road=tuple(map(_ring, read.road)),
        starts=tuple(read.starts),
        gates=tuple(read.gates),
        circuit=read.circuit,
        oil=tuple(map(_ring, read.oil)),
        finish_areas=tuple(map(_ring, read.finish_areas)),
        code=read.code,
    )
    check_track(track)
    return replace(track, starts=tuple(dict.fromkeys(track.starts)))


def track_to_json(track: Track) -> Json:
    document: Json = {"format": TRACK_FORMAT, "version": VERSION, "name": track.name}
    if track.code:
        document["code"] = track.code
    document |= {
        "size": track.size,
        "circuit": track.circuit,
        "starts": track.starts,
        "gates": track.gates,
        "road": track.road,
    }
    if track.oil:
        document["oil"] = track.oil
    if track.finish_areas:
        document["finish_areas"] = track.finish_areas
    return document


def rules_from_json(document: Json) -> Rules:
    options: Json = {key: plain(value) for key, value in fold_keys(document).items()}
    return Rules.preset(options.pop("preset", "classic"), **options)


def rules_to_json(rules: Rules) -> Json:
    preset, options = rules.as_preset()
    return {"preset": preset, **options}


def action_from_json(entry: object, number: int) -> Action:
    if plain(entry) == RETIRE:
        return RETIRE
    if isinstance(entry, list | tuple) and len(entry) == 2:
        dx, dy = map(plain, entry)
        if type(dx) is int and type(dy) is int:
            return dx, dy
    raise BadInput(
        "not-a-move",
        "Move {number} is “{move}”. A move is two whole numbers, or “retire”.",
        number=number,
        move=excerpt(entry),
    )


def race_from_json(document: object) -> Race:
    _check_header(document, RACE_FORMAT)
    read = validate(RaceDocument, document)
    limits.at_most(limits.MOVES, read.moves, Message("moves"))
    race = Race.start(
        track_from_json(read.track),
        rules_from_json(read.rules),
        [car.name for car in read.cars],
        [car.start for car in read.cars],
    )
    return race.play_all(action_from_json(entry, n) for n, entry in enumerate(read.moves, 1))


def load_race(path: disk.StrPath) -> Race:
    """Read a race file and replay it."""
    data = disk.read_bytes(path)
    with disk.naming(path):
        return race_from_json(parse_json(data))


def race_to_json(race: Race) -> Json:
    return {
        "format": RACE_FORMAT,
        "version": VERSION,
        "rules": rules_to_json(race.rules),
        "cars": [{"name": car.name, "start": car.start} for car in race.cars],
        "moves": race.moves,
        "track": track_to_json(race.track),
    }


def standing_to_json(race: Race) -> Json:
    """Where a race stands: what `paperrace replay --json` prints."""
    cars = []
    for car, place in zip(race.cars, race.places, strict=True):
        entry: Json = {"name": car.name, "status": car.status}
        if car.status == "racing":
            entry |= {"position": car.position, "velocity": car.velocity}
        elif car.status == "finished":
            entry |= {"place": place, "finished_in": car.finished_in}
        cars.append(entry)
    return {"round": race.round, "to_move": race.to_move, "legal": race.legal_moves, "cars": cars}
