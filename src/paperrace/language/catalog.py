"""Translations. A language is a `.po` file in this folder, named by its tag: `de`, `pt-BR`."""

import gettext
import json
from collections.abc import Callable, Iterable
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Literal, TypedDict

from paperrace.core.errors import Message
from paperrace.core.options import Plural

_FOLDER = resources.files("paperrace.language")
INDEX = "index.json"
"""The static site has no Babel and fetches one language. This is what it knows of the others."""


class Catalog(TypedDict):
    texts: dict[str, list[str]]
    """By the English: the translation, or each of its plural forms."""
    plural: str
    """Gettext's formula for the form that a count takes."""
    forms: dict[str, int]
    """The same for scripts, by the names that `Intl.PluralRules` gives."""
    decimal_mark: str
    scripts: dict[str, list[str]]
    """Which scripts use each message."""


class _Index(TypedDict):
    names: dict[str, str]
    stored: dict[str, list[str]]


_index: _Index | None = (
    json.loads((_FOLDER / INDEX).read_bytes()) if (_FOLDER / INDEX).is_file() else None
)
_FILES = sorted(each.name[:-3] for each in _FOLDER.iterdir() if each.name.endswith(".po"))
LANGUAGES: tuple[str, ...] = tuple(_index["names"]) if _index else ("en", *_FILES)
if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]
_catalogs = {"en": Catalog(texts={}, plural="n != 1", forms={}, decimal_mark=".", scripts={})}


class Words:
    """Call it to word a message in one language."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._catalog = catalog_of(language)
        self.decimal_mark = self._catalog["decimal_mark"]

    def __call__(self, template: str | Message | Plural, /, **params: object) -> str:
        if isinstance(template, Plural):
            return self.plural(*template)
        message = template if isinstance(template, Message) else Message(template, **params)
        return message.worded(self._translate, self.decimal_mark)

    def plural(self, one: str, many: str, count: int, /, **params: object) -> str:
        """The count is at hand as `{n}`."""
        forms = self._catalog["texts"].get(one)
        index = _formula(self._catalog["plural"])(count) if forms else int(count != 1)
        form = (forms or [one, many])[index]
        return Message(form, n=count, **params).worded(str, self.decimal_mark)

    def _translate(self, english: str) -> str:
        return self._catalog["texts"].get(english, [english])[0]


@cache
def _formula(text: str) -> Callable[[int], int]:
    return gettext.c2py(text)


def catalog_of(language: Language) -> Catalog:
    if language not in _catalogs:
        _catalogs[language] = _compiled(language)
    return _catalogs[language]


def add_catalog(language: Language, catalog: Catalog) -> None:
    _catalogs[language] = catalog


def _compiled(language: Language) -> Catalog:
    from babel import Locale, numbers
    from babel.messages.pofile import read_po

    locale = Locale.parse(language, sep="-")
    with (_FOLDER / f"{language}.po").open("rb") as file:
        messages = read_po(file)
    texts, scripts = {}, {}
    for message in messages:
        english = message.id if isinstance(message.id, str) else message.id[0]
        text = message.string or ""
        forms = [text] if isinstance(text, str) else [*text]
        # What is not translated yet stays in English.
        if english and all(forms) and not message.fuzzy:
            texts[english] = forms
            if paths := [path for path, _line in message.locations if path.endswith(".js")]:
                scripts[english] = paths
    form_of = _formula(messages.plural_expr)
    return Catalog(
        texts=texts,
        plural=messages.plural_expr,
        forms={locale.plural_form(count): form_of(count) for count in (*range(200), 10**6)},
        decimal_mark=numbers.get_decimal_symbol(locale),
        scripts=scripts,
    )


@cache
def script_words(language: Language, folder: str = "") -> dict[str, str | dict[str, str]]:
    """The translations that the pages' scripts use, or those in one folder."""
    catalog = catalog_of(language)
    return {
        english: {name: forms[at] for name, at in catalog["forms"].items()}
        if len(forms := catalog["texts"][english]) > 1
        else forms[0]
        for english, paths in catalog["scripts"].items()
        if any(folder in path for path in paths)
    }


@cache
def language_names() -> dict[Language, str]:
    """What each language calls itself."""
    if _index:
        return _index["names"]
    from babel import Locale

    names = {each: Locale.parse(each, sep="-").display_name or each for each in LANGUAGES}
    return {language: name[0].upper() + name[1:] for language, name in names.items()}


def in_every_language(name: Message) -> list[str]:
    """For words that were stored or printed in some language. A static site's index holds them."""
    if _index:
        return _index["stored"][name.template]
    return [*dict.fromkeys(Words(language)(name) for language in LANGUAGES)]


def index_text(stored_names: Iterable[Message]) -> str:
    stored = {name.template: in_every_language(name) for name in stored_names}
    return json.dumps(_Index(names=language_names(), stored=stored))
