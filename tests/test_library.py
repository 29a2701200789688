import ast
import doctest
import inspect
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from locations import ROOT

import paperrace

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def run(*arguments, folder=None):
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, check=True, capture_output=True, text=True
    ).stdout


def test_importing_and_playing_load_no_web_pdf_or_imaging_library():
    script = "import sys, paperrace as p; p.solve(p.generate(1)); print(*sys.modules)"
    assert not {
        "fastapi",
        "starlette",
        "uvicorn",
        "jinja2",
        "reportlab",
        "PIL",
        "pypdfium2",
        "cv2",
    } & set(run("-c", script).split())


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in paperrace.__all__ if f"`{name}" not in manual] == []
    # In the source, since a dataclass or a named tuple makes up a `__doc__` of its own.
    things = [getattr(paperrace, name) for name in paperrace.__all__]
    sources = [ast.parse(inspect.getsource(each)).body[0] for each in things if callable(each)]
    assert [each.name for each in sources if not ast.get_docstring(each)] == []


def test_tracks_and_races_show_in_a_notebook(circuit):
    race = paperrace.Race.start(circuit, cars=["<Ann>"]).play((1, 0))
    assert ElementTree.fromstring(circuit._repr_svg_())[0].text == circuit.name
    assert "<Ann>" in ElementTree.fromstring(race._repr_svg_()).itertext()
    picture = paperrace.draw(race)
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture == race._repr_svg_()


def test_a_presets_name_stands_for_its_rules(circuit):
    rules = paperrace.Rules.preset("vector")
    assert paperrace.solve(circuit, "vector").moves == paperrace.solve(circuit, rules).moves
    assert paperrace.Race.start(circuit, "vector").rules == rules
    with pytest.raises(paperrace.BadInput, match="classic-strict"):
        paperrace.solve(circuit, "vectors")


def test_a_car_off_the_sheet_has_no_moves_left(circuit):
    race = paperrace.Race.start(circuit)
    x, y = race.car.position
    # A negative index would wrap round, and some of these would land on the road.
    points = [(x + step, y) for step in range(-200, 200) if not 0 <= x + step <= circuit.size[0]]
    cars = [race.car._replace(position=point) for point in (*points, (x, -500), (x, 500))]
    assert {paperrace.moves_left(race, car) for car in cars} == {None}


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")],
    ids=lambda page: page.name,
)
def test_the_examples_in_the_manual_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    )
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text(encoding="utf-8")],
    ids=lambda page: page.name,
)
def test_the_commands_in_the_manual_run(page, cli, tmp_path):
    text = page.read_text(encoding="utf-8")
    for name, content in re.findall(r"```\w+ title=(\S+)\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    commands = re.findall(r"^\$ paperrace ([^#\n]*)", text, re.MULTILINE)
    assert commands
    assert {command: cli(*shlex.split(command)).status for command in commands} == dict.fromkeys(
        commands, 0
    )


def test_links_in_the_manual_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_value_iteration_finds_the_expected_cost(tmp_path):
    """The first acceleration is tried until it works, 1 / 0.9 times. Then coasting finishes."""
    (tmp_path / "map.txt").write_text("#####\n#S.F#\n#####\n")
    said = run(ROOT / "examples" / "value_iteration.py", "map.txt", folder=tmp_path)
    assert said.endswith("the best expected cost is 2.111; par is 2\n")
    assert (tmp_path / "value_iteration.png").stat().st_size > 1000


def test_monte_carlo_learns_to_get_round_its_map(tmp_path):
    examples = ROOT / "examples"
    said = run(
        examples / "monte_carlo.py", examples / "right-turn.txt", "a.png", "800", folder=tmp_path
    )
    *lengths, par = map(int, re.findall(r"\d+", said))
    assert (len(lengths), par) == (4, 6)
    assert par <= min(lengths) <= 2 * par
    assert (tmp_path / "a.png").stat().st_size > 1000


def test_q_learning_reaches_par(tmp_path):
    learned, par = re.findall(r"\d+", run(ROOT / "examples" / "q_learning.py", folder=tmp_path))
    assert learned == par
    assert (tmp_path / "q_learning.png").stat().st_size > 1000


@pytest.mark.parametrize(
    "use",
    [paperrace.solve, paperrace.Race.start, paperrace.draw, lambda it: paperrace.save(it, "t")],
)
def test_a_code_in_place_of_a_track_is_explained(use):
    with pytest.raises(TypeError, match="load_track"):
        use("902-00Q")


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda race: paperrace.generate(1, size="40x40"), "pair of numbers"),
        (lambda race: paperrace.generate(1, size=40), "pair of numbers"),
        (lambda race: paperrace.import_track("map.txt", size="40x40"), "pair of numbers"),
        (lambda race: paperrace.save("race.json", race), "comes first"),
        (lambda race: paperrace.draw("track.png", race.track), "comes first"),
        (lambda race: paperrace.Race.start(race.track, cars=2), "a list"),
        (lambda race: paperrace.moves_left(race, "Car"), "one of race.cars"),
        (lambda race: paperrace.moves_left(race.track), "takes a Race"),
    ],
)
def test_a_likely_mistake_is_told_what_to_do(circuit, mistake, advice):
    race = paperrace.Race.start(circuit)
    with pytest.raises((TypeError, paperrace.BadInput), match=advice):
        mistake(race)
