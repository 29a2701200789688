"""A track or race file as text that a link can hold: deflated, in URL-safe Base64."""

import base64
import json
import zlib

from paperrace.core import limits
from paperrace.core.errors import BadInput
from paperrace.formats.documents import parse_json
from paperrace.formats.versions import Json

LONGEST_LINK = 500_000


def pack(document: Json) -> str:
    data = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpack(text: str) -> object:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), limits.FILE_BYTES)
    except (ValueError, zlib.error):
        data = b""
    if not inflater.eof:
        raise BadInput(
            "bad-link", "That link is cut short or damaged. Ask for it to be sent again."
        )
    return parse_json(data)
