import pytest

from paperrace import BadInput
from paperrace.language.catalog import LANGUAGES, Words
from paperrace.tracks import code_text
from paperrace.tracks.recipe import Recipe
from paperrace.tracks.typed_code import read_typed

CODE = "902-00Q"


@pytest.mark.parametrize(
    "text",
    [
        "Code 902-00Q",
        "code: 902.ooq.",
        "https://games.example/race/#t/902-00Q?rules=vector",
        "Код 902-00Q · Эталон: 23 хода",
        "Dibekar Code 902-00Q · Par: 23 moves",
        "Code: 902-00Q Par 31 Booklet 7",
        "902-00Q, эталон: 23 хода",
        " «902−00Q», ",
        "https://example.org/game/t/902-00Q?paper=a4",
        "Try this: example.org/t/902-00Q.",
        "http://localhost:8000/api/sheets.pdf?track=902-00Q&cell=5",
    ],
)
def test_a_code_is_found_in_what_people_paste(text):
    assert Recipe.from_code(read_typed(text).reference).code == CODE


def test_words_after_a_code_never_make_it_another():
    assert read_typed("Code: YWPK-QHQ Par 31").reference == "YWPK-QHQ"
    with pytest.raises(BadInput, match="YWPK-QHQ"):
        read_typed("YWPK-QHQ pa r31")


def test_a_link_brings_its_rules():
    assert read_typed("http://host/t/cup-first?rules=vector") == ("cup-first", "vector")


def test_a_code_that_begins_with_the_word_is_still_itself():
    number = sum("0123456789ACDE".index(char) * 29**n for n, char in enumerate("C0DE11"))
    code = code_text.spell(number).replace("0", "O", 1)
    assert code.startswith("CODE-")
    assert code_text.number_of(read_typed(code).reference) == number


@pytest.mark.parametrize("text", ["http://host/r/abc", "http://[/t", "a/b?track=1&track=2"])
def test_a_link_to_something_else_is_refused(text):
    with pytest.raises(BadInput, match="not to one track"):
        read_typed(text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheets_header_is_read_in_every_language(language):
    _ = Words(language)
    code, par = _("Code {code}", code="902-00Q"), _("Par: {moves}", moves=23)
    for header in code, f"{code} · {par}", f"{code} {par} {_('Booklet {number}', number=7)}":
        assert read_typed(header).reference == "902-00Q"
