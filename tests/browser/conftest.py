import math
import os
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from local_server import LocalServer
from playing import DESKTOP, PHONE, install, launch
from playwright.sync_api import Locator, expect, sync_playwright
from static_host import StaticHost

expect.set_options(timeout=20_000)
CLEAR_STORES = """async () => {
  localStorage.clear();
  for (const { name } of await indexedDB.databases())
    await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
}"""
MIDDLE = """(element) => {
  element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];
}"""
"""Pages are laid out and take clicks as ever. Filling in their pixels is a quarter of the work.

Set `PAINT=1` to see them, for a screenshot or a trace.
"""


def new_context(browser, **options):
    context = browser.new_context(**options)
    if not os.environ.get("PAINT"):
        context.add_init_script(UNPAINTED)
    return context


@pytest.fixture(autouse=True)
def single_taps(monkeypatch):
    """A test is quicker than a finger, so two of its taps in one place would be a double tap."""
    tap, last = Locator.tap, {"place": (-99, -99), "at": 0}

    def single(locator, **how):
        place = locator.evaluate(MIDDLE)
        if math.dist(place, last["place"]) < 40:
            time.sleep(max(last["at"] + 0.7 - time.monotonic(), 0))
        tap(locator, **how)
        last.update(place=place, at=time.monotonic())

    monkeypatch.setattr(Locator, "tap", single)


class ServerOfLastingFiles(LocalServer):
    def start(self):
        folders = [str(Path(__file__).with_name("lasting_files")), os.environ.get("PYTHONPATH")]
        with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(filter(None, folders))):
            super().start()


@pytest.fixture(scope="session")
def has_server(pytestconfig):
    return pytestconfig.option.edition == "server"


@pytest.fixture(scope="session")
def server(tmp_path_factory, has_server):
    """With `--edition=site`, the static site's host stands in its place."""
    folder = tmp_path_factory.mktemp("data")
    with ServerOfLastingFiles(folder) if has_server else StaticHost() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def watch():
    """Gives back a page in which a script error fails the test."""
    errors = []

    def watched(page):
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        )
        return page

    yield watched
    assert errors == []


@pytest.fixture
def blank_page(browser, watch):
    """Makes pages, each in a new browser context."""
    contexts = []

    def make(device=DESKTOP, **options):
        contexts.append(new_context(browser, **{"reduced_motion": "reduce", **device, **options}))
        return watch(contexts[-1].new_page())

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def page_with_clock(blank_page, has_server, server):
    """Makes pages whose `clock` a test may turn. It cannot be removed, so none is shared."""

    def make(device=DESKTOP, **options):
        page = blank_page(device, **options)
        if not has_server:
            install(page, server)
        page.clock.install()
        return page

    return make


@pytest.fixture(scope="session")
def idle_contexts():
    """By whether each is a phone's, and its locale."""
    return defaultdict(list)


@pytest.fixture
def borrow(browser, server, idle_contexts):
    """Lends contexts that hold nothing but the server's static files, to one person each."""
    lent = []

    def context_for(is_phone, locale):
        idle = idle_contexts[is_phone, locale]
        if not idle:
            idle.append(new_context(browser, **(PHONE if is_phone else DESKTOP), locale=locale))
            # This tab keeps the site's process alive, with the scripts that it has compiled.
            idle[0].new_page().goto(f"{server.url}/health")
        lent.append((idle.pop(), idle))
        context = lent[-1][0]
        context.clear_cookies()
        context.pages[0].evaluate(CLEAR_STORES)
        return context

    yield context_for
    for context, idle in reversed(lent):
        for page in context.pages[1:]:
            page.close()
        idle.append(context)


@pytest.fixture(scope="session")
def installed(browser, server):
    """Contexts that have the static site. Its engine takes too long to start for each test."""

    @cache
    def context_for(is_phone, locale):
        context = new_context(browser, **(PHONE if is_phone else DESKTOP), locale=locale)
        install(context.new_page(), server)
        return context

    return context_for


@pytest.fixture
def new_page(has_server, server, borrow, installed, watch):
    """Makes pages of someone who has never played, in either edition."""

    def make(device=DESKTOP, locale="en", reduced_motion="reduce", kept=None):
        """The static site finds `kept` in `localStorage` when it first starts."""
        context = (borrow if has_server else installed)("is_mobile" in device, locale)
        if not has_server:
            for old in context.pages:
                old.close()
        page = context.new_page()
        page.set_viewport_size(device["viewport"])
        page.emulate_media(reduced_motion=reduced_motion)
        if not has_server:
            page.goto(f"{server.url}/licences.txt")
            page.evaluate(CLEAR_STORES)
            page.evaluate("kept => void Object.assign(localStorage, kept)", kept)
            install(page, server)
        return watch(page)

    return make
