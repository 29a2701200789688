"""An option is declared once, and all that shows it follows."""

import re
from dataclasses import fields
from typing import get_args, get_type_hints

import pytest
from locations import ROOT
from support import values_of

from paperrace.core.options import OPTIONS
from paperrace.core.rules import Rules
from paperrace.language.catalog import Words
from paperrace.language.phrases import rules_in_brief, rules_title
from paperrace.language.rule_questions import DETAILS, QUESTIONS


def test_every_field_of_the_rules_is_declared_with_the_values_of_its_type():
    assert {each.name for each in fields(Rules)} == {*OPTIONS, "laps", "name"}
    for name, hint in get_type_hints(Rules).items():
        if words := {each for each in get_args(hint) if isinstance(each, str)}:
            assert {each.value for each in OPTIONS[name].values} == words


@pytest.mark.parametrize("name", OPTIONS)
def test_each_value_reads_differently_on_a_sheet(name):
    values, movement = values_of(name), OPTIONS[name].only_for or "compass"
    every = {Rules(**{"movement": movement, name: each}) for each in values}
    sheets = {str(rules_in_brief(Words("en"), rules, oil=False)) for rules in every}
    assert len(sheets) == len(set(values))


def test_what_does_not_apply_is_not_printed():
    moving, crashing, *_ = rules_in_brief(Words("en"), Rules.preset("vector"), oil=False)
    assert moving.count(".") == 1
    assert crashing == "Touch the edge and you are out."
    crashing = rules_in_brief(Words("en"), Rules(max_crash_speed=30), oil=False)[1]
    assert crashing.endswith("miss a turn. Above speed 30 you are out.")


def test_a_set_of_rules_is_printed_by_its_name_and_in_plain_words():
    options = {
        "neighbours": 4,
        "max_speed": 3,
        "max_crash_speed": 3,
        "restart": "start",
        "missed_turns": 2,
    }
    rules = Rules.preset("family-vector", name="Grandad’s", laps=2, **options)
    assert rules_title(Words("en"), rules) == "Grandad’s, 2 laps"
    moving, crashing, *_ = rules_in_brief(Words("en"), rules, oil=False)
    assert moving.endswith("left or right. Go at most 3 cells sideways and 3 up or down.")
    assert crashing == "Touch the edge: go back to the start, and begin again. Then miss 2 turns."
    assert rules_in_brief(Words("ru"), rules, oil=False)[1].endswith("пропусти 2 хода.")


def test_the_form_offers_every_named_value_and_nothing_else():
    answers = [each for question in QUESTIONS.values() for each in question.answers]
    assert {name for each in answers for name in each.details} == DETAILS.keys()
    offered = {pair for each in answers for pair in each.options.items()}
    offered |= {(name, value) for name, detail in DETAILS.items() for value in detail.offered}
    assert offered >= {(name, each.value) for name in OPTIONS for each in OPTIONS[name].values}
    assert all(OPTIONS[name].find(value) for name, value in offered)


@pytest.mark.parametrize("name", OPTIONS)
def test_the_manual_lists_each_option_with_its_words(name):
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    [listed] = re.findall(rf"^\| `{name}` \|([^|]*)", manual, re.MULTILINE)
    words = {each.value for each in OPTIONS[name].values if isinstance(each.value, str)}
    assert set(re.findall("`(.+?)`", listed)) == words
