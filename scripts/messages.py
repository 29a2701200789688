"""Bring the template and every language up to date with the source: python scripts/messages.py

Name a tag, as in `python scripts/messages.py pt-BR`, to begin a new language. New messages are
added with no translation, and the tests fail until they have one.
"""

import io
import sys
from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "src" / "paperrace"
FOLDER = SOURCE / "language"
TEMPLATE = FOLDER / "paperrace.pot"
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


@cache
def extracted():
    return list(extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS, ["Translators:"]))


def read(file):
    return read_po(io.BytesIO(file.read_bytes()))


def written(known=None):
    """The source's messages with the translations of `known`, or else the template."""
    catalog = Catalog()
    header = ["Content-Type: text/plain; charset=utf-8"]
    if known is not None:
        catalog.mime_headers = known.mime_headers
        header += [f"Language: {known.locale}", f"Plural-Forms: {known.plural_forms}"]
    for path, _line, english, comments, _context in extracted():
        old = known.get(english) if known is not None else None
        place = Path(path).as_posix(), None
        message = catalog.add(english, old and old.string, [place], auto_comments=comments)
        message.flags = {"fuzzy"} if old and old.fuzzy else set()
    text = io.BytesIO()
    write_po(text, catalog, width=100, omit_header=True, sort_by_file=True)
    # A language's glossary is the comment at the top of its file.
    glossary = [known.header_comment] if known is not None else []
    lines = [*glossary, 'msgid ""', 'msgstr ""', *(f'"{each}\\n"' for each in header), "", ""]
    return "\n".join(lines).encode() + text.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(written())
    for file in FOLDER.glob("*.po"):
        file.write_bytes(written(read(file)))
    for tag in sys.argv[1:]:
        new = Catalog(locale=Locale.parse(tag, sep="-"), header_comment="# Glossary")
        with (FOLDER / f"{tag}.po").open("xb") as file:
            file.write(written(new))
