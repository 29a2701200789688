import json
import re
import shutil
from contextlib import closing

import pypdfium2
import pytest
from local_server import LocalServer
from locations import STORED
from playing import (
    INSECURE_HOST,
    PHONE,
    agree,
    button,
    choose_language,
    fetch,
    field,
    headline,
    install,
    link,
    open_file,
    open_race,
    picker,
    press,
    race_to_the_end,
    settled,
    skip,
    status,
    stop_worker,
    take_turn,
    target,
    toast,
    turns,
    unfold,
    who,
)
from playwright.sync_api import expect
from site_build.release import digest
from static_host import SITE
from visitors import EASY, SHORT, Visitor

COLD = {"timeout": 60_000}
ASK_ENGINE = "navigator.locks.query().then(({ held }) => held[0]?.name)"


def is_installable(page):
    session = page.context.new_cdp_session(page)
    manifest = json.loads(session.send("Page.getAppManifest").get("data") or "{}")
    unmet = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    return "icons" in manifest and {each["errorId"] for each in unmet} <= {"in-incognito"}


def engine_news(page):
    return page.get_by_role("status").get_by_role("paragraph")


def version_of(page):
    return page.evaluate("JSON.parse(document.getElementById('page-data').textContent).version")


def test_after_one_visit_it_starts_plays_and_prints_with_its_host_stopped(blank_page, host):
    page = blank_page(PHONE, locale="ru")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.add_init_script("navigator.storage.persist = () => (localStorage.askedToKeep = 1)")
    page.goto(host.url)
    expect(link(page, "Печать").first).to_be_visible()
    expect(page.get_by_role("status").get_by_role("progressbar")).to_be_visible()
    expect(toast(page)).to_contain_text("и без сети", **COLD)
    assert is_installable(page)

    host.stop()
    stop_worker(page)
    page.goto(f"{host.url}/friend")
    expect(page.get_by_text("игра на сервере")).to_be_visible(**COLD)
    page.goto(f"{host.url}/t/{SHORT}")
    expect(page.get_by_text("Эталон:")).to_be_visible(**COLD)
    button(page, "На старт!").tap()
    settled(page)
    engine = page.evaluate(ASK_ENGINE)
    assert race_to_the_end(page, touch=True)["cars"][0]["status"] == "finished"
    page.go_back()
    with page.context.expect_page() as opened:
        link(page, "Печать").tap()
    with opened.value.expect_download() as saved:
        expect(opened.value.get_by_text("Листы готовы")).to_be_visible()
    pdf = pypdfium2.PdfDocument(saved.value.path())
    assert pdf[0].get_size() == pytest.approx((595, 842), abs=1)
    assert "ход" in pdf[0].get_textpage().get_text_range()
    assert page.evaluate(ASK_ENGINE) == engine is not None
    assert page.evaluate("localStorage.askedToKeep")
    assert [url for url in asked if url.startswith("http") and not url.startswith(host.url)] == []


def test_the_first_page_changes_language_and_stays_installable_once_the_engine_runs(
    blank_page, host
):
    page = blank_page()
    page.goto(host.url)
    expect(toast(page)).to_contain_text("no network", **COLD)
    choose_language(page, "Русский")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    assert is_installable(page)


def test_only_the_language_in_use_is_fetched_and_it_is_kept(blank_page, host):
    def fetched():
        return set(re.findall(r"(?:languages/|index-)([\w-]+)\.", str(host.sent)))

    page = blank_page(locale="de-CH")
    page.goto(host.url)
    expect(toast(page)).to_contain_text("ohne Internet", **COLD)
    assert fetched() == {"de"}
    page.goto(f"{host.url}/learn")
    choose_language(page, "Italiano")
    expect(headline(page)).to_have_text("Come si gioca")
    assert fetched() == {"de", "it"}

    host.stop()
    choose_language(page, "Français")
    expect(toast(page)).to_contain_text("non è ancora stata scaricata")
    button(page, "Deutsch").click()
    expect(headline(page)).to_have_text("So geht’s")


def test_no_move_is_lost_to_a_closed_tab_a_second_tab_or_a_full_store(blank_page, host):
    first = blank_page()
    install(first, host)
    open_race(first, host, EASY, "Ann")
    take_turn(first)
    view = take_turn(first)
    page = first.context.new_page()
    page.goto(first.url)
    view = take_turn(page)
    assert settled(first, view["revision"] - 1)["revision"] == view["revision"]
    assert turns(first) == turns(page)
    press(first, target(first, fetch(first, "/advice")["hint"]))
    first.wait_for_selector(f'#table:not([data-revision="{view["revision"]}"])')
    stop_worker(first)
    first.close()
    page.goto(host.url)
    page.get_by_role("link", name="Continue").click(**COLD)
    settled(page)
    kept = turns(page)
    assert len(kept) == 3

    session = page.context.new_cdp_session(page)
    origin = {"origin": f"http://127.0.0.1:{host.port}"}
    worker = page.context.service_workers[-1]
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    press(page, page.get_by_role("application", name="The track").get_by_role("button").first)
    expect(toast(page)).to_contain_text("no room left, so that was not saved")
    settled(page)
    assert turns(page) == kept
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    take_turn(page)
    assert len(turns(page)) == 4

    # The player clears the site's data while a race is on show.
    session.send("Storage.clearDataForOrigin", origin | {"storageTypes": "indexeddb"})
    press(page, page.get_by_role("application", name="The track").get_by_role("button").first)
    expect(toast(page)).to_contain_text("refused to save")


def test_links_hold_a_ghost_and_a_drawn_track_on_any_host(blank_page, host):
    page = blank_page()
    install(page, host)
    open_race(page, host, SHORT, "<i>Ann")
    rounds = skip(page)["cars"][0]["finished_in"]
    button(page, "Send as a ghost").click()
    ghost = page.get_by_role("textbox", name="Send as a ghost").input_value()
    page.goto(f"{host.url}/draw")
    expect(page.get_by_text("Photograph")).to_have_count(0)
    open_file(page, {"name": "a.csv", "mimeType": "", "buffer": b"x,y\n1,2"})
    expect(toast(page)).to_contain_text("need the game installed")
    own = json.loads((STORED / "track-1.json").read_bytes()) | {"name": "Моя", "code": None}
    file = {"name": "own.json", "mimeType": "", "buffer": json.dumps(own).encode()}
    open_file(page, file)
    page.wait_for_url("**/t/own*")
    unfold(page, "Send, keep")
    track = field(page, "Link to this track").input_value()
    page.goto(f"{host.url}/t/{EASY}")
    unfold(page, "Send, keep")
    code = field(page, "Link to this track").input_value()

    host.missing_page = None
    friend = blank_page()
    friend.goto(ghost)
    friend.wait_for_url("**/r/*", **COLD)
    expect(status(friend)).to_contain_text(f"ghost of <i>Ann: {rounds} moves")
    skip(friend)
    expect(friend.get_by_text("Level with the ghost of <i>Ann!", exact=True)).to_be_visible()
    friend.goto(track)
    expect(headline(friend)).to_have_text("Моя")
    kept = friend.url
    friend.goto(f"{host.url}/device")
    agree(friend)
    button(friend, "Delete everything of mine").click()
    expect(button(friend, "Play")).to_be_visible()
    friend.goto(kept)
    expect(friend.get_by_role("main")).to_contain_text("no such track here")
    friend.goto(track[:-30])
    expect(friend.get_by_role("main")).to_contain_text("cut short")
    for pasted in track, code:
        friend.goto(f"{host.url}/gallery")
        field(friend, "Track code").fill(f"Look: {pasted}")
        button(friend, "Open").click()
        friend.wait_for_url("**/t/own*" if pasted == track else f"**/t/{EASY}*")
    friend.goto("about:blank")
    friend.goto(code)
    friend.wait_for_url(f"**/t/{EASY}*")


def test_a_deep_link_works_on_a_first_visit_and_players_travel_both_ways(
    blank_page, host, tmp_path
):
    page = blank_page()
    page.goto(f"{host.url}/device")
    expect(button(page, "Save as a file")).to_be_visible(**COLD)
    open_file(page, STORED / "players-1.json")
    expect(toast(page)).to_contain_text("New results: 2")
    with page.expect_download() as saved:
        button(page, "Save as a file").click()
    document = saved.value.path().read_bytes()
    with LocalServer(tmp_path) as server, closing(Visitor(server.url)) as visitor:
        visitor.post("/api/me/open", content=document).raise_for_status()
        there = visitor.post("/api/me/save", json={}).json()
    assert there["results"] == json.loads(document)["results"] != []


def next_version(folder):
    """A copy of the site under another version's name, with one file that differs."""
    shutil.copytree(SITE, folder)
    (worker,) = folder.glob("worker-*")
    old, new = worker.name.removeprefix("worker-"), "0" * 16
    worker = worker.rename(folder / f"worker-{new}")
    release = next(worker.rglob("release.js"))
    listing = release.read_text().replace(old, new)
    for file in *folder.glob("*.html"), folder / "sw.js", folder / "static" / "css" / "base.css":
        before = file.read_bytes()
        after = before.replace(old.encode(), new.encode())
        file.write_bytes(after + b":root{--next:1}" if file.suffix == ".css" else after)
        listing = listing.replace(digest(before), digest(file.read_bytes()))
    release.write_text(listing)
    return new


def test_a_new_version_takes_over_between_races_and_only_whole(blank_page, host, tmp_path):
    page = blank_page()
    install(page, host)
    open_race(page, host, EASY, "Ann")
    take_turn(page)
    old, room = version_of(page), page.url
    new = next_version(tmp_path / "next")
    host.folder = tmp_path / "next"

    def update():
        return page.evaluate("""async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          while (installing.state === "installing")
            await new Promise((go) => (installing.onstatechange = go));
          return installing.state;
        }""")

    def is_new_style(tab):
        return tab.evaluate("getComputedStyle(document.body).getPropertyValue('--next')") == "1"

    # The host is half-way through its change.
    style = host.folder / "static" / "css" / "base.css"
    whole = style.read_bytes()
    shutil.copy(SITE / "static" / "css" / "base.css", style)
    assert update() == "redundant"
    style.write_bytes(whole)
    host.sent.clear()
    assert update() == "installed"
    assert [name for name, _ in host.sent if name.startswith("engine/")] == []

    other = page.context.new_page()
    other.goto(f"{host.url}/learn")
    take_turn(page)
    driven = turns(page)
    page.reload()
    settled(page)
    assert [(version_of(tab), is_new_style(tab)) for tab in (page, other)] == [(old, False)] * 2

    # A finished race holds nothing back, and a form that is in use is left alone.
    other.goto(f"{host.url}/print")
    field(other, "Copies").first.fill("17")
    skip(page)
    third = page.context.new_page()
    third.goto(f"{host.url}/races")
    third.wait_for_function(f"() => document.head.textContent.includes('{new}')", **COLD)
    third.wait_for_load_state()
    assert is_new_style(third)
    third.goto(room)
    settled(third)
    assert turns(third)[: len(driven)] == driven
    who(other).click()
    expect(picker(other)).to_be_visible()
    assert (version_of(other), other.locator("[name=copies]").first.input_value()) == (old, "17")
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [new]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("delete Navigator.prototype.serviceWorker", "no service workers"),
        ("delete window.WebAssembly", "too old"),
        (
            "navigator.serviceWorker.register = () =>"
            "  Promise.reject(new DOMException('', 'SecurityError'))",
            "does not let the game store",
        ),
    ],
    ids=["private", "old", "refusing"],
)
def test_a_browser_that_cannot_run_it_is_told_why(blank_page, host, script, reason):
    page = blank_page()
    page.add_init_script(script)
    page.goto(host.url)
    expect(engine_news(page)).to_contain_text(reason)
    button(page, "Play").click()
    expect(toast(page)).to_contain_text(reason)


def test_so_is_one_with_no_room_an_insecure_address_or_a_folder_on_disk(blank_page, host):
    page = blank_page()
    page.goto(host.url.replace("127.0.0.1", INSECURE_HOST))
    expect(engine_news(page)).to_contain_text("https://")
    page.goto((SITE / "index.html").as_uri())
    expect(page.get_by_text("cannot run from a folder on a disk")).to_be_visible()
    quota = {"origin": f"http://127.0.0.1:{host.port}", "quotaSize": 2 * 2**20}
    page.goto(f"{host.url}/licences.txt")
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(f"{host.url}/campaign")
    expect(engine_news(page)).to_contain_text("no room for the game")
