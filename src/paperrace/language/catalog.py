"""Translations. The gettext catalogue ships as text and is compiled on first use."""

import gettext
import io
from functools import cache
from importlib import resources
from typing import Literal, get_args

from paperrace.core.errors import Message

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class Words:
    """Call it to word a message in one language."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.catalog = _catalog(language)

    def __call__(self, template: str | Message, /, **params: object) -> str:
        message = template if isinstance(template, Message) else Message(template, **params)
        return message.worded(self.catalog.gettext)

    def plural(self, one: str, many: str, count: int, /, **params: object) -> str:
        """The count is at hand as `{n}`."""
        template = self.catalog.ngettext(one, many, count)
        return str(Message(template, n=count, **params))


def po_bytes(language: Language) -> bytes:
    return resources.files("paperrace.language").joinpath(f"{language}.po").read_bytes()


@cache
def _catalog(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(po_bytes(language))))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
