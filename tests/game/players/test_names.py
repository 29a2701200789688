import pytest

from paperrace.game.players.names import LONGEST_NAME, free_names, name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann  Lee", " ann\u00a0LEE "),
        ("Zo\u00eb", "ZOE\u0308"),
        ("Андрей", "андреи\u0306"),
        ("Strauß", "STRAUSS"),
        ("\uff21nn", "A\u200bnn"),
    ],
)
def test_case_spacing_and_unicode_form_make_no_other_name(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Ann A", "Anna"), ("Zoë", "Zoe"), ("Ann", "Ann 2")])
def test_letters_do(one, other):
    assert name_key(one) != name_key(other)


def test_a_numbered_name_still_fits():
    name = "x" * LONGEST_NAME
    assert next(free_names(name, {name, f"{name[:-2]} 2"})) == f"{name[:-2]} 3"
