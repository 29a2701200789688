import re

import pytest
from locations import ROOT
from playing import (
    DESKTOP,
    PHONE,
    agree,
    button,
    either,
    headline,
    picker,
    settled,
    skip,
    take_turn,
    who,
)
from playwright.sync_api import expect
from visitors import SHORT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PAR = re.compile("Par:|Эталон:")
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
    "FIT",
    "CSV",
    "Safari",
    "iPhone",
    "iPad",
    "WebAssembly",
}
PLAIN_PAGES = {
    "draw": "#detail:not(:empty)",
    "": "#tracks li:last-child:not(.waiting)",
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
SERIOUS_FAULTS = """async () => {
  const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  // The tests' own sheet makes the page transparent, and axe would then pass any colours.
  const unpainted = document.adoptedStyleSheets.splice(0);
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
  document.adoptedStyleSheets = unpainted;
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
ALL_WORDS = """() => {
  const copy = document.body.cloneNode(true);
  copy.querySelectorAll("code, noscript").forEach((each) => each.remove());
  const named = [...copy.querySelectorAll("[aria-label], [placeholder], [alt]")];
  const nodes = [...copy.querySelectorAll("*")].flatMap((each) => [...each.childNodes]);
  const texts = nodes.filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data);
  return [...texts, ...named.map((each) => [each.ariaLabel, each.placeholder, each.alt])].join(" ");
}"""


def check(page, device, language):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = page.evaluate(SERIOUS_FAULTS)
    assert not faults, "\n".join([page.url, *faults])
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"], (
        page.url
    )
    if language == "ru" and not page.url.endswith("/docs"):
        assert set(re.findall(r"[A-Za-z]{3,}", page.evaluate(ALL_WORDS))) - NOT_ENGLISH == set(), (
            page.url
        )


on_both_devices = pytest.mark.parametrize(
    ("device", "language"),
    [pytest.param(DESKTOP, "en", marks=pytest.mark.server_only), (PHONE, "ru")],
    ids=["desktop", "phone"],
)


@on_both_devices
def test_each_step_of_a_race_is_accessible_fits_and_is_translated(
    new_page, server, has_server, device, language
):
    page = new_page(device, locale=language)
    page.goto(f"{server.url}/gallery?seed=10")
    expect(page.get_by_role("listitem").filter(has_text=PAR)).to_have_count(6)
    check(page, device, language)
    page.goto(f"{server.url}/cup")
    check(page, device, language)
    button(page, either("+ New player", "+ Новый игрок")).click()
    check(page, device, language)
    page.goto(f"{server.url}/t/{SHORT}")
    expect(page.get_by_text(PAR)).to_be_visible()
    page.get_by_role("button", name=re.compile("^(Rules|Правила) ")).click()
    check(page, device, language)
    button(page, either("Done", "Готово")).click()
    check(page, device, language)
    start = button(page, either("Start the race", "На старт!"))
    if has_server:
        button(page, either("With a friend", "С другом")).click()
        lobby = settled(page)
        change = either("Change the track or the rules", "Сменить трассу или правила")
        page.get_by_text(change).click()
        check(page, device, language)
        button(page, either("+ Bot", "+ Бот")).click()
        lobby = settled(page, lobby["revision"])
        agree(page)
        start.click()
        settled(page, lobby["revision"])
    else:
        start.click()
        settled(page)
    check(page, device, language)
    take_turn(page, touch=device is PHONE)
    check(page, device, language)
    skip(page)
    check(page, device, language)
    button(page, either("Where the time went", "Где потеряно время")).click()
    expect(page.locator("#review-summary")).not_to_be_empty()
    check(page, device, language)
    button(page, either("Menu", "Меню")).click()
    check(page, device, language)

    # With a race in its list.
    page.goto(f"{server.url}/races")
    who(page).click()
    expect(picker(page)).to_be_visible()
    check(page, device, language)
    picker(page).get_by_role("link").first.click()
    expect(page.locator("#races a")).to_be_visible()
    check(page, device, language)


@on_both_devices
def test_each_other_page_is_accessible_fits_and_is_translated(new_page, server, device, language):
    page = new_page(device, locale=language)
    # So it is compiled once, and not for each page.
    page.add_init_script(path=AXE)
    for path, last in PLAIN_PAGES.items():
        page.goto(f"{server.url}/{path}")
        expect(page.locator(last).locator("visible=true").first).to_be_visible()
        check(page, device, language)
        if "puzzles" not in path:
            for place in page.get_by_role("navigation").first.get_by_role("link").all():
                box = place.bounding_box()
                assert (box["y"] > 600) == (device is PHONE), path


def test_the_check_notices_pale_words_and_a_nameless_button(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/tracks")
    page.get_by_text("No tracks yet.").evaluate("""(words) => {
      words.style.color = "#eee";
      words.after(document.createElement("button"));
    }""")
    with pytest.raises(AssertionError, match=r"(?s)button-name.*color-contrast"):
        check(page, DESKTOP, "en")


def test_the_switch_overrides_the_browsers_language(new_page, server):
    page = new_page(locale="ru")
    page.goto(f"{server.url}/learn")
    page.get_by_role("button", name="English").click()
    expect(headline(page)).to_have_text("How to play")
    page.goto(f"{server.url}/races")
    expect(headline(page)).to_have_text("Races")
