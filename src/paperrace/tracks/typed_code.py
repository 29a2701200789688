"""A track's code as people type or paste it: from a sheet, out of a sentence, or as a link."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from paperrace.core.errors import BadInput, Message
from paperrace.language.catalog import in_every_language
from paperrace.tracks import code_text

LONGEST_TYPED = 2000
_WRAPPING = " \t\r\n\u00a0\ufeff.,;:!?\"'«»“”„‘’()<>[]"
HEADER_LABELS = (
    Message("Code {code}", code=""),
    Message("Par: {moves}", moves=""),
    Message("Booklet {number}", number=""),
)
"""The words beside a code on a sheet, which may be in any language."""
_DASHED = re.compile(r"(\w{3,4}(?:-\w{3,4})+)\s+\S")


class Typed(NamedTuple):
    reference: str
    """Not checked yet."""
    rules: str | None = None
    """As a link gave them."""


def read_typed(text: str) -> Typed:
    text = text.strip(_WRAPPING)
    if link := re.search(r"\S*/\S*", text):
        return _from_link(link[0].strip(_WRAPPING))
    if re.fullmatch(r"[0-9A-Za-z-]*", text):  # The usual case needs no language loaded.
        return Typed(text)
    label, *others = map(_in_any_language, HEADER_LABELS)
    text = re.sub(rf"(?i)[\s,;·]+(?:{'|'.join(others)})\b[\s:]*\d.*", "", text)
    # "CODE" is also four characters that a code can begin with, so it is a label only before one.
    if labelled := re.search(rf"(?i)\b(?:{label})\b[\s:№#]*([^·]+)", text):
        code = _with_dashes(labelled[1])
        if code_text.number_of(code) is not None or code_text.number_of(text) is None:
            return _whole(code)
    return _whole(_with_dashes(text))


def _in_any_language(label: Message) -> str:
    return "|".join(re.escape(each.strip(_WRAPPING)) for each in in_every_language(label))


def _whole(code: str) -> Typed:
    """Spaces do not matter in a code, so words after one could make it another by chance."""
    first = _DASHED.match(code)
    if first and None not in (code_text.number_of(first[1]), code_text.number_of(code)):
        raise BadInput(
            "bad-code",
            "That could be “{code}” or a longer code. Type the code alone, with no spaces.",
            code=first[1],
        )
    return Typed(code)


def _with_dashes(text: str) -> str:
    return re.sub("[.,−‐‑]", "-", text.strip(_WRAPPING))


def _from_link(link: str) -> Typed:
    with suppress(ValueError):
        # The static site's links name their page after the #.
        parts = urlsplit(link.replace("/#t/", "/t/"))
        query = parse_qs(parts.query)
        rules = query["rules"][0] if "rules" in query else None
        if found := re.search(r"(?:^|/)(?:t|tracks)/([^/]+)", parts.path):
            return Typed(unquote(found[1]), rules)
        match query.get("track") or query.get("code"):
            case [reference]:
                return Typed(reference, rules)
    raise BadInput("bad-code", "That link is not to one track. Use the track’s code, or its link.")
