import json
import re
from contextlib import closing
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pypdfium2
import pytest
from playing import (
    LAPTOP,
    SMALL_PHONE,
    button,
    choose_rules,
    download,
    either,
    fetch,
    field,
    give_name,
    headline,
    link,
    name_first_racer,
    open_race,
    results,
    retire,
    settled,
    skip,
    starts,
    take_turn,
    unfold,
    way_back,
)
from playwright.sync_api import expect
from visitors import EASY, SHORT

from paperrace.drawing.paper import sheet_for
from paperrace.tracks.recipe import Recipe

LAYOUT = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const boxes = (selector) => all(selector).map((each) => each.getBoundingClientRect().toJSON());
  const isCutOff = (each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const outside = left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
    return each.checkVisibility() && (outside || each.scrollWidth > each.clientWidth + 1);
  };
  return {
    scrolls: document.documentElement.scrollHeight > innerHeight,
    cut_off: all(".status > *, .panel button, .bar button")
      .filter(isCutOff).map((each) => each.textContent),
    stage: boxes(".stage")[0],
    good: boxes(".target:not(.crash)"),
    rings: boxes(".target:not(.crash) .ring"),
    arrows: boxes(".way-layer path"),
    scale: document.querySelector("#board").getScreenCTM().a,
  };
}"""
AXES = ("x", "width"), ("y", "height")


def is_within(stage, box):
    return all(
        stage[axis] < box[axis] + box[side] / 2 < stage[axis] + stage[side] for axis, side in AXES
    )


def share_of(stage, boxes):
    """How much of its width or height they span."""
    return max(
        (max(box[axis] + box[side] for box in boxes) - min(box[axis] for box in boxes))
        / stage[side]
        for axis, side in AXES
    )


@pytest.mark.parametrize(
    ("device", "language"),
    [(SMALL_PHONE, "ru"), pytest.param(LAPTOP, "en", marks=pytest.mark.server_only)],
    ids=["phone", "laptop"],
)
def test_one_tap_starts_a_race_that_fits_the_screen(new_page, server, device, language):
    page = new_page(device, locale=language)
    touch = device is SMALL_PHONE
    page.goto(server.url)
    expect(page.get_by_role("radio", name=either("Nine points", "Девять точек"))).to_be_checked()
    expect(link(page, either("Print", "Печать")).first).to_be_visible()
    sheet, places = (
        each.first.bounding_box()
        for each in (link(page, either("Print", "Печать")), page.get_by_role("navigation"))
    )
    assert sheet["y"] + sheet["height"] <= (places["y"] if touch else LAPTOP["viewport"]["height"])
    button(page, either("Play", "Играть")).click()
    view = settled(page)
    assert sorted(seat["bot"] or "" for seat in view["seats"]) == ["", "learner"]
    assert (view["par"] < 22, fetch(page, "/advice")["code"]) == (True, "not-started")
    scales = []
    while True:
        layout = page.evaluate(LAYOUT)
        stage, good = layout["stage"], layout["good"]
        assert (layout["scrolls"], layout["cut_off"]) == (False, [])
        if view["phase"] == "over":
            break
        assert all(is_within(stage, box) for box in [*good, layout["arrows"][0]])
        assert touch or layout["rings"][0]["width"] >= 20
        scales.append((layout["scale"], share_of(stage, good)))
        view = take_turn(page, touch=touch, view=view)
    for (before, _), (after, filled) in pairwise(scales):
        assert after / before < 1.25
        # Fast moves in opposite directions need the whole screen at once.
        assert after / before > 0.6 or filled > 0.7
    expect(page.locator(".step-1 use")).to_have_attribute("href", "#car-0")
    expect(page.locator(".wins b")).to_have_text(["1", "0"])
    button(page, either("Race again", "Ещё раз")).click()
    settled(page, view["revision"])
    assert is_within(page.evaluate(LAYOUT)["stage"], starts(page).first.bounding_box())


def test_a_family_is_remembered_and_a_waiting_race_is_offered(new_page, server):
    page = new_page()
    page.goto(server.url)
    link(page, "Together here").click()
    button(page, "Remove bot 1").click()
    name_first_racer(page, "Mum")
    button(page, "Start the race").click()
    give_name(page, "Dad", "Blue coupé")
    cars = {"Маша": "Pink ladybird", "Gran": None}
    for name, car in cars.items():
        button(page, "+ New player").click()
        give_name(page, name, car)
        expect(button(page, name)).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Assist for Mum").select_option("none")
    page.get_by_label("Assist for Маша").select_option("rails")
    button(page, "Gran").click()
    page.get_by_role("button", name="Start the race").dblclick()

    def family():
        return {seat["name"]: (seat["id"], seat["help"]) for seat in settled(page)["seats"]}

    expected = {"Mum": (0, "none"), "Dad": (1, "warnings"), "Маша": (6, "rails")}
    assert family() == expected
    first = page.url
    page.goto(server.url)
    expect(page.get_by_role("link", name="Continue")).to_have_js_property("href", first)
    page.get_by_role("button", name="New race").click()
    assert (family(), page.url != first) == (expected, True)
    page.goto(f"{server.url}/races")
    expect(page.get_by_role("listitem")).to_have_count(2)
    page.goto(f"{server.url}/t/{EASY}")
    button(page, "Gran").click()
    expect(page.get_by_label("Assist for Gran")).to_have_value("warnings")


def test_what_was_shown_is_what_is_raced_and_printed(new_page, server):
    page = new_page()

    def printed_rules():
        page.wait_for_url("**/t/*")
        expect(page.get_by_text("Par:")).to_have_count(1)
        return parse_qs(urlsplit(link(page, "Print").get_attribute("href")).query)["rules"][0]

    page.goto(f"{server.url}/t/{EASY}")
    choose_rules(page, "Nine points", "You are out")
    page.get_by_label("Laps").fill("3")
    page.get_by_label("Laps").blur()
    page.reload()
    assert json.loads(printed_rules())["laps"] == 3
    page.goto(f"{server.url}/t/{EASY}")
    assert json.loads(printed_rules()) == {"preset": "classic-vector", "max_crash_speed": 0}
    page.goto(f"{server.url}/?rules=classic-strict&difficulty=easy&cell=10&seed=1")
    card = page.get_by_role("listitem").filter(has=page.get_by_role("heading")).first
    par = card.get_by_text("Par:").inner_text().splitlines()[1]
    card.get_by_role("link", name="Race").click()
    assert printed_rules() == "classic-strict"
    expect(page.get_by_text("These rules came with the link.")).to_be_visible()
    unfold(page, "Printing")
    expect(page.get_by_role("combobox", name="Cells")).to_have_value("10")
    button(page, "Start the race").click()
    settled(page)
    expect(page.get_by_text(par, exact=True)).to_be_visible()
    # Its code alone tells the size of its cells.
    page.goto(f"{server.url}/t/{Recipe(1, 'circuit', 'easy', sheet_for(10)).code}")
    unfold(page, "Printing")
    expect(page.get_by_role("combobox", name="Cells")).to_have_value("10")
    page.goto(f"{server.url}/t/{EASY}?cell=10&answers=on")
    printed = download(page, link(page, "Print").get_attribute("href"))
    with closing(pypdfium2.PdfDocument(printed)) as pdf:
        expect(page.locator("#page-count")).to_have_text(f"{len(pdf)} pages")


@pytest.mark.server_only
def test_my_rules_follow_me_and_a_lesson_or_a_link_wins_and_says_so(new_page, server):
    page = new_page()
    rules = page.locator(".rules-field > button b").first
    page.goto(server.url)
    page.get_by_role("radio", name="Lines and diagonals").check()
    expect(link(page, "Print").first).to_have_attribute("href", re.compile("rules=family&"))
    for path in "together", "gallery", "print", "challenges", f"t/{EASY}", f"mark?track={EASY}":
        page.goto(f"{server.url}/{path}")
        expect(rules).to_have_text("Lines and diagonals")
    page.goto(f"{server.url}/puzzles")
    page.wait_for_url("**rules=family", wait_until="commit")

    page.goto(f"{server.url}/gallery")
    field(page, "Track code").fill("LESSON-ADDING")
    page.keyboard.press("Enter")
    expect(page.get_by_text("These rules are the lesson’s.")).to_be_visible()
    expect(rules).to_have_text("Nine points")
    page.goto(f"{server.url}/t/{EASY}?rules=vector")
    field(page, "Laps").fill("2")
    unfold(page, "For a class")
    link(page, "Make a challenge").click()
    page.wait_for_url("**/challenges?*")
    expect(field(page, "Laps")).to_have_value("2")
    expect(rules).to_have_text("Nine points")
    button(page, "Use mine").click()
    expect(rules).to_have_text("Lines and diagonals")


def test_a_family_cup_is_left_taken_up_again_and_won(new_page, server):
    page = new_page(SMALL_PHONE)
    page.goto(f"{server.url}/campaign")
    link(page, "Race together").first.tap()
    page.get_by_role("radio", name="3").check()
    name_first_racer(page, "Ann")
    button(page, "Start the race").tap()
    skip(page)
    for each in results(page).all():
        expect(each).to_be_in_viewport(ratio=0.9)
    page.goto(server.url)
    way_back(page).tap()
    for name in "Full Throttle", "Horseshoe":
        button(page, "Next race").tap()
        expect(page).to_have_title(re.compile(name))
        skip(page)
    expect(headline(page)).to_have_text("Ann wins the cup!")
    assert page.evaluate(LAYOUT)["cut_off"] == []
    diploma = link(page, "Diploma for Ann").get_attribute("href")
    assert download(page, diploma).startswith(b"%PDF")
    button(page, "Where the time went").tap()
    expect(page.locator("#review-summary")).not_to_be_empty()
    page.go_back()
    button(page, "Menu").tap()
    link(page, "Me").tap()
    link(page, "Ann").tap()
    expect(link(page, "Diploma")).to_have_attribute("href", diploma)


def test_back_shows_a_finished_race_as_finished(new_page, server):
    page = new_page()
    open_race(page, server, SHORT, "Ann", {"bot": "learner"})
    skip(page, 1)
    page.goto(f"{server.url}/races")
    expect(page.get_by_role("heading", level=2)).to_have_text("Unfinished")
    page.get_by_role("link", name="Ann").click()
    assert retire(page)["phase"] == "over"
    page.go_back()
    expect(page.get_by_role("heading", level=2)).to_have_text("Finished")
