"""Tell a file's format from its content, and make a track of it."""

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, ParseError

import charset_normalizer
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, printable
from paperrace.core.track import Track, as_size
from paperrace.formats import disk, documents
from paperrace.formats.soundness import check_sheet
from paperrace.tracks.drafts.building import build
from paperrace.tracks.importing import fitting, geojson, gps, osm, table, text_map
from paperrace.tracks.importing.lap import find_lap
from paperrace.tracks.importing.report import Imported, report
from paperrace.tracks.importing.source import Source
from paperrace.tracks.recipe import SMALLEST_SIDE, STANDARD_SHEET

if TYPE_CHECKING:
    from paperrace.tracks.photo.reading import Reading

_JSON_OR_XML = re.compile(r"^\s*((?:\[\s*)?\{\s*(\"|$)|<[?!a-z])", re.MULTILINE | re.IGNORECASE)
_FOREIGN = re.compile(
    r'<(\w+:)?(gpx|kml|osm|svg|TrainingCenterDatabase)\b|"(coordinates|elements)"'
)
_ZIP = b"PK\x03\x04"
_XML_READERS = {
    "gpx": gps.from_gpx,
    "kml": gps.from_kml,
    "osm": osm.from_osm_xml,
    "trainingcenterdatabase": gps.from_tcx,
}
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1251", "cp1252"]
"""Maps and tables are not prose, so among all encodings some odd one would often look likelier."""


def import_track(path: disk.StrPath, *, size: tuple[int, int] | None = None) -> Track:
    """Make a track of a map, a GPS recording, a table, a drawing, a text map or a photo."""
    return import_file(path, size and as_size(size), offer=False).track


def import_file(path: disk.StrPath, size: tuple[int, int] | None, *, offer: bool) -> Imported:
    data = disk.read_bytes(path, limits.PHOTO_BYTES)
    with disk.naming(path):
        found = read_file(data, Path(path).stem, size, offer=offer)
        if isinstance(found, Imported):
            return found
        if doubt := found.doubt:
            raise BadInput(
                "unsure", "{doubt} To mend it, open the photo in the game’s editor.", doubt=doubt
            )
        return Imported(build(found.draft), found.notes)


def needs_importing(data: bytes) -> bool:
    """Whether a file that is no paperrace file is in a format that can be imported."""
    if is_photo(data) or data.startswith(_ZIP):
        return True
    try:
        text = _text_of(data[: limits.FILE_BYTES])
    except BadInput:
        return False
    if _JSON_OR_XML.search(text[:2000]):
        return bool(_FOREIGN.search(text))
    return text_map.is_text_map(text) or table.is_table(text)


def is_photo(data: bytes) -> bool:
    return data.startswith((b"\xff\xd8\xff", b"\x89PNG")) or data[4:8] == b"ftyp"


def read_photo(data: bytes, name: str) -> "Reading":
    try:
        from paperrace.tracks.photo.reading import read
    except ImportError:
        raise BadInput(
            "no-photo-extra",
            "Reading photos needs the “photo” extra. "
            "Install paperrace[photo], as the README shows.",
        ) from None
    return read(data, _title(name))


def read_file(
    data: bytes,
    name: str,
    size: tuple[int, int] | None = None,
    *,
    offer: bool = False,
    enlarge: bool = False,
) -> "Imported | Reading":
    """A track, or a photo's reading.

    With `offer`, a lap that loses its character is fitted to a larger sheet too. With `enlarge`,
    one that does not fit at all is put on a larger sheet, and not refused.
    """
    if size:
        check_sheet(size)
    found: Source | Imported | None
    if is_photo(data):
        from paperrace.tracks.importing.bitmap import from_bitmap
        from paperrace.tracks.photo.decoding import decode

        if (found := from_bitmap(decode(data))) is None:
            return read_photo(data, name)
    else:
        found = _read_text(data, _title(name), size)
    if isinstance(found, Imported):
        return found
    return _fitted(found, name, size or STANDARD_SHEET, offer, enlarge)


def _read_text(data: bytes, name: str, size: tuple[int, int] | None) -> Source | Imported:
    disk.check_size(data)
    if data.startswith(_ZIP):
        if (kml := gps.kml_in(data)) is None:
            raise _unknown()
        return _from_xml(kml)
    text = _text_of(data)
    if opening := _JSON_OR_XML.search(text[:2000]):
        # A parser takes the bytes, which may declare their encoding. Only where a title or a
        # byte order mark comes first does it get the text that follows.
        source = data if data.startswith(opening[1][0].encode()) else text[opening.start(1) :]
        if opening[1].startswith("<"):
            return _from_xml(source)
        if documents.format_of(document := documents.parse_json(source)):
            notes = [Message("A track file keeps the size that it has.")] if size else []
            return Imported(documents.track_from_json(document), notes)
        if isinstance(document, dict) and isinstance(document.get("elements"), list):
            return osm.from_overpass(document["elements"])
        return geojson.from_geojson(document)
    text_map.refuse_other_letters(text)
    if text_map.is_text_map(text):
        return Imported(*text_map.from_text_map(text, name, size))
    if table.is_table(text):
        return table.from_table(text)
    raise _unknown()


def _fitted(
    source: Source, file_name: str, size: tuple[int, int], offer: bool, enlarge: bool
) -> Imported:
    if min(size) < SMALLEST_SIDE:
        raise BadInput(
            "sheet-size", "A sheet needs at least {least} cells each way.", least=SMALLEST_SIDE
        )
    lap = find_lap(source)
    name = _title(lap.name or file_name)
    fitted = fitting.fit(lap, name, size, upright=source.is_drawing)
    larger = None
    if fitted is None or (offer and not fitted.keeps_character):
        larger = fitting.fit_larger(lap, name, size, upright=source.is_drawing)
    if fitted is None:
        problem = Message(
            "This line has too many bends for a sheet of {width} × {height}.",
            width=size[0],
            height=size[1],
        )
        if larger is None:
            raise BadInput(
                "no-room", "{problem} Try a part of it, or a far larger sheet.", problem=problem
            )
        if not enlarge:
            sheet = "{}x{}".format(*larger.track.size)
            raise BadInput(
                "no-room", "{problem} It fits with --size {size}.", problem=problem, size=sheet
            )
        return report(
            lap, larger, Message("{problem} It was put on a larger one.", problem=problem)
        )
    return replace(report(lap, fitted), larger=report(lap, larger) if larger else None)


def _title(name: str) -> str:
    return printable(" ".join(name.split()))[: limits.TRACK_NAME]


def _unknown() -> BadInput:
    return BadInput(
        "unknown-format",
        "This file is none of: a paperrace file, GeoJSON, OpenStreetMap, GPX, TCX, KML, KMZ, "
        "CSV, SVG, a text map, JPEG, PNG or HEIC.",
    )


def _text_of(data: bytes) -> str:
    matches = charset_normalizer.from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS)
    # The ranking is made for prose, and takes a table's “−” for three Western letters.
    best = next((each for each in matches if each.encoding == "utf_8"), matches.best())
    if best is None or "\0" in str(best):
        raise _unknown()
    if not str(best).strip():
        raise BadInput("empty", "The file is empty.")
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


def _from_xml(source: bytes | str) -> Source:
    try:
        root: Element = fromstring(source)
    except DefusedXmlException:
        raise BadInput(
            "xml-entities",
            "XML that declares entities is not read. "
            "If this is a drawing, save it again as plain SVG.",
        ) from None
    except ParseError as error:
        raise BadInput(
            "bad-xml", "The XML is broken or truncated at line {line}.", line=error.position[0]
        ) from None
    except (LookupError, ValueError):
        raise BadInput(
            "not-text", "The XML declares an encoding that cannot be read. Save it again as UTF-8."
        ) from None
    kind = root.tag.rpartition("}")[2].lower()
    if kind in _XML_READERS:
        return _XML_READERS[kind](root)
    if kind == "svg":
        from paperrace.tracks.importing.svg import from_svg

        return from_svg(root)
    raise _unknown()
