"""The library's own small functions. Each imports what it needs when it is called."""

from pathlib import Path

from paperrace.core.car import Car
from paperrace.core.race import Race
from paperrace.core.track import Track, check_is_track
from paperrace.formats import disk


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def _check_subject(subject: object, path: object) -> None:
    if isinstance(path, Track | Race):
        raise TypeError("The track or race comes first, and then the path.")
    if not isinstance(subject, Race):
        check_is_track(subject)


def save(subject: Track | Race, path: disk.StrPath) -> None:
    """Write a track file or a race file."""
    from paperrace.formats.documents import race_to_json, to_bytes, track_to_json

    _check_subject(subject, path)
    disk.check_json_name(path)
    document = race_to_json(subject) if isinstance(subject, Race) else track_to_json(subject)
    disk.write_bytes(path, to_bytes(document))


def draw(subject: Track | Race, path: disk.StrPath | None = None) -> str:
    """A picture of a track or a race, as SVG. With a path, also write it as SVG, PNG or PDF."""
    from paperrace.drawing import output, svg

    _check_subject(subject, path)
    picture = output.picture_of(subject)
    if path is not None:
        disk.write_bytes(path, output.render([picture], Path(path).suffix))
    return Svg(svg.to_svg(picture))


def moves_left(race: Race, car: Car | None = None) -> int | None:
    """The fewest moves in which a car, by default the next to move, could finish if left alone.

    None if it cannot finish without a crash, or is not on the road. The first call about a track
    prepares its table.
    """
    from paperrace.solver import moves_to_go_for

    if not isinstance(race, Race) or not isinstance(car, Car | None):
        raise TypeError("moves_left() takes a Race, and then one of race.cars or nothing.")
    return moves_to_go_for(race.track, race.rules).moves_left(car or race.car)
