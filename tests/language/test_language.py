import ast
import re

import messages

from paperrace.core import errors
from paperrace.language.catalog import Words
from paperrace.language.names import track_name
from paperrace.language.phrases import moves
from paperrace.web.routes import refusals


def forms(text):
    return text if isinstance(text, tuple | list) else [text]


def test_every_message_is_translated_and_none_is_stale():
    wanted, known = messages.extracted(), messages.translated()
    assert {m.id: sorted(dict(m.locations)) for m in wanted if m.id} == {
        m.id: sorted(dict(m.locations)) for m in known if m.id
    }, "Run python scripts/messages.py"
    for message in list(known)[1:]:
        assert len(forms(message.string)) == (3 if message.pluralizable else 1)
        for text in forms(message.string):
            assert text, f"Not translated: {message.id}"
            assert set(re.findall(r"{\w+}", text)) == set(
                re.findall(r"{\w+}", forms(message.id)[0])
            )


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


def test_russian_has_three_plurals():
    counted = [moves(Words("ru"), count) for count in (1, 2, 5, 11, 21)]
    assert counted == ["1 ход", "2 хода", "5 ходов", "11 ходов", "21 ход"]


def test_only_a_generated_name_is_respelled_in_russian():
    assert track_name("ru", "Linaria", "NM0-007") == "Линария"
    assert track_name("ru", "Linaria", None) == track_name("en", "Linaria", "NM0-007") == "Linaria"
