import re

import pytest
from inspecting import AXE, faults_of, misfits, misfits_when_zoomed, violations
from locations import ROOT
from playing import (
    DESKTOP,
    PHONE,
    agree,
    button,
    choose_language,
    headline,
    post,
    settled,
    skip,
)
from playwright.sync_api import expect
from visitors import SHORT

from paperrace.language.catalog import LANGUAGES, Words

PLAIN_PAGES = {
    "draw": "#detail:not(:empty)",
    "": "#tracks li:last-child:not(.waiting)",
    "gallery?seed=10": "#tracks li:last-child:not(.waiting)",
    "together": ".person",
    "friend": "h1",
    "learn": "h1",
    "print": "output:not(:empty)",
    "class": "h1",
    "mark": "h1",
    "mark?track=lesson-adding": "#verdict:not(:empty)",
    "docs": "h1",
    "r/nothing": "h1",
    "campaign": ".stage-card",
    "daily": "#days a",
    "challenges": "#choices label:nth-child(4)",
    "tracks": "h1",
    "device": "h1",
    "players": "#present a",
    "races": "h1",
    "puzzles?seed=1&level=1&rules=classic-vector": "[data-state=asking] .target",
}
"""Each with the last thing that it draws."""
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"


def visit(page, address, last):
    page.goto(address)
    expect(page.locator(last).locator("visible=true").first).to_be_visible()


def tour_of_pages(page, server, _has_server):
    """Stops at each."""
    for path, last in PLAIN_PAGES.items():
        visit(page, f"{server.url}/{path}", last)
        if path != "docs":
            page.evaluate(UNFOLD)
        yield


def tour_of_a_race(page, server, has_server):
    _ = Words(page.evaluate("navigator.language"))
    visit(page, f"{server.url}/cup", ".person")
    yield
    page.locator("#add-racer").click()
    yield
    visit(page, f"{server.url}/t/{SHORT}", "#par:not(:empty)")
    page.locator(".rules-field > button[aria-haspopup]").click()
    yield
    button(page, _("Done")).click()
    page.evaluate(UNFOLD)
    yield
    if has_server:
        button(page, _("With a friend")).click()
        lobby = settled(page)
        page.evaluate(UNFOLD)
        yield
        button(page, f"+ {_('Bot')}").click()
        lobby = settled(page, lobby["revision"])
        agree(page)
    button(page, _("Start the race")).click()
    settled(page, lobby["revision"] if has_server else 0)
    yield
    skip(page, 2)
    yield
    skip(page)
    yield
    button(page, _("Where the time went")).click()
    expect(page.locator("#review-summary")).not_to_be_empty()
    yield
    button(page, _("Menu")).click()
    page.evaluate(UNFOLD)
    yield
    page.locator("#language").click()
    yield

    # With a race in its list.
    visit(page, f"{server.url}/races", ".who:not(:empty)")
    page.locator(".who").click()
    expect(page.locator("#picker a").first).to_be_visible()
    yield
    page.locator("#picker a").first.click()
    expect(page.locator("#races a")).to_be_visible()
    yield
    visit(page, f"{server.url}/learn", "h1")
    button(page, _("Try it: one minute")).first.click()
    skip(page, 2)
    yield
    skip(page)
    yield
    challenge = post(page, server, "challenges", tracks=[SHORT], tries=2)
    visit(page, f"{server.url}/c/{challenge['id']}", "h1")
    page.evaluate(UNFOLD)
    yield


def inspect(tour, page, *inspections):
    found = {}
    for _stop in tour:
        for fault in (fault for each in inspections for fault in each(page)):
            found.setdefault(fault, page.url)
    assert not found, "\n".join(f"{address}: {fault}" for fault, address in found.items())


on_each_tour = pytest.mark.parametrize("tour", [tour_of_pages, tour_of_a_race])


@on_each_tour
def test_on_a_phone_all_is_accessible_fits_and_is_translated(new_page, server, has_server, tour):
    page = new_page(PHONE, locale="ru")
    # So it is compiled once, and not for each page.
    page.add_init_script(path=AXE)
    inspect(tour(page, server, has_server), page, faults_of)


@pytest.mark.sweep
@pytest.mark.server_only
@on_each_tour
def test_on_a_desktop_all_is_accessible_and_zooming_loses_nothing(new_page, server, tour):
    page = new_page(DESKTOP)
    page.add_init_script(path=AXE)
    inspect(tour(page, server, True), page, faults_of, misfits_when_zoomed)


@pytest.mark.sweep
@pytest.mark.server_only
@pytest.mark.parametrize("language", sorted({*LANGUAGES} - {"ru"}))
@on_each_tour
def test_all_fits_a_phone_in_each_language(new_page, server, tour, language):
    page = new_page(PHONE, locale=language)
    inspect(tour(page, server, True), page, misfits)
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_the_tours_show_every_page():
    templates = {each.stem for each in (ROOT / "src/paperrace/web/templates").iterdir()}
    paths = {re.split("[?/]", path)[0] for path in PLAIN_PAGES}
    under_other_names = {"home", "error", "find_sheet", "new_challenge"}
    in_a_race = {"track", "room", "player", "challenge"}
    assert templates - paths - under_other_names - in_a_race == {"base", "parts", "start"}


@pytest.mark.server_only
@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_four_places_are_where_a_thumb_is(new_page, server, device):
    page = new_page(device)
    page.goto(f"{server.url}/tracks")
    places = page.get_by_role("navigation").first.get_by_role("link").all()
    assert [each.bounding_box()["y"] > 600 for each in places] == [device is PHONE] * 4


@pytest.mark.server_only
def test_the_checks_notice_what_they_are_for(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/tracks")
    page.get_by_text("No tracks yet.").evaluate("""(words) => {
      words.style.color = "#222";
      const made = (tag, text, style) => {
        const element = Object.assign(document.createElement(tag), { textContent: text });
        words.after(element);
        Object.assign(element.style, { width: "40px", ...style });
      };
      made("button", "");
      made("button", "Wide words", { whiteSpace: "nowrap" });
      made("p", "Geschwindigkeit");
      made("p", "low and cut", { height: "20px", overflow: "hidden" });
    }""")
    rules = [each.split(":")[0] for each in violations(page)]
    assert rules == ["button-name", "in the dark, color-contrast"]
    assert misfits(page) == [
        "“low and cut” is cut off",
        "“Geschwindigkeit” breaks inside Geschwindigkeit",
        "“Wide words” sticks out",
    ]


def test_the_menu_overrides_the_browsers_language(new_page, server):
    page = new_page(locale="de-AT")
    page.goto(f"{server.url}/races")
    expect(headline(page)).to_have_text("Rennen")
    choose_language(page, "English")
    expect(headline(page)).to_have_text("Races")
    page.goto(f"{server.url}/learn")
    expect(headline(page)).to_have_text("How to play")
