"""Tracks and races to and from JSON."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.options import PRESETS
from paperrace.core.race import RETIRE, Action, Race
from paperrace.core.rules import Rules
from paperrace.core.stints import in_turn_order
from paperrace.core.track import Ring, Spot, Track
from paperrace.formats import disk
from paperrace.formats.schema import RaceDocument, TrackDocument, fold_keys, plain, validate
from paperrace.formats.soundness import check_track
from paperrace.formats.versions import PLAYERS, RACE, TRACK, Format, Json


def parse_json(data: bytes | str, limit: int = limits.FILE_BYTES) -> Any:
    disk.check_size(len(data), limit)
    try:
        return json.loads(data, object_pairs_hook=_without_conflicts)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise BadInput("empty", "The file is empty.") from None
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            raise BadInput("truncated", "The JSON stops short: the file is truncated.") from None
        raise BadInput(
            "not-json",
            "The file is not valid JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except UnicodeDecodeError:
        raise BadInput(
            "not-text", "The file is not UTF-8 text. If it is a text file, save it again as UTF-8."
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


def up_to_date(document: Any, expected: Format) -> Json:
    found = format_of(document)
    if found != expected.name:
        if found == PLAYERS.name:
            raise BadInput(
                "wrong-format",
                "This file holds players and results. Open it on the page This device.",
            )
        if expected is PLAYERS and found in (RACE.name, TRACK.name):
            raise BadInput(
                "wrong-format", "This file holds a track or a race. Open it on the page Races."
            )
        if (found, expected) == (RACE.name, TRACK):
            raise BadInput("wrong-format", "This file holds a race, but a track is needed.")
        if (found, expected) == (TRACK.name, RACE):
            raise BadInput("wrong-format", "This file holds a track, but a race is needed.")
        raise BadInput(
            "wrong-format",
            "This is not a paperrace file: its “format” should be “{expected}”.",
            expected=expected.name,
        )
    return expected.migrated(document)


def _ring(spots: list[Spot]) -> Ring:
    ring = [spot for index, spot in enumerate(spots) if index == 0 or spot != spots[index - 1]]
    return tuple(ring[:-1] if len(ring) > 1 and ring[0] == ring[-1] else ring)


def track_from_json(document: object) -> Track:
    read = validate(TrackDocument, up_to_date(document, TRACK))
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
    order = "name", "code", "size", "circuit", "starts", "gates", "road", "oil", "finish_areas"
    unused = {name for name in ("code", "oil", "finish_areas") if not getattr(track, name)}
    return TRACK.stamped({name: getattr(track, name) for name in order if name not in unused})


def rules_from_json(document: Json) -> Rules:
    options: Json = {
        key: value if key == "name" else plain(value) for key, value in fold_keys(document).items()
    }
    return Rules.preset(options.pop("preset", "classic"), **options)


def rules_from_text(text: str) -> Rules:
    """A preset's name, or JSON."""
    return rules_from_json(parse_json(text)) if text.startswith("{") else Rules.preset(text)


def rules_to_json(rules: Rules) -> Json:
    preset, options = rules.as_preset()
    return {"preset": preset, **options}


def rules_query(rules: Rules) -> str:
    """What a track's address needs in order to open with these rules."""
    written = rules_to_json(rules)
    whole = json.dumps(written, separators=(",", ":"), ensure_ascii=False)
    text = whole if len(written) > 1 else written["preset"]
    return f"?rules={quote(text)}"


def _rules_in_a_race(rules: Rules) -> Json:
    """So that version 1 serves wherever it can: it has no `family-vector`, and refuses a `name`."""
    presets = [each for each in PRESETS if each != "family-vector"]
    preset, options = replace(rules, name="").as_preset(presets)
    return {"rules": {"preset": preset, **options}} | (
        {"rules_name": rules.name} if rules.name else {}
    )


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
    read = validate(RaceDocument, up_to_date(document, RACE))
    driven = [entry for entry in read.moves if plain(entry) != RETIRE]
    limits.at_most(limits.MOVES, driven, Message("moves"))
    race = Race.start(
        track_from_json(read.track),
        rules_from_json(read.rules | ({"name": read.rules_name} if read.rules_name else {})),
        [car.name for car in read.cars],
        [car.start for car in read.cars],
    )
    return race.play_all(action_from_json(entry, n) for n, entry in enumerate(read.moves, 1))


def load_race(path: disk.StrPath) -> Race:
    """Read a race file and replay it."""
    data = disk.read_bytes(path)
    with disk.naming(path):
        return race_from_json(parse_json(data))


def drivers_from_json(document: Json) -> list[object]:
    """Each car's `driver` or None, from a document that `race_from_json` has accepted."""
    return [fold_keys(car).get("driver") for car in fold_keys(document)["cars"]]


def race_to_json(race: Race, drivers: Sequence[Json] = ()) -> Json:
    race = in_turn_order(race)
    cars: list[Json] = [{"name": car.name, "start": car.start} for car in race.cars]
    for car, driver in zip(cars, drivers, strict=False):
        car["driver"] = driver
    document = {
        **_rules_in_a_race(race.rules),
        "cars": cars,
        "moves": race.moves,
        "track": track_to_json(race.track),
    }
    return RACE.stamped(document)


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
