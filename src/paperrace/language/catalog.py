"""Translations. The gettext catalogue ships as text and is compiled on first use."""

import gettext
import io
import json
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from paperrace.core.errors import Message
from paperrace.core.options import Plural

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class Words:
    """Call it to word a message in one language."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.catalog = _catalog(language)

    def __call__(self, template: str | Message | Plural, /, **params: object) -> str:
        if isinstance(template, Plural):
            return self.plural(*template)
        message = template if isinstance(template, Message) else Message(template, **params)
        return message.worded(self.catalog.gettext)

    def plural(self, one: str, many: str, count: int, /, **params: object) -> str:
        """The count is at hand as `{n}`."""
        template = self.catalog.ngettext(one, many, count)
        return str(Message(template, n=count, **params))


class _Compiled(NamedTuple):
    mo: bytes
    for_scripts: list[list[Any]]
    """Each message that a script uses: its id, its translation, and the scripts."""


@cache
def script_words(language: Language, folder: str = "") -> dict[str, Any]:
    """The translations that the pages' scripts use, or those in one folder."""
    found = _compiled(language).for_scripts if language != "en" else []
    return {key: text for key, text, paths in found if any(folder in path for path in paths)}


def write_compiled(folder: Path) -> None:
    """For the static site, which ships these in place of the text and of Babel."""
    for language in set(LANGUAGES) - {"en"}:
        mo, for_scripts = _compiled(language)
        (folder / f"{language}.mo").write_bytes(mo)
        (folder / f"{language}.json").write_text(json.dumps(for_scripts), encoding="utf-8")


@cache
def _compiled(language: Language) -> _Compiled:
    folder = resources.files("paperrace.language")
    if (ready := folder / f"{language}.mo").is_file():
        return _Compiled(ready.read_bytes(), json.loads((folder / f"{language}.json").read_bytes()))
    from babel.messages import mofile, pofile

    messages = pofile.read_po(io.BytesIO((folder / f"{language}.po").read_bytes()))
    mo = io.BytesIO()
    mofile.write_mo(mo, messages)
    for_scripts = [
        [message.id[0] if message.pluralizable else message.id, message.string, scripts]
        for message in messages
        if (scripts := [path for path, _line in message.locations if path.endswith(".js")])
    ]
    return _Compiled(mo.getvalue(), for_scripts)


@cache
def _catalog(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_compiled(language).mo))
