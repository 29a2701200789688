"""Answers that a browser saves or prints."""

import re
from urllib.parse import quote

from fastapi import Response

_TYPES = {
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "json": "application/json",
}


def file_answer(data: bytes, title: str, kind: str) -> Response:
    """A PDF opens in the browser, to be printed. The rest are saved."""
    name = "-".join(re.findall(r"\w+", title)) or "paperrace"
    how = "inline" if kind == "pdf" else "attachment"
    disposition = f"{how}; filename*=UTF-8''{quote(name)}.{kind}"
    return Response(data, media_type=_TYPES[kind], headers={"Content-Disposition": disposition})
