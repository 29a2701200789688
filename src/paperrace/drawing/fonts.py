"""The bundled fonts, which have the alphabets that a PDF's own fonts lack."""

import io
import unicodedata
from functools import cache
from importlib import resources
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from paperrace.drawing.picture import FONT_FILES, Font

_SPARE_FILE = "WenQuanYiMicroHei.ttf"
"""Greek, Chinese, Japanese and Korean. It is large, so it is read only when it is needed."""
_BLANK = "_" * 12


@cache
def _read(file: str) -> TTFont:
    data = resources.files("paperrace.drawing").joinpath("typefaces", file).read_bytes()
    face = TTFont(f"paperrace-{file}", io.BytesIO(data))
    pdfmetrics.registerFont(face)
    return face


def loaded(font: Font) -> TTFont:
    return _read(FONT_FILES[font])


def _has(face: TTFont, text: str) -> bool:
    return all(ord(char) in face.face.charToGlyph for char in text)


def _face_for(text: str, font: Font) -> TTFont | None:
    """The first that has all of it."""
    faces = map(_read, (FONT_FILES[font], FONT_FILES["text"], _SPARE_FILE))
    return next((each for each in faces if _has(each, text)), None)


def _word_runs(word: str, font: Font) -> list[tuple[TTFont, str]] | None:
    """None if it has a letter that no font has. A sign that none has is left out."""
    if face := _face_for(word, font):
        return [(face, word)]
    runs = []
    for face, chars in groupby(word, lambda char: _face_for(char, font)):
        text = "".join(chars)
        if face:
            runs.append((face, text))
        elif any(map(str.isalnum, text)):
            return None
    return runs


def runs_of(text: str, font: Font) -> list[tuple[TTFont, str]]:
    """The text in pieces, each with its font. What cannot be set becomes a line to write on."""
    text = unicodedata.normalize("NFC", text)
    if _has(loaded(font), text):
        return [(loaded(font), text)]
    blank = loaded("text"), _BLANK
    runs: list[tuple[TTFont, str]] = []
    was_blank = False
    for word in text.split():
        pieces = _word_runs(word, font)
        is_blank = pieces is None
        if is_blank and not was_blank:  # One line does for several words.
            pieces = [blank]
        if runs and pieces:
            runs.append((loaded(font), " "))
        runs += pieces or []
        was_blank = is_blank
    return runs or [blank]


def width_of(text: str, font: Font, size: float) -> float:
    return float(sum(face.stringWidth(piece, size) for face, piece in runs_of(text, font)))


def shortened(text: str, font: Font, size: float, room: float) -> str:
    while width_of(text, font, size) > room and len(text) > 1:
        text = text[:-2] + "…"
    return text


def wrapped(text: str, font: Font, size: float, room: float) -> list[str]:
    """ReportLab's own would break at a no-break space, which French has before a colon."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}", font, size) <= room:
            lines[-1] += f" {word}"
        elif word:
            lines.append(word)
    return lines
