"""Driving the pages in Chromium as a player does, and through the API where that is only set-up."""

import base64
import json
import math
import re
from itertools import product

from ensure_chromium import chromium_path
from playwright.sync_api import Error, expect

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
UNWANTED_FEATURES = [
    # Playwright turns these off, and this list replaces its own.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "LensOverlay",
    "MediaRouter",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "OptimizationHints",
    "NetworkTimeServiceQuerying",
    "AimEnabled",
    "PreconnectToSearch",
    # Each window would start processes for an address bar that nobody sees.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # Each page would get a new frame and compositor.
    "RenderDocument",
    "BackForwardCache",
]
THRIFTY = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-audio-output",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--process-per-site",
]
INSECURE_HOST = "tablet.test"
"""Mapped to loopback, but not a secure context, just as on a home network."""
DESKTOP = {"viewport": {"width": 1366, "height": 820}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
"""What a browser leaves of a 1366 x 768 screen."""

_ASK = """async ([path, body]) => {
  const how = { method: "POST", headers: { "Content-Type": "application/json" } };
  return (await fetch(path, body ? { ...how, body: JSON.stringify(body) } : {})).json();
}"""
_SETTLED = """async (after) => {
  const room = `api/rooms/${location.pathname.split("/").pop()}`;
  const shown = () => Number(document.getElementById("table")?.dataset.revision ?? -1);
  const tooLate = new Promise((done) => setTimeout(done, 30_000, true));
  for (let least = after + 1; ; ) {
    while (shown() < least) {
      const changed = new Promise((done) =>
        new MutationObserver((_, self) => done(self.disconnect()))
          .observe(document, { subtree: true, attributeFilter: ["data-revision"] }));
      if (await Promise.race([changed, tooLate])) return null;
    }
    // On a first visit to the static site, a race shows before there is anything to ask.
    if (document.getElementById("engine") && !navigator.serviceWorker.controller)
      await new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    const view = await (await fetch(room)).json();
    // The game itself also takes the turn of a car that is retiring.
    const seat = view.seats[view.active];
    const isBotToMove = Boolean(seat?.bot || seat?.retiring);
    if (!isBotToMove && shown() === view.revision) return JSON.stringify(view);
    least = view.revision + isBotToMove;
  }
}"""
_DRIVE = """async ({ count, move, toTheFlag }) => {
  const room = `api/rooms/${location.pathname.split("/").pop()}`;
  const ask = (tail, body) => ASK([room + tail, body]);
  const { me } = JSON.parse(document.getElementById("page-data").textContent);
  const deadline = Date.now() + 60_000;
  let view = await ask("");
  while (view.active !== null && count !== 0) {
    if (Date.now() > deadline) throw new Error("The race never got there.");
    const { revision, phase, targets, seats, active } = view;
    if (seats[active].bot) view = await ask("");
    else if (seats[active].owner !== me) return;
    else if (toTheFlag && targets.some(({ event }) => event === "finished")) return;
    else {
      view = phase === "picking"
        ? await ask("/pick", { revision, point: targets[0].to })
        : await ask("/move", { revision, move: move ?? (await ask("/advice")).hint });
      if (view.code) throw new Error(view.message);
      count -= 1;
    }
  }
}""".replace("ASK", f"({_ASK})")


def launch(playwright, *more):
    arguments = [
        *more,
        *QUIET,
        *THRIFTY,
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
        "--no-proxy-server",
    ]
    return playwright.chromium.launch(executable_path=chromium_path(), args=arguments)


def install(page, host):
    """Visit the static site once, and wait until its engine runs."""
    page.goto(f"{host.url}/start.html#learn")
    page.wait_for_selector(".page-learn #engine", state="attached", timeout=90_000)
    page.wait_for_function("() => localStorage['paperrace.told-offline']")


def either(*names):
    """One name, in each of the languages."""
    return re.compile(f"^({'|'.join(map(re.escape, names))})$")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def way_back(page):
    """The first page's *Continue*, which also names its race."""
    return page.get_by_role("link", name=re.compile(r"^Continue\b"))


def field(within, name):
    return within.get_by_label(name, exact=True).filter(visible=True)


def headline(page):
    """The first, since a race has those of its replay and review until its styles arrive."""
    return page.get_by_role("heading", level=1).first


def status(page):
    """The headline of a race, a puzzle or the editor, with the lines under it."""
    return page.locator("section").filter(has=headline(page)).first


def toast(page):
    return page.get_by_role("alert", include_hidden=True)


def results(page):
    return page.get_by_role("group", name="Results").get_by_role("listitem")


def target(page, move):
    """By its move, since its name depends on the language and on whether vectors are shown."""
    return page.locator(f'.target[data-move="{move[0]},{move[1]}"]')


def starts(page):
    return page.get_by_role("button", name=re.compile(r"^(Start at|Старт из точки) "))


def open_file(page, file):
    chooser = page.get_by_label(re.compile(r"^Open a .*file"))
    expect(chooser).to_be_enabled()
    chooser.set_input_files(file)


def unfold(page, summary):
    page.locator("summary").filter(has_text=summary).click()


def agree(page):
    """Say yes to the next question. The list that is given back will hold its text."""
    questions = []
    page.once("dialog", lambda question: (questions.append(question.message), question.accept()))
    return questions


def download(page, address):
    """As the page would fetch it, so through the static site's service worker too."""
    script = "path => fetch(path).then(r => r.bytes()).then(bytes => bytes.toBase64())"
    return base64.b64decode(page.evaluate(script, address))


def post(page, server, path, **body):
    """With the page's own cookie, and through the static site's service worker."""
    if page.url == "about:blank":
        page.goto(f"{server.url}/health")
    answer = page.evaluate(_ASK, [f"{server.url}/api/{path}", body])
    assert "message" not in answer, answer
    return answer


def fetch(page, tail=""):
    """Ask the API about the page's room, with the page's own cookie."""
    room = page.url.rsplit("/", 1)[1]
    script = "path => fetch(path).then(r => r.text())"
    return json.loads(page.evaluate(script, f"api/rooms/{room}{tail}"))


def turns(page):
    """All the turns of the page's race."""
    return fetch(page, "/history")["turns"]


def settled(page, after=0):
    """Wait until the page shows the room's latest revision and no bot is to move."""
    while True:
        page.wait_for_url("**/r/*")
        try:
            view = page.evaluate(_SETTLED, after)
        except Error as error:
            # A page loads again when its rules change, or once the static site has started.
            if "context was destroyed" not in error.message:
                raise
        else:
            assert view, "The page never caught up with the room."
            return json.loads(view)


def press(page, ring, *, touch=False):
    if touch:
        ring.tap()
        button(page, either("Go!", "Ход!")).tap()
        return
    ring.hover()  # Which waits until the view has stopped gliding.
    box = ring.bounding_box()
    x, y = place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    last = getattr(page, "last_click", (0, 0))
    if math.dist(place, last) < 8:
        # In the very same place, it would be half of a double click.
        corners = product((x - 5, x + 5), (y - 5, y + 5))
        place = max(corners, key=lambda corner: math.dist(corner, last))
    page.last_click = place
    page.mouse.click(*place)


def take_turn(page, move=None, *, touch=False, view=None):
    """Pick a start, or play a move: by default the best one. `view` saves asking for it."""
    view = view or settled(page)
    if view["phase"] == "picking":
        ring = starts(page).first
    else:
        ring = target(page, move or fetch(page, "/advice")["hint"])
    press(page, ring, touch=touch)
    return settled(page, after=view["revision"])


def race_to_the_end(page, *, touch=False):
    """Ring by ring."""
    view = settled(page)
    while view["phase"] != "over":
        view = take_turn(page, touch=touch, view=view)
    return view


def skip(page, count=-1, *, move=None, to_the_flag=False):
    """Take turns through the API, until the race is over or someone elsewhere is to move.

    `to_the_flag` leaves the finishing move unplayed.
    """
    settled(page)
    page.evaluate(_DRIVE, {"count": count, "move": move, "toTheFlag": to_the_flag})
    return settled(page)


def retire(page):
    view = settled(page)
    button(page, "Menu").click()
    agree(page)
    button(page, "Retire").click()
    return settled(page, view["revision"])


def open_race(page, server, track, *seats, preset="classic", **more):
    """Make a room through the API, and go to it. A seat is a name, or as the API takes it."""
    seats = [{"name": seat} if isinstance(seat, str) else seat for seat in seats]
    room = post(page, server, "rooms", track=track, seats=seats, rules={"preset": preset}, **more)
    page.goto(f"{server.url}/r/{room['id']}")
    return settled(page)


def who(page):
    return page.get_by_role("button", name=re.compile("^(Who is playing|Кто играет): ")).first


def picker(page):
    name = either(
        "Who is playing?",
        "New player",
        "Who else is racing?",
        "What is your name?",
        "Как тебя зовут?",
        "Кто ещё едет?",
        "Кто играет?",
        "Новый игрок",
    )
    return page.get_by_role("dialog", name=name)


def give_name(page, name, car=None):
    """To the new player whom the page is asking about."""
    picker(page).get_by_role("textbox").fill(name)
    if car:
        page.get_by_role("radio", name=car).check()
    button(page, either("Add the player", "Добавить игрока")).click()


def add_player(page, name, car=None):
    who(page).click()
    button(picker(page), either("+ New player", "+ Новый игрок")).click()
    give_name(page, name, car)
    expect(who(page)).to_have_text(name)


def name_first_racer(page, name):
    page.get_by_role("button", name=re.compile("^Give .* a name")).click()
    field(page, "Your name from now on").fill(name)
    button(page, "Save the name").click()
    expect(picker(page)).to_be_hidden()


def pick(page, name):
    who(page).click()
    button(picker(page), name).click()
    expect(who(page)).to_have_text(name)


def choose_rules(page, *answers, within=None):
    """Each answer is a picture's label, or the label of a list and what to choose in it."""
    (within or page).get_by_role("button", name=re.compile("^(Rules|Правила) ")).first.click()
    for answer in answers:
        if isinstance(answer, str):
            page.get_by_role("radio", name=answer, exact=True).check()
        else:
            page.get_by_role("combobox", name=answer[0], exact=True).select_option(label=answer[1])
    button(page, either("Done", "Готово")).click()


def set_up(page, url, name, *, rules=(), then="Start the race"):
    """From a track's page to its room, for one person with no help."""
    page.goto(url)
    add_player(page, name)
    button(page, "Remove bot 1").click()
    field(page, f"Assist for {name}").select_option("none")
    if rules:
        choose_rules(page, *rules)
    button(page, then).click()
    return settled(page)


def stop_worker(page):
    """As a browser does when it is closed, or when a phone is locked."""
    session = page.context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")


def choose_a_ring(page, ring=".target.moved:not(.doomed)"):
    """With no request of the test's own, which would wait for the static site's engine."""
    page.wait_for_selector(f"#table[data-revision] {ring}")
    before = page.get_attribute("#table", "data-revision")
    press(page, page.locator(ring).first)
    page.wait_for_selector(f'#table[data-revision]:not([data-revision="{before}"])')


def link_in(page, title):
    return page.get_by_role("textbox", name=title).input_value()


def choose_language(page, name):
    page.locator("#language").click()
    button(page, name).click()
