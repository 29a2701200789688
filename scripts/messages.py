"""Bring the Russian catalogue up to date with the source: python scripts/messages.py

New messages are added with no translation, and the tests fail until they have one.
"""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "src" / "paperrace"
CATALOGUE = SOURCE / "language" / "ru.po"
METHODS = [
    # The command line speaks English.
    ("cli/**", "ignore"),
    ("**.py", "python"),
    ("**.html", "jinja2"),
    ("**.js", "javascript"),
]
ERRORS = (
    "BadInput TooLarge BeyondSolver IllegalMove Forbidden NotFound Conflict Throttled Unavailable"
)
KEYWORDS = {"_": None, "words": None, "Message": None, "plural": (1, 2), "Plural": (1, 2)}
KEYWORDS |= dict.fromkeys(ERRORS.split(), (2,))
OPTIONS = {
    "**.js": {"template_string": True, "parse_template_string": True},
    "**.html": {"silent": "false"},
}


def extracted():
    catalog = Catalog(locale="ru", project="paperrace", header_comment="", fuzzy=False)
    for path, _line, message, *_ in extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS):
        catalog.add(message, locations=[(Path(path).as_posix(), None)])
    return catalog


def translated():
    return read_po(io.BytesIO(CATALOGUE.read_bytes()), locale="ru")


def update(known):
    catalog = extracted()
    for message in list(catalog)[1:]:
        if old := known.get(message.id):
            message.string = old.string
        message.flags.clear()
    text = io.BytesIO()
    write_po(text, catalog, width=100, omit_header=True, sort_by_file=True)
    header = (
        'msgid ""\nmsgstr ""\n"Language: ru\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalog.plural_forms}\\n"\n\n'
    )
    CATALOGUE.write_bytes(header.encode() + text.getvalue())


if __name__ == "__main__":
    update(translated())
