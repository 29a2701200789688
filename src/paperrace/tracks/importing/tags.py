"""What a map's tags say of a line: race track, pit lane, street or scenery."""

import re
from collections.abc import Mapping

from paperrace.core.arrays import Floats
from paperrace.tracks.importing.source import PIT_LANE, SCENERY, SIDE_ROAD, Piece

Tags = Mapping[str, str]

_SIDE_ROAD = re.compile(
    r"(?<![a-z])(pits?|pit.?(lane|road|entry|exit)|boxes|box|stands|paddock|penalty|long.?lap"
    r"|escape|run.?off|joker)(?![a-z])|boxen|pitstraat|пит.?лейн|ピット",
    re.IGNORECASE,
)
_PIT_STRAIGHT = re.compile(r"pits?.?straight|(droite|recta|reta|rettilineo) d\w+ ", re.IGNORECASE)
_SCENERY_KEYS = {
    *("building", "building:part", "landuse", "natural", "amenity", "barrier", "waterway"),
    *("railway", "power", "boundary", "man_made", "tourism", "aeroway", "area:highway", "leisure"),
}


def is_pit_lane(tags: Tags) -> bool:
    said = " ".join(tags.get(key, "") for key in ("name", "name:en", "raceway", "service", "role"))
    return bool(_SIDE_ROAD.search(said)) and not _PIT_STRAIGHT.search(said)


def is_start(tags: Tags) -> bool:
    said = (tags.get(key, "") for key in ("raceway", "role", "name"))
    return any(re.match(r"start|старт", each, re.IGNORECASE) for each in said)


def is_race_track(tags: Tags) -> bool:
    return tags.get("highway") == "raceway" or tags.get("type") == "circuit"


def piece_of(points: Floats, tags: Tags, *, among_race_tracks: bool) -> Piece:
    is_track, is_sports_track = is_race_track(tags), tags.get("leisure") == "track"
    is_way = "highway" in tags or is_sports_track
    weight: float = 1
    if tags.get("visibility") == "0" or (tags.get("area") == "yes" and not is_sports_track):
        weight = SCENERY
    elif among_race_tracks and not is_track and "highway" in tags:
        weight = SIDE_ROAD
    elif is_pit_lane(tags):
        weight = PIT_LANE
    elif is_track:
        # A kart track in a circuit's infield may be the longer, but is not the one meant.
        weight = 0.4 if tags.get("sport") in ("karting", "motocross", "rc_car") else 1
    elif among_race_tracks or (_SCENERY_KEYS & tags.keys() and not is_way):
        weight = SCENERY
    # A street's one-way sign does not bind a race.
    one_way = tags.get("oneway") if tags.get("highway", "raceway") == "raceway" else None
    points = points[::-1] if one_way == "-1" else points
    return Piece(points, tags.get("name", ""), weight, one_way in ("yes", "true", "1", "-1"))
