"""Tell a file's format from its content, and make a track of it."""

import gzip
import io
import math
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element, ParseError

import charset_normalizer
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, excerpt, one_line
from paperrace.core.track import Track, as_size
from paperrace.formats import disk, documents
from paperrace.formats.soundness import check_sheet
from paperrace.tracks.drafts.building import build
from paperrace.tracks.importing import fitting, geojson, gps, osm, svg, table, text_map
from paperrace.tracks.importing.bitmap import from_bitmap
from paperrace.tracks.importing.check import FRAME
from paperrace.tracks.importing.lap import Lap, find_laps
from paperrace.tracks.importing.report import Imported, Question, name_of, question, report
from paperrace.tracks.importing.source import Source
from paperrace.tracks.photo.decoding import decode
from paperrace.tracks.recipe import STANDARD_SHEET

if TYPE_CHECKING:
    from paperrace.tracks.photo.reading import Reading

_JSON_OR_XML = re.compile(r'(?im)^\s*((\[\s*)?\{\s*("|$)|<([?!]|(\w+:)?(gpx|kml|osm|svg|train)))')
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|.{4}ftyp|RIFF.{4}WEBP", re.DOTALL)
_ARCHIVED = re.compile(r"(?!__MACOSX).*\.(kml|gpx|tcx|fit)", re.IGNORECASE)
_LOGGERS = re.compile(r"(?m)^(?:(?P<NMEA>\$G[A-Z]{4},)|(?P<VBO>\[column names])|(?P<IGC>B\d{13}))")
_XML_READERS: dict[str, Callable[[Element], Source]] = {
    "gpx": gps.from_gpx,
    "kml": gps.from_kml,
    "osm": osm.from_osm_xml,
    "svg": svg.from_svg,
    "trainingcenterdatabase": gps.from_tcx,
}
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1251", "cp1252"]
"""Maps and tables are not prose, so among all encodings some odd one would often look likelier."""


class Wishes(NamedTuple):
    size: tuple[int, int] | None = None
    take: str | None = None
    """A reading's word, or part of a line's name."""
    offer: bool = False
    """Fit a lap that loses its character to a larger sheet too."""
    enlarge: bool = False
    """Put one that does not fit at all on a larger sheet, and do not refuse it."""


def import_track(
    path: disk.StrPath, *, size: tuple[int, int] | None = None, take: str | None = None
) -> Track:
    """Make a track of a map, a GPS recording, a table, a drawing, a text map or a photo."""
    return import_file(path, Wishes(size and as_size(size), take)).track


def import_file(path: disk.StrPath, wishes: Wishes) -> Imported:
    data = disk.read_bytes(path, limits.PHOTO_BYTES)
    with disk.naming(path):
        found = read_file(data, Path(path).stem, wishes)
        if isinstance(found, Imported):
            return found
        if isinstance(found, Question):
            flags = [f"--take {word} ({what})" for word, what, _ in found.choices[:6]]
            said = " or ".join(flags + ["--take NAME"] * (len(found.choices) > 6))
            raise BadInput("unsure", "{doubt} Choose with {flags}.", doubt=found.doubt, flags=said)
        if doubt := found.doubt:
            raise BadInput(
                "unsure", "{doubt} To mend it, open the photo in the game’s editor.", doubt=doubt
            )
        return Imported(build(found.draft), found.notes)


def needs_importing(data: bytes) -> bool:
    """Whether a file that is no paperrace file is in a format that can be imported."""
    try:
        return bool(_PICTURE.match(data) or _read_text(data, "", None))
    except BadInput as error:
        return error.code in ("bad-map", "bad-row", "unnamed-columns")


def read_file(data: bytes, name: str, wishes: Wishes) -> "Imported | Question | Reading":
    """A track, a question that `take` answers, or a photo's reading."""
    check_sheet(wishes.size or STANDARD_SHEET)
    size, take = wishes.size, (wishes.take or "").lower()
    file = from_bitmap(decode(data)) if _PICTURE.match(data) else _read_text(data, name, size)
    if not isinstance(file, Source):
        return file or _read_photo(data, name)
    cleaned, laps, doubt = find_laps(file)
    if taken := [lap for lap in laps if lap.take == take]:
        return _fitted(cleaned, taken[0], name, wishes)
    if take and (named := [each for each in file.pieces if take in each.name.lower()]):
        cleaned, laps, _ = find_laps(replace(file, pieces=named, start=None))
        return _fitted(cleaned, laps[0], name, wishes)
    if doubt := Message("No line is called “{name}”.", name=excerpt(take)) if take else doubt:
        return question(cleaned, laps, doubt)
    others = [lap.take for lap in laps[1:] if lap.measure.flaw is not FRAME]
    return replace(_fitted(cleaned, laps[0], name, wishes), others=others)


def _read_photo(data: bytes, name: str) -> "Reading":
    try:
        from paperrace.tracks.photo.reading import read
    except ImportError:
        raise BadInput(
            "no-photo-extra",
            "Reading photos needs the “photo” extra. "
            "Install paperrace[photo], as the README shows.",
        ) from None
    return read(data, _title(name))


def _unpacked(data: bytes) -> list[bytes]:
    """What gzip holds, a KMZ's layers, or an archive's one recording. Never past the limit."""
    try:
        if not data.startswith(b"PK"):
            return [gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.FILE_BYTES + 1)]
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = [each for each in archive.infolist() if _ARCHIVED.fullmatch(each.filename)]
        disk.check_size(sum(each.file_size for each in files))
        # Of other methods, `zipfile` unpacks more than it is asked for.
        files = [each for each in files if each.compress_type <= zipfile.ZIP_DEFLATED]
        return [archive.open(each).read(each.file_size) for each in files]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError):
        raise BadInput("bad-archive", "The archive is broken, truncated or locked.") from None


def _read_text(data: bytes, name: str, size: tuple[int, int] | None) -> Source | Imported:
    disk.check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        files = _unpacked(data)
        if len(files) > 1 and all(b"<kml" in each for each in files):
            return gps.from_kml(*map(_parsed, files))
        if len(files) != 1:
            raise BadInput("bad-archive", "Unpack the archive, or save the spreadsheet as CSV.")
        disk.check_size(len(data := files[0]))
    if data[8:12] == b".FIT":
        return gps.from_fit(data)
    text = _text_of(data)
    if opening := _JSON_OR_XML.search(text[:2000]):
        # A parser takes the bytes, which may declare their encoding. Only where a title or a
        # byte order mark comes first does it get the text that follows.
        source = data if data.startswith(opening[1][0].encode()) else text[opening.start(1) :]
        if opening[1].startswith("<"):
            if reader := _XML_READERS.get((root := _parsed(source)).tag.rpartition("}")[2].lower()):
                return reader(root)
            raise _unknown()
        if documents.format_of(document := documents.parse_json(source)):
            notes = [Message("A track file keeps the size that it has.")] if size else []
            return Imported(documents.track_from_json(document), notes)
        if isinstance(document, dict) and isinstance(document.get("elements"), list):
            return osm.from_overpass(document["elements"], document.get("remark"))
        return geojson.from_geojson(document)
    if logger := _LOGGERS.search(text):
        raise BadInput("logger", "This is {kind}. Save it as GPX or CSV.", kind=logger.lastgroup)
    text_map.refuse_other_letters(text)
    if text_map.is_text_map(text):
        return Imported(*text_map.from_text_map(text, _title(name), size))
    if separator := table.separator_of(text):
        return table.from_table(text, separator)
    raise _unknown()


def _fitted(file: Source, lap: Lap, file_name: str, wishes: Wishes) -> Imported:
    size, name = wishes.size or STANDARD_SHEET, _title(name_of(lap) or file.name or file_name)
    fitted, larger = fitting.fit(lap, name, size, upright=file.is_drawing), None
    if fitted is None or (wishes.offer and not fitted.keeps_character):
        larger = fitting.fit_larger(lap, name, size, upright=file.is_drawing)
    if fitted:
        offered = report(file, lap, larger) if larger else None
        return replace(report(file, lap, fitted), larger=offered)
    sides = {"width": size[0], "height": size[1]}
    problem = Message("This line has too many bends for a sheet of {width} × {height}.", **sides)
    if larger is None:
        raise BadInput("no-room", "{problem} Try a part, or a far larger sheet.", problem=problem)
    if not wishes.enlarge:
        sheet = "{}x{}".format(*larger.track.size)
        raise BadInput("no-room", "{problem} It fits with --size {to}.", problem=problem, to=sheet)
    remark = Message("{problem} It was put on a larger one.", problem=problem)
    return report(file, lap, larger, remark)


def _title(name: str) -> str:
    return one_line(name)[: limits.TRACK_NAME]


def _unknown() -> BadInput:
    return BadInput(
        "unknown-format",
        "This file is none of: a paperrace file, GeoJSON, OpenStreetMap, GPX, TCX, FIT, KML, "
        "KMZ, CSV, SVG, a text map, JPEG, PNG, WebP, AVIF or HEIC.",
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


def _parsed(source: bytes | str) -> Element:
    try:
        return fromstring(source)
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
