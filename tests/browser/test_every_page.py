import re

import pytest
from locations import ROOT
from playing import DESKTOP, PHONE, race_to_the_end, settled, take_turn
from playwright.sync_api import expect
from visitors import SHORT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
NOT_ENGLISH = {
    "paperrace",
    "English",
    "Letter",
    "SVG",
    "KML",
    "OpenStreetMap",
    "PNG",
    "PDF",
    "HTTPS",
    "Enter",
    "GeoJSON",
    "GPX",
    "CSV",
}
PLAIN_PAGES = [
    "draw",
    "learn",
    "print",
    "class",
    "mark",
    "mark?track=lesson-adding",
    "races",
    "docs",
    "r/nothing",
    "campaign",
    "daily",
    "challenges",
    "tracks",
    "device",
    "puzzles?seed=1&level=1&rules=classic-vector",
]
ALL_WORDS = """() => {
  const copy = document.body.cloneNode(true);
  copy.querySelectorAll("code, noscript").forEach((each) => each.remove());
  const named = [...copy.querySelectorAll("[aria-label], [placeholder], [alt]")];
  const nodes = [...copy.querySelectorAll("*")].flatMap((each) => [...each.childNodes]);
  const texts = nodes.filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data);
  return [...texts, ...named.map((each) => [each.ariaLabel, each.placeholder, each.alt])].join(" ");
}"""


def check(page, device, language):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run().then((result) => result.violations)")
    serious = {
        each["id"]: each["nodes"][0]["html"]
        for each in found
        if each["impact"] in ("serious", "critical")
    }
    assert serious == {}, page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"], (
        page.url
    )
    if language == "ru" and not page.url.endswith("/docs"):
        assert set(re.findall(r"[A-Za-z]{3,}", page.evaluate(ALL_WORDS))) - NOT_ENGLISH == set(), (
            page.url
        )


@pytest.mark.parametrize(
    ("device", "language"), [(DESKTOP, "en"), (PHONE, "ru")], ids=["desktop", "phone"]
)
def test_each_page_is_accessible_fits_and_is_translated(
    new_page, server, has_server, device, language
):
    page = new_page(device, locale=language)
    touch = device is PHONE
    page.goto(server.url)
    expect(page.locator(".track:not(.waiting)")).to_have_count(6)
    check(page, device, language)
    page.click("#change-players")
    page.locator(".car-button").first.click()
    check(page, device, language)
    page.goto(f"{server.url}/t/{SHORT}")
    expect(page.locator("#par")).not_to_be_empty()
    page.click(".house-rules summary")
    check(page, device, language)
    if has_server:
        page.click("[name=online]")
        lobby = settled(page)
        page.click("#hosting summary")
        check(page, device, language)
        page.click("#add-bot button")
        lobby = settled(page, lobby["revision"])
        page.click("#begin")
        settled(page, lobby["revision"])
    else:
        page.click("[name=here]")
        settled(page)
    for _ in range(2):
        check(page, device, language)
        take_turn(page, touch=touch)
    race_to_the_end(page, touch=touch)
    check(page, device, language)
    page.click("#show-review")
    expect(page.locator("#review-summary")).not_to_be_empty()
    check(page, device, language)
    page.click("#open-menu")
    check(page, device, language)
    for path in PLAIN_PAGES:
        page.goto(f"{server.url}/{path}", wait_until="networkidle")
        check(page, device, language)


def test_the_switch_overrides_the_browsers_language(new_page, server):
    page = new_page(locale="ru")
    page.goto(f"{server.url}/learn")
    page.get_by_role("button", name="English").click()
    expect(page.locator("h1")).to_have_text("How to play")
    page.goto(f"{server.url}/races")
    expect(page.locator("h1")).to_have_text("My races")
