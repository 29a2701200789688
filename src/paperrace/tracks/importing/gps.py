"""What receivers and globes save: GPX, TCX, FIT and KML."""

import re
from xml.etree.ElementTree import Element

import fitdecode

from paperrace.core.errors import BadInput
from paperrace.tracks.importing.geography import Survey
from paperrace.tracks.importing.source import Source

_FIT_POSITION = "position_long", "position_lat"


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def from_gpx(root: Element) -> Source:
    survey = Survey(_text(root, "{*}metadata/{*}name"))
    for course in (*root.iterfind("{*}trk"), *root.iterfind("{*}rte")):
        # Overpass Turbo writes a way's tags into its description.
        tags = dict(re.findall(r"^([\w:]+)=(.*)$", _text(course, "{*}desc"), re.MULTILINE))
        tags = tags or {"name": _text(course, "{*}name")}
        for part in course.findall("{*}trkseg") or [course]:
            points = [*part.iterfind("{*}trkpt"), *part.iterfind("{*}rtept")]
            survey.add_line([(each.get("lon"), each.get("lat")) for each in points], tags)
    for each in root.iterfind("{*}wpt"):
        survey.add_mark((each.get("lon"), each.get("lat")), {"name": _text(each, "{*}name")})
    return survey.source()


def from_tcx(root: Element) -> Source:
    survey = Survey(_text(root, ".//{*}Course/{*}Name"))
    paths = "{*}Position/{*}LongitudeDegrees", "{*}Position/{*}LatitudeDegrees"
    for course in (*root.iterfind(".//{*}Activity"), *root.iterfind(".//{*}Course")):
        points = course.iterfind(".//{*}Trackpoint")
        survey.add_line([[_text(each, path) for path in paths] for each in points], {})
    return survey.source()


def from_kml(*layers: Element) -> Source:
    survey, root = Survey(), Element("kml")
    root.extend(layers)
    hidden = set(root.iterfind(".//*[{*}visibility='0']"))
    for element in root.iter():
        hidden.update(element if element in hidden else ())

    def positions(shape: Element) -> list[list[str]]:
        text = " ".join(_text(shape, "{*}coordinates").split())
        return [each.split(",") for each in re.sub(" ?, ?", ",", text).split()]

    for place in root.iterfind(".//{*}Placemark"):
        if place.find(".//{*}Placemark") is not None:
            continue
        tags = {"name": _text(place, "{*}name"), "visibility": "0" if place in hidden else "1"}
        for each in (*place.iterfind(".//{*}Data"), *place.iterfind(".//{*}SimpleData")):
            tags[each.get("name", "")] = _text(each, "{*}value") or each.text or ""
        for shape in (*place.iterfind(".//{*}LineString"), *place.iterfind(".//{*}LinearRing")):
            survey.add_line(positions(shape), tags)
        for shape in place.iterfind(".//{*}Track"):
            spots = [(each.text or "").split() for each in shape.iterfind("{*}coord")]
            survey.add_line(spots, tags)
        for shape in place.iterfind(".//{*}Point"):
            survey.add_mark(next(iter(positions(shape)), None), tags)
    return survey.source()


def from_fit(data: bytes) -> Source:
    rows = []
    try:
        # Watches write small faults, such as a field of the wrong size, that do a position no harm.
        lenient = {"check_crc": False, "error_handling": fitdecode.ErrorHandling.IGNORE}
        for frame in fitdecode.FitReader(data, processor=None, **lenient):
            if frame.frame_type == fitdecode.FIT_FRAME_DATA and frame.name == "record":
                row = [frame.get_value(name, fallback=None) for name in _FIT_POSITION]
                rows.append(None if None in row else [each * 180 / 2**31 for each in row])
    except Exception:  # On a broken file the library raises more than its own errors.
        raise BadInput("bad-fit", "The FIT file is broken or truncated.") from None
    survey = Survey()
    survey.add_line(rows, {})
    return survey.source()
