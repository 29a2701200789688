import ast
import re
import shutil
import subprocess
import sys
from string import Formatter

import messages
import pytest

from paperrace.core import errors
from paperrace.formats.move_text import read_moves, read_point
from paperrace.game.catalog.bundled import BUNDLED_NAMES
from paperrace.game.runtime.spreadsheet import to_csv
from paperrace.language.catalog import LANGUAGES, Words, in_every_language, script_words
from paperrace.language.names import SOUNDS, track_name
from paperrace.language.phrases import USUAL_NAMES, decimal, moves, pair
from paperrace.web.routes import refusals

in_each_translation = pytest.mark.parametrize("language", LANGUAGES[1:])


def forms(text):
    return text if isinstance(text, tuple | list) else [text]


def placeholders(text):
    """A stray brace is a `ValueError`."""
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}


def test_the_template_is_up_to_date():
    assert messages.TEMPLATE.read_bytes() == messages.written(), "Run python scripts/messages.py"


@in_each_translation
def test_every_message_is_translated_and_none_is_stale(language):
    file = messages.FOLDER / f"{language}.po"
    known = messages.read(file)
    assert file.read_bytes() == messages.written(known), "Run python scripts/messages.py"
    assert "Glossary" in known.header_comment
    for message in list(known)[1:]:
        assert not message.fuzzy, message.id
        assert len(forms(message.string)) == (known.num_plurals if message.pluralizable else 1)
        for text in forms(message.string):
            assert text, f"Not translated: {message.id}"
            assert placeholders(text) == placeholders(forms(message.id)[0]), text
    assert len(Words(language)(SOUNDS).split()) == len(str(SOUNDS).split())


def test_every_kind_of_error_is_extracted_with_a_literal_message():
    classes = [*vars(errors).values(), *vars(refusals).values()]
    kinds = {
        each.__name__
        for each in classes
        if isinstance(each, type) and issubclass(each, errors.PaperraceError)
    }
    assert kinds - {"PaperraceError"} == set(messages.ERRORS.split())
    for path in messages.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in kinds:
                assert isinstance(node.args[1], ast.Constant), f"{path}:{node.lineno}"


@pytest.mark.parametrize(
    ("language", "counted"),
    [
        ("ru", ["0 ходов", "1 ход", "2 хода", "11 ходов", "21 ход"]),
        ("fr", ["0 coup", "1 coup", "2 coups", "11 coups", "21 coups"]),
        ("de", ["0 Züge", "1 Zug", "2 Züge", "11 Züge", "21 Züge"]),
    ],
)
def test_each_language_has_its_own_plurals(language, counted):
    assert [moves(Words(language), count) for count in (0, 1, 2, 11, 21)] == counted


def test_scripts_get_plurals_by_the_names_that_a_browser_gives():
    assert script_words("ru")["{n} move"] == {
        "one": "{n} ход",
        "few": "{n} хода",
        "many": "{n} ходов",
    }
    assert script_words("it")["{n} move"] == {
        "one": "{n} mossa",
        "other": "{n} mosse",
        "many": "{n} mosse",
    }


def test_numbers_and_tables_are_written_as_the_language_does():
    german, english = Words("de"), Words("en")
    assert (decimal(german, 2.236), decimal(english, 2.236), decimal(german, 10)) == (
        "2,24",
        "2.24",
        "10",
    )
    assert re.fullmatch(r"7,5\smm", german("{size} mm", size=7.5))
    assert english("{size} mm", size=5.0) == "5 mm"
    assert to_csv(german, [["ä", 1.5]]).decode("utf-8-sig") == '"ä";"1,5"\r\n'
    assert to_csv(english, [["a", 1.5]]).decode("utf-8-sig") == '"a",1.5\r\n'


@pytest.mark.parametrize("language", LANGUAGES)
def test_moves_can_be_typed_as_the_game_writes_them(language):
    _ = Words(language)
    assert read_point(pair(_, (4, -12))) == (4, -12)
    assert read_moves(_("1,0 2,0 2,-1")) == [(1, 0), (2, 0), (2, -1)]


@pytest.mark.parametrize("names", [USUAL_NAMES, BUNDLED_NAMES.values()])
def test_a_stored_name_means_one_thing_whatever_its_language(names):
    worded = [each for name in names for each in in_every_language(name)]
    assert [each for each in worded if worded.count(each) > 1] == []


def test_only_a_generated_name_is_respelled_and_only_in_another_alphabet():
    assert track_name(Words("ru"), "Linaria", "NM0-007") == "Линария"
    assert track_name(Words("ru"), "Linaria", None) == "Linaria"
    assert track_name(Words("it"), "Linaria", "NM0-007") == "Linaria"


NEW_LANGUAGE = """\
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"

msgid "How to play"
msgstr "Como jogar"

#: web/static/js/lib/words.js
msgid "{n} move"
msgid_plural "{n} moves"
msgstr[0] "{n} jogada"
msgstr[1] "{n} jogadas"
"""
VISIT = """
import pathlib, sys
sys.path.insert(0, "")
from fastapi.testclient import TestClient
from paperrace.web.server.wiring import create_app
from paperrace.web.settings import Settings

if __name__ == "__main__":
    with TestClient(create_app(Settings(pathlib.Path("data"))), "http://localhost") as client:
        page = client.get("/learn", headers={"Accept-Language": "nl,pt-PT;q=0.5"})
        sys.stdout.buffer.write(page.content)
"""


def test_one_file_adds_a_language(tmp_path):
    shutil.copytree(messages.SOURCE, tmp_path / "paperrace")
    (tmp_path / "paperrace/language/pt-BR.po").write_text(NEW_LANGUAGE, encoding="utf-8")

    def run(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, check=True
        ).stdout.decode()

    page = run("-c", VISIT)
    for expected in 'lang="pt-BR"', "<h1>Como jogar", "Português (Brasil)", '"one": "{n} jogada"':
        assert expected in page
    assert "Crashes" in page  # What is not translated yet.
    run("-m", "paperrace", "print", "902-00Q", "--lang", "pt-br", "--cell", "4.5", "-o", "a.svg")
    assert " jogadas" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_every_point_in_a_message_is_written_as_the_language_does():
    assert Words("de")("{a} {b}", a=(1.5, 2.0), b=[(3, 5), (3, 6)]) == "(1.5|2.0) (3|5), (3|6)"
