import json
import random
import tracemalloc

import pypdfium2
import pytest
from in_process import caller, new_game
from plain_search import plain_search
from support import field

from paperrace.bots import coach
from paperrace.bots.puzzles import puzzle_at, second_tries
from paperrace.core.errors import BadInput
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.drawing.cropping import cropped
from paperrace.drawing.picture import Dots, Lines, rectangle
from paperrace.formats.documents import race_from_json
from paperrace.game.puzzles.making import PuzzleRecipe, make_puzzle, puzzle_recipes
from paperrace.solver import MovesToGo

VECTOR = Rules.preset("vector")


def judged(race):
    """By the plain search: the moves to go after each move that does not crash at once."""
    return {
        move: 0
        if turn.event == "finished"
        else plain_search(race.track, race.rules, [turn.after])[0]
        for move, turn in race.outcomes.items()
        if not turn.crashed
    }


@pytest.mark.parametrize(
    ("rules", "seed", "level"),
    [
        (Rules(), 0, 1),
        (Rules(), 6, 2),
        (Rules(), 1, 4),
        (VECTOR, 0, 4),
        (VECTOR, 1, 2),
        (Rules(max_turn=45, hold_speed=True), 4, 1),
        (Rules(max_turn=90, laps=2), 1, 1),
    ],
)
def test_a_puzzle_has_one_answer_that_is_not_obvious_and_the_rest_play_out(rules, seed, level):
    recipe = PuzzleRecipe(seed, level, rules)
    puzzle = make_puzzle(recipe)
    race = puzzle.race
    assert (race.rules, puzzle.kind) == (rules, recipe.kind)
    assert {turn.event for turn in race.turns} == {"moved"}
    lengths = judged(race)
    clean = {move: length for move, length in lengths.items() if length is not None}
    least = min(clean.values())
    (answer,) = [move for move in clean if puzzle.kind == "safe" or clean[move] == least]
    assert puzzle.answers == [answer]

    vx, vy = race.car.velocity
    assert len(lengths) >= (2 if (puzzle.kind, rules.movement) == ("safe", "compass") else 3)
    assert vx * answer[1] != vy * answer[0]
    assert answer[0] ** 2 + answer[1] ** 2 < max(dx**2 + dy**2 for dx, dy in lengths)

    assert set(puzzle.playouts) == set(race.legal_moves)
    for move, (turns, lost) in puzzle.playouts.items():
        played = race.play_all(turn.move for turn in turns)
        assert turns[0].move == move
        assert lost == (clean[move] - least if move in clean else None)
        assert any(turn.crashed for turn in played.turns) == (lost is None)
        assert (played.cars[0].status == "finished") == (
            move == answer and recipe.kind == "fastest"
        )


def test_a_crash_is_put_off_as_long_as_it_can_be():
    def longest(race):
        going = [move for move, turn in race.outcomes.items() if not turn.crashed]
        return 1 + max((longest(race.play(move)) for move in going), default=0)

    puzzle = make_puzzle(PuzzleRecipe(0, 5, VECTOR))
    doomed = coach.doomed_moves(MovesToGo(puzzle.race.track, VECTOR), puzzle.race)
    depths = {move: longest(puzzle.race.play(move)) for move in doomed}
    assert {move: len(puzzle.playouts[move].turns) - 1 for move in doomed} == depths
    assert (puzzle.depth, puzzle.near_misses) == (max(depths.values()), len(doomed))


def test_a_set_gets_harder_and_two_sets_share_no_recipe():
    recipes = puzzle_recipes(3, 10, VECTOR)
    assert [each.level for each in recipes] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert not {each.seed for each in recipes} & {
        each.seed for each in puzzle_recipes(2, 300, VECTOR)
    }
    easy = [make_puzzle(each).difficulty for each in recipes[:2]]
    hard = [make_puzzle(each).difficulty for each in recipes[-2:]]
    assert max(easy) < min(hard)


def test_a_second_try_takes_any_of_the_fastest_moves():
    table = MovesToGo(field(), VECTOR)
    race = Race.start(table.track, VECTOR).play_all([(1, 0), (2, 0), (1, 0), (0, 0)])
    race = race.play_all(table.line_from(race.car))
    tries = dict(second_tries(table, race, 0))
    assert [loss.round for loss in tries] == [3, 4]
    before = next(iter(tries.values()))
    assert before.moves == ((1, 0), (2, 0))
    lengths = judged(before)
    fastest = [move for move in lengths if lengths[move] == min(lengths.values())]
    assert len(fastest) > 1
    assert sorted(puzzle_at(table, before, "fastest").answers) == fastest


@pytest.mark.parametrize("contact", ["ram", "block"])
def test_second_tries_in_a_crowd_are_own_moves_that_could_be_bettered(circuit, contact):
    rules = Rules.preset("family", contact=contact)
    table = MovesToGo(circuit, rules)
    chance = random.Random(1)
    race = Race.start(circuit, rules, list("ABCD"))
    while not race.is_over:
        is_wild = chance.random() < 0.15
        race = race.play(chance.choice(race.legal_moves) if is_wild else coach.hint(table, race))
    causes = set()
    for index in range(len(race.cars)):
        for loss, before in second_tries(table, race, index):
            causes.add(loss.cause)
            assert (before.to_move, before.round) == (index, loss.round)
            played = race.moves[len(before.moves)]
            assert puzzle_at(table, before, "fastest").playouts[played].lost != 0
    assert {"line", "crash"} <= causes <= {"line", "crash", "ram"}


def test_cropping_cuts_lines_and_does_not_stroke_the_cut():
    square = Lines([rectangle(0, 0, 4, 4)], "#000000", 0.1, "#ffffff", closed=True)
    fill, stroke, dots = cropped([square, Dots([(3, 2), (9, 2)], 0.1)], (2, 1, 6, 3))
    assert (set(fill.paths[0]), fill.stroke) == (set(rectangle(2, 1, 4, 3)), None)
    assert (stroke.paths, dots.centres) == ([[(4, 1), (4, 3)]], [(3, 2)])


def test_the_command_gives_the_same_races_for_the_same_seed(cli):
    arguments = "puzzles", "--count", 2, "--rules", "vector", "--json", "--seed"
    first = cli(*arguments, 5).out
    assert first == cli(*arguments, 5).out != cli(*arguments, 6).out
    puzzles = json.loads(first)
    assert [each["kind"] for each in puzzles] == ["safe", "fastest"]
    race = race_from_json(puzzles[0]["race"])
    clean = [list(move) for move, length in judged(race).items() if length is not None]
    assert (race.rules, clean) == (VECTOR, [puzzles[0]["answer"]])


def test_the_command_prints_six_to_a_page_with_the_answers_apart(cli, tmp_path):
    command = "puzzles --count 7 --seed 1 --rules vector --lang ru --answers --copies 2 -o a.pdf"
    assert cli(*command.split()).status == 0
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    assert [text.count("?") for text in texts] == [6, 1] * 3
    assert ["ответы" in text for text in texts] == [False] * 4 + [True] * 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "either --json or -o"),
        ("--json -o a.pdf", "either --json or -o"),
        ("-o a.svg", ".pdf"),
        ("--json --count 0", "--count"),
        ("--json --count 301", "Too many puzzles"),
        ("--json --seed -1", "seed"),
        ("-o a.pdf --copies 601", "Too many pages"),
    ],
)
def test_the_command_refuses_bad_input(cli, tmp_path, arguments, cause):
    ran = cli("puzzles", *arguments.split())
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in ran.err


async def test_a_reviews_memory_keeps_in_step_with_the_length_of_the_race():
    game = new_game()
    table = MovesToGo(field(), VECTOR)
    peaks = []
    for idle in 300, 1200:
        race = Race.start(table.track, VECTOR).play_all([(0, 0)] * idle)
        race = race.play_all(table.line_from(race.car))
        live = await game.setup.create_from(caller("ann"), race)
        tracemalloc.start()
        review = await game.coaching.review(live.room.id)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert sum(loss.try_again for loss in review["cars"][0]["losses"]) == idle
    assert peaks[1] < 8 * peaks[0]  # Four times the length: a square law would give sixteen.


def test_house_rules_have_puzzles_unless_they_leave_no_choice():
    rules = Rules.preset("family-vector", neighbours=4, max_speed=2)
    puzzle = make_puzzle(PuzzleRecipe(1, 1, rules))
    assert len(puzzle.answers) == 1
    assert 3 <= len(puzzle.playouts) <= 5
    with pytest.raises(BadInput, match="no choice at this top speed"):
        make_puzzle(PuzzleRecipe(1, 1, Rules(max_speed=1)))
