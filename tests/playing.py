"""Driving the pages in Chromium as a player does."""

import base64
import math

from ensure_chromium import chromium_path

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
INSECURE_HOST = "tablet.test"
"""Mapped to loopback, but not a secure context, just as on a home network."""
DESKTOP = {"viewport": {"width": 1366, "height": 820}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
"""What a browser leaves of a 1366 x 768 screen."""


def launch(playwright):
    arguments = [
        *QUIET,
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
        "--no-proxy-server",
    ]
    return playwright.chromium.launch(executable_path=chromium_path(), args=arguments)


def install(page, host):
    """Visit the static site once, and wait until its engine runs."""
    page.goto(f"{host.url}/start.html#learn")
    page.wait_for_selector(".page-learn #engine", state="attached", timeout=90_000)
    page.wait_for_function("() => localStorage['paperrace.told-offline']")


def download(page, address):
    """As the page would fetch it, so through the static site's service worker too."""
    script = "path => fetch(path).then(r => r.bytes()).then(bytes => bytes.toBase64())"
    return base64.b64decode(page.evaluate(script, address))


def fetch(page, tail=""):
    """Ask the API about the page's room, with the page's own cookie."""
    room = page.url.rsplit("/", 1)[1]
    return page.evaluate("path => fetch(path).then(r => r.json())", f"api/rooms/{room}{tail}")


def settled(page, after=0):
    """Wait until the page shows the room's latest revision and no bot is to move."""
    page.wait_for_url("**/r/*")
    for _ in range(500):
        view = fetch(page)
        bot_to_move = view["active"] is not None and view["seats"][view["active"]]["bot"]
        shown = page.get_attribute("#table", "data-revision")
        if view["revision"] > after and not bot_to_move and shown == str(view["revision"]):
            return view
        page.wait_for_timeout(30)
    raise AssertionError("The page never caught up with the room.")


def target(page, move):
    return page.locator(f'.target[data-move="{move[0]},{move[1]}"]')


def press(page, ring, *, touch=False):
    if touch:
        ring.tap()
        page.tap("#go")
        return
    ring.hover()  # Which waits until the view has stopped gliding.
    box = ring.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if math.dist(place, getattr(page, "last_click", (0, 0))) < 8:
        page.wait_for_timeout(550)  # Sooner, it would be half of a double click.
    page.last_click = place
    page.mouse.click(*place)


def take_turn(page, move=None, *, touch=False):
    """Pick a start, or play a move: by default the best one."""
    view = settled(page)
    if view["phase"] == "picking":
        ring = page.locator(".target").first
    else:
        ring = target(page, move or fetch(page, "/advice")["hint"])
    press(page, ring, touch=touch)
    return settled(page, after=view["revision"])


def race_to_the_end(page, *, touch=False):
    view = settled(page)
    while view["phase"] != "over":
        view = take_turn(page, touch=touch)
    return view


def retire(page):
    view = settled(page)
    page.click("#open-menu")
    page.once("dialog", lambda question: question.accept())
    page.click("#retire")
    return settled(page, view["revision"])


def set_up(page, url, names, *, preset="classic", button="here"):
    """From a track's page to its room, with people only."""
    page.goto(url)
    page.get_by_label("Remove player 2").click()
    page.get_by_label("Help for player 1").select_option("none")
    for index, name in enumerate(names):
        if index:
            page.click(".add-person")
        page.locator("#players input").nth(index).fill(name)
    page.check(f'[name=preset][value="{preset}"]')
    page.click(f"[name={button}]")
    return settled(page)
