"""An option is declared once, and all that shows it follows."""

import re
from dataclasses import fields
from typing import get_args, get_type_hints

import pytest
from locations import ROOT

from paperrace.core.options import OPTIONS
from paperrace.core.rules import Rules
from paperrace.language.catalog import Words
from paperrace.language.phrases import rules_in_brief


def test_every_field_of_the_rules_is_declared_with_the_values_of_its_type():
    assert [each.name for each in fields(Rules)] == [*OPTIONS, "laps"]
    for name, hint in get_type_hints(Rules).items():
        if words := {each for each in get_args(hint) if isinstance(each, str)}:
            assert {each.value for each in OPTIONS[name].values} == words


@pytest.mark.parametrize("name", OPTIONS)
def test_each_value_reads_differently_on_a_sheet(name):
    values = [each.value for each in OPTIONS[name].values]
    sheets = {str(rules_in_brief(Words("en"), Rules(**{name: each}), oil=False)) for each in values}
    assert len(sheets) == len(values)


def test_what_does_not_apply_is_not_printed():
    moving, crashing, *_ = rules_in_brief(Words("en"), Rules.preset("vector"), oil=False)
    assert moving.count(".") == 1
    assert crashing == "Touch the edge and you are out."
    crashing = rules_in_brief(Words("en"), Rules(max_crash_speed=30), oil=False)[1]
    assert crashing.endswith("miss a turn. Above speed 30 you are out.")


@pytest.mark.parametrize("name", OPTIONS)
def test_the_manual_lists_each_option_with_its_words(name):
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    [listed] = re.findall(rf"^\| `{name}` \|([^|]*)", manual, re.MULTILINE)
    words = {each.value for each in OPTIONS[name].values if isinstance(each.value, str)}
    assert set(re.findall("`(.+?)`", listed)) == words
