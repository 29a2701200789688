"""Play goes on while the engine cannot run, and no wait is endless."""

import json
from contextlib import closing
from types import SimpleNamespace

import pypdfium2
import pytest
from locations import STORED
from playing import (
    PHONE,
    agree,
    button,
    choose_a_ring,
    choose_language,
    headline,
    install,
    launch,
    link,
    open_race,
    settled,
    status,
    stop_worker,
    take_turn,
    turns,
    way_back,
    who,
)
from playwright.sync_api import expect
from visitors import EASY

COLD = {"timeout": 60_000}
FACTS = """async () => {
  const store = `${document.baseURI}static/js/static-site/store.js`;
  const { recallFacts, preparedKey } = await import(store);
  const { version } = JSON.parse(document.getElementById("page-data").textContent);
  const names = [location.href.slice(document.baseURI.length), "", "quick"];
  const [race, home, quick] = await recallFacts(...names.map((name) => preparedKey(version, name)));
  const isCurrent = race?.revision == document.getElementById("table").dataset.revision;
  return Boolean(isCurrent && home && quick);
}"""
DROP_FILE = """async (name) =>
  (await caches.open((await caches.keys())[0])).delete(new URL(name, document.baseURI))"""
IPAD = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"


def shown_round(page):
    return page.locator("#round").inner_text().split(" · ")[0]


def test_a_first_race_begins_before_the_engine_has_come_and_keeps_its_moves(blank_page, host):
    host.stalled = ("engine/",)
    page = blank_page(locale="ru")
    page.goto(host.url)
    button(page, "Играть").click()
    choose_a_ring(page, ".target")
    choose_a_ring(page)
    room = page.url
    page.reload()
    expect(page.locator("#round")).to_contain_text("Раунд 2")
    page.goto(host.url)
    link(page, "Продолжить").click()
    choose_a_ring(page)
    assert (page.url, shown_round(page)) == (room, "Раунд 3")
    trails = page.locator("#board").inner_html()

    host.stalled = ()
    view = settled(page)
    assert (view["round"], {seat["name"] for seat in view["seats"]}) == (3, {"Красный", "Ученик"})
    assert all(f"M{turn['origin'][0]},{turn['origin'][1]}L" in trails for turn in turns(page))
    assert take_turn(page)["round"] == 4


def test_a_race_goes_on_and_a_new_one_begins_while_the_engine_cannot_start(blank_page, host):
    page = blank_page()
    install(page, host)
    open_race(page, host, EASY, "Ann", {"bot": "pro"})
    take_turn(page)
    room = page.url
    while not page.evaluate(FACTS):
        page.wait_for_timeout(200)
    page.evaluate(DROP_FILE, "engine/game.zst")
    host.withheld = ("engine/",)
    stop_worker(page)

    page.goto(host.url)
    way_back(page).click()
    choose_a_ring(page)
    assert (page.url, shown_round(page)) == (room, "Round 2")
    expect(button(page, "Try again")).to_be_visible()
    host.withheld = ()
    button(page, "Try again").click()
    assert settled(page)["round"] == 2

    while not page.evaluate(FACTS):
        page.wait_for_timeout(200)
    page.evaluate(DROP_FILE, "engine/game.zst")
    host.stalled = ("engine/",)
    stop_worker(page)
    choose_a_ring(page)  # As after the phone was locked.
    page.goto(host.url)
    button(page, "New race").click()
    choose_a_ring(page, ".target")
    choose_a_ring(page)
    host.stalled = ()
    assert settled(page)["round"] == 2
    page.goto(room)
    assert settled(page)["round"] == 3


def test_each_failure_ends_in_try_again_and_a_link_outlasts_it(blank_page, host):
    page = blank_page()
    host.withheld = ("static/js/static-site/progress.js",)
    page.goto(f"{host.url}/campaign")
    expect(page.get_by_role("button", name="Try again")).to_be_visible(timeout=5000)

    host.withheld = ("engine/game",)
    page.goto(f"{host.url}/#ghost={json.loads((STORED / 'links-1.json').read_bytes())['ghost']}")
    expect(headline(page)).to_have_text("The link did not open", **COLD)
    expect(button(page, "Play")).to_be_hidden()
    host.withheld = ()
    button(page, "Try again").first.click()
    page.wait_for_url("**/r/*", **COLD)
    expect(status(page)).to_contain_text("Beat the ghost")

    page.context.service_workers[-1].evaluate("""() => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...how) {
        if (self.isBroken)
          throw new DOMException("", "UnknownError");
        return transaction.apply(this, how);
      };
      self.isBroken = true;
    }""")
    page.goto(f"{host.url}/races")
    expect(page.get_by_text("could not go on")).to_be_visible()
    page.context.service_workers[-1].evaluate("self.isBroken = false")
    button(page, "Try again").click()
    expect(headline(page)).to_have_text("Races")

    page.goto(f"{host.url}/api/puzzles.pdf?count=3&seed=1")
    expect(page.get_by_text("Drawing the pages")).to_be_visible()
    stop_worker(page)
    # Chromium starts a request again once.
    expect(button(page, "Try again").or_(button(page, "Save as a file"))).to_be_visible(**COLD)


@pytest.fixture
def ipad(browser, watch):
    """A browser of its own, since a context's user agent does not reach its service worker."""
    with closing(
        launch(SimpleNamespace(chromium=browser.browser_type), f"--user-agent={IPAD}")
    ) as own:
        yield watch(own.new_page(**PHONE))


def test_an_ipads_app_says_where_the_medals_are_and_shares_a_sheet(ipad, host):
    page = ipad
    page.add_init_script("""
      navigator.standalone = true;
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => (window.shared = [...await files[0].bytes()]);
    """)
    page.goto(host.url)
    expect(page.get_by_text("your medals are still there")).to_be_visible()
    expect(who(page)).to_have_text("Red")
    install(page, host)
    assert page.context.service_workers[-1].evaluate("avoidsWasmGC")

    # These letters need the font that is fetched only when it is wanted.
    rules = json.dumps({"preset": "vector", "name": "Ελένη"})
    host.withheld = ("spare/",)
    page.goto(f"{host.url}/api/sheets.pdf?track={EASY}&rules={rules}")
    expect(page.get_by_text("Connect to the network once")).to_be_visible()
    host.withheld = ()
    button(page, "Try again").click()
    button(page, "Print or share").click()
    pdf = pypdfium2.PdfDocument(bytes(page.wait_for_function("window.shared").json_value()))
    assert "Ελένη" in pdf[0].get_textpage().get_text_range()
    button(page, "Back").click()
    expect(headline(page)).to_have_text("How to play")


def test_two_copies_on_one_origin_keep_apart_though_one_lies_inside_the_other(blank_page, host):
    outer, inner = host.url, f"{host.url}/copy"
    host.prefixes.insert(0, f"{host.prefixes[0]}/copy")
    page = blank_page()
    page.goto(f"{inner}/campaign")  # The folder above has a sw.js too.
    expect(headline(page)).to_have_text("Campaign", **COLD)
    choose_language(page, "Русский")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    kept = page.evaluate("({ ...localStorage })")
    page.goto(f"{outer}/device")
    agree(page)
    button(page, "Delete everything of mine").click(**COLD)
    expect(button(page, "Play")).to_be_visible()
    assert kept.items() <= page.evaluate("({ ...localStorage })").items()
