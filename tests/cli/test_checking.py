"""Moves as people write them, and `paperrace check`."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import field_json

from paperrace import BadInput
from paperrace.formats.move_text import read_moves

MOVES = [(1, 0), (2, 0), (2, -1)]
SPRINT = " ".join(f"{speed},0" for speed in range(1, 10))


@pytest.mark.parametrize(
    "text",
    [
        "1,0 2,0 2,-1",
        "(1; 0), (2; 0), (2; −1)",
        "1,0\n2,0\n2,-1\n",
        "\ufeffdx;dy\r\n1;0\r\n\r\n2;0\r\n2;–1\r\n",
        "1\t0\n2\t0\n2\t-1",
        "1, 0; 2, 0; 2, -1.",
        "[[1, 0], [2, 0], [2, -1]]",
        "(1,0)(2;0)(+2 -1)",
        "Ann’s lap\n1. 1,0\n2) (2, 0)\n3:(2,-1)",
        '"1","0"\n"2","0"\n"2","-1"',
        "1) (1,0) 2) (2,0), 3. (2,-1)",
        "(1,0) → (2,0) → (2,-1)",
    ],
)
def test_moves_are_read_however_they_are_written(text):
    assert read_moves(text) == MOVES


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,0 2 2,-1 3", 2),
        ("1,0 2,0 2", 3),
        ("1 1 0\n2 2 0", 2),
        ("1,0 2,- 1", 2),
        ("1,0 2.5,0", 2),
        ("1,0 2,0.5", 2),
        ("(1,0) (2,0,1)", 2),
        ("1,0 2-1", 2),
        ("1,0 2,O", 2),
        ("1,0\nthen\n2,0", 2),
        ("left", 1),
        ("1,0 " + "9" * 5000 + ",0", 2),
    ],
)
def test_what_could_be_misread_is_refused_by_its_number(text, number):
    with pytest.raises(BadInput, match=f"Move {number} cannot be read"):
        read_moves(text)


@given(
    st.lists(st.tuples(st.integers(-99, 99), st.integers(-99, 99)), max_size=8),
    st.sampled_from(["{},{}", "{}; {}", "({}, {})", "({};{})", "{} {}"]),
    st.sampled_from([" ", ", ", "; ", "\n", "\r\n"]),
)
def test_any_moves_come_back_from_any_usual_form(moves, form, gap):
    assert read_moves(gap.join(form.format(*move) for move in moves)) == moves


def test_columns_in_the_other_order_are_refused():
    with pytest.raises(BadInput, match="y before x"):
        read_moves("dy,dx\n0,1\n0,2")


def test_too_many_moves_are_refused():
    with pytest.raises(BadInput, match="Too many moves"):
        read_moves("0,0\n" * 10_001)


@pytest.fixture
def check(cli, tmp_path):
    track = field_json(starts=[[2, 10]])
    (tmp_path / "field.json").write_text(json.dumps(track), encoding="utf-8")
    return lambda moves, *more, start="2,10": cli(
        "check", "field.json", "--start", start, "--moves", moves, *more
    )


@pytest.mark.parametrize(
    ("moves", "status", "illegal", "finished_in", "words"),
    [
        (SPRINT, 0, None, 9, "exactly par"),
        ("1,0 0,0 " + SPRINT, 0, None, 11, "2 over par"),
        ("1,0 2,0", 0, None, None, "has not finished. It is at (5, 10)"),
        ("1,0 2,0 4,0 9,9", 1, 3, None, "after speed 2 the speed must be 1 or 3"),
        ("1,0 2,1", 1, 2, None, "along a grid line or a diagonal"),
        (SPRINT + " 10,0", 1, 10, 9, "already finished"),
        # The missed turn counts as a round, but has no number among the moves.
        ("-1,0 -2,0 " + SPRINT, 0, None, 12, "Move 2, (-2, 0) from (1, 10), crashes"),
        ("-1,0 -2,0 2,0", 1, 3, None, "crashed and stopped the car, and from a standstill"),
        ("3,10 5,10", 1, 1, None, "looks like a point"),
    ],
)
def test_check_judges_a_lap(check, moves, status, illegal, finished_in, words):
    ran = check(moves, "--json")
    assert ran.status == status
    assert json.loads(ran.out) == {"illegal": illegal, "finished_in": finished_in, "par": 9}
    assert words in check(moves).out


def test_check_takes_a_code_as_it_is_printed(cli):
    assert cli("solve", "Code 902.00Q.").out == cli("solve", "902-00Q").out != ""
    ran = cli("check", "Code 902.00Q.", "--start", "0,0", "--moves", "")
    assert "not a start point" in ran.err


def test_check_uses_the_rules_it_is_given(check):
    assert check("1,0 2,1", "--rules", "vector").status == 0
    assert "already crashed out" in check("-1,0 -2,0 1,0", "--rules", "vector").out


@pytest.mark.parametrize(
    ("start", "words"), [("3,10", "They are: (2, 10)"), ("2", "not a point"), ("", "not a point")]
)
def test_a_bad_start_is_named(check, start, words):
    ran = check("1,0", start=start)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err
