"""Only what a screen reader is given is looked at here, and only keys are used."""

import re

import pytest
from playing import open_race, status, toast
from playwright.sync_api import expect

from paperrace import generate

KEYS = {
    (-1, 1): "q", (0, 1): "w", (1, 1): "e",
    (-1, 0): "a", (0, 0): "s", (1, 0): "d",
    (-1, -1): "z", (0, -1): "x", (1, -1): "c",
}  # fmt: skip
TRACKS = [
    (1, "circuit", "easy", 0),
    (2, "circuit", "medium", 0),
    (3, "circuit", "medium", 2),
    (4, "circuit", "hard", 0),
    (5, "eight", "easy", 0),
    (6, "eight", "medium", 0),
    (7, "eight", "hard", 0),
    (8, "sprint", "easy", 0),
    (9, "sprint", "medium", 2),
    (10, "sprint", "hard", 0),
]


def number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


def move_in(label):
    said = label.split(".")[0]
    across = number(r"(\d+) to the right", said) - number(r"(\d+) to the left", said)
    return across, number(r"(\d+) up", said) - number(r"(\d+) down", said)


def heard(page):
    """The latest announcement, and the names of the buttons on the track."""
    track, log = (page.locator(f"[role={role}]").aria_snapshot() for role in ("application", "log"))
    return log.splitlines()[-1], re.findall(r'button "(.*)"', track)


def cautious(notes, labels):
    """Slow for bends, no crash if it can be helped, and else the most ground."""
    straight = number(r"Straight for (\d+)", notes)
    limit = 4 if straight >= 12 else 3 if straight >= 6 else 2

    def cost(label):
        speed = number(r"Speed (\d+)", label)
        gain = number(r"Gains (\d+)", label) - number(r"Loses (\d+)", label)
        return "Finish!" not in label, "Crash!" in label, max(speed - limit, 0), -gain, speed

    return min(labels, key=cost)


def play(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    page.evaluate(LISTEN)
    page.keyboard.press("Enter")
    page.evaluate("window.announced")


LISTEN = """() => {
  const log = document.querySelector("[role=log]");
  window.announced = new Promise((done, failed) => {
    setTimeout(failed, 20_000, "Nothing was announced");
    new MutationObserver((_, self) => done(self.disconnect())).observe(log, { childList: true });
  });
}"""


@pytest.mark.sweep
@pytest.mark.server_only
@pytest.mark.parametrize(("seed", "kind", "difficulty", "oil"), TRACKS)
def test_a_cautious_driver_laps_by_ear_within_twice_par(
    new_page, server, seed, kind, difficulty, oil
):
    page = new_page()
    code = generate(seed=seed, kind=kind, difficulty=difficulty, oil=oil).code
    par = open_race(page, server, code, {"name": "Ann", "help": "none"}, preset="family-vector")[
        "par"
    ]
    play(page, "ArrowUp")
    last = 0, 0
    for _ in range(2 * par):
        notes, labels = heard(page)
        assert "arrows" not in notes
        assert re.search(r"Head (up|down|to the)", notes)
        label = cautious(notes, labels)
        move = move_in(label)
        play(page, KEYS[move[0] - last[0], move[1] - last[1]])
        last = (0, 0) if "Crash!" in label else move
        if "Finish!" in label:
            break
    assert 0 < number(r"Ann finishes in (\d+) moves", heard(page)[0]) <= 2 * par
    expect(page.get_by_role("group", name="Results")).to_be_focused()


def focused(page):
    return page.locator(":focus")


def test_one_key_says_where_i_am_and_the_number_pad_chooses(new_page, server):
    page = new_page()
    open_race(page, server, "lesson-braking", "Ann", preset="classic-vector")
    page.keyboard.press("Numpad6")
    expect(focused(page)).to_have_accessible_name("Speed 1: 1 to the right. Gains 1 cell.")
    play(page)
    play(page, "Numpad6")
    page.keyboard.press("Numpad4")
    expect(focused(page)).to_have_accessible_name("Speed 1: 1 to the right. Gains 1 cell.")
    page.keyboard.press("i")
    expect(toast(page)).to_contain_text(
        "You are at (5, 2). Free cells before the edge: 22 to the right, "
        "0 up and to the right, 0 up, 0 up and to the left, 3 to the left,"
    )
    expect(toast(page)).to_contain_text("Speed 2: 2 to the right. Head to the right. Straight for ")
    page.keyboard.press("Numpad4")
    expect(page.locator("#said-again")).to_contain_text("Speed 1: 1 to the right.")
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Taken back, to round 2.")


@pytest.mark.server_only
def test_on_lines_and_diagonals_a_key_is_a_direction(new_page, server):
    page = new_page()
    open_race(page, server, "lesson-braking", "Ann", preset="family")
    play(page, "d")
    play(page, "d")
    for speed in 1, 3, 1:
        page.keyboard.press("d")
        expect(focused(page)).to_have_accessible_name(
            re.compile(f"^Speed {speed}: {speed} to the right")
        )
    page.keyboard.press("a")
    expect(toast(page)).to_have_text("There is no such move.")
    # Enter must not play the ring that still has the focus, unheard.
    page.keyboard.press("Enter")
    expect(status(page)).to_contain_text("Speed 1: 1 to the right.")
    page.keyboard.press("i")
    expect(toast(page)).to_contain_text("You are at (5, 2).")


@pytest.mark.server_only
def test_a_quick_move_does_not_wait_for_the_answer_to_the_last(blank_page, server):
    page, held = blank_page(), []
    open_race(page, server, "lesson-braking", "Ann", preset="classic-vector")
    page.route("**/move", lambda route: held.append(route.fetch()), times=1)
    play(page, "d")
    play(page, "d")
    assert (len(held), "Your speed is 2." in heard(page)[0]) == (1, True)


@pytest.mark.server_only
def test_a_puzzle_can_be_heard_too(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/puzzles?seed=1&level=1&rules=classic-vector")
    expect(page.get_by_role("button", name=re.compile(r"Gains \d+ cell")).first).to_be_visible()
    assert re.search("Head (up|down|to the)", status(page).aria_snapshot())
    page.get_by_role("button", name="Where am I?").press("Enter")
    expect(toast(page)).to_contain_text("Free cells before the edge")
    choices = page.evaluate(
        "JSON.parse(document.querySelector('#page-data').textContent).puzzle.targets"
    )
    wrong = next(index for index, each in enumerate(choices) if each["lost"] != 0)
    page.get_by_role("application").get_by_role("button").nth(wrong).press("Enter")
    expect(status(page)).to_contain_text(re.compile(r"the right move\.\s+Speed \d"))
