"""Which language a request wants."""

import re

from starlette.requests import HTTPConnection

from paperrace.language.catalog import LANGUAGES, Language

LANGUAGE_COOKIE = "paperrace-language"


def language_of(request: HTTPConnection) -> Language:
    """The menu's choice, or else the browser's."""
    offers = re.findall(
        r"([a-z][a-z0-9-]*)\s*(?:;\s*q=([01](?:\.\d*)?))?",
        request.headers.get("accept-language", "")[:200].lower(),
    )
    offers.sort(key=lambda offer: -float(offer[1] or 1))
    wanted = [tag for tag, weight in offers if float(weight or 1)]
    for tag in request.cookies.get(LANGUAGE_COOKIE, "").lower(), *wanted:
        alike = [each for each in LANGUAGES if each.split("-")[0] == tag.split("-")[0]]
        if alike:
            return min(alike, key=lambda each: (each.lower() != tag, len(each)))
    return "en"
