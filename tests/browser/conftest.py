from functools import cache

import pytest
from local_server import LocalServer
from playing import DESKTOP, PHONE, install, launch
from playwright.sync_api import expect, sync_playwright
from static_host import StaticHost

expect.set_options(timeout=20_000)
CLEAR_STORES = """async () => {
  localStorage.clear();
  for (const { name } of await indexedDB.databases())
    await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
}"""


@pytest.fixture(scope="session")
def has_server(pytestconfig):
    return pytestconfig.option.edition == "server"


@pytest.fixture(scope="session")
def server(tmp_path_factory, has_server):
    """With `--edition=site`, the static site's host stands in its place."""
    with LocalServer(tmp_path_factory.mktemp("data")) if has_server else StaticHost() as running:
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
    """Makes pages, each in a browser context of its own."""
    contexts = []

    def make(device=DESKTOP, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **device, **options}))
        return watch(contexts[-1].new_page())

    yield make
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def installed(browser, server):
    """Contexts that have the static site. Its engine takes too long to start for each test."""

    @cache
    def context_for(is_phone, locale):
        context = browser.new_context(**(PHONE if is_phone else DESKTOP), locale=locale)
        install(context.new_page(), server)
        return context

    return context_for


@pytest.fixture
def new_page(request, has_server, server, watch):
    """Makes pages of someone who has never played, in either edition."""
    if has_server:
        return request.getfixturevalue("blank_page")

    def make(device=DESKTOP, locale="en", reduced_motion="reduce"):
        context = request.getfixturevalue("installed")("is_mobile" in device, locale)
        for old in context.pages:
            old.close()
        page = context.new_page()
        page.set_viewport_size(device["viewport"])
        page.emulate_media(reduced_motion=reduced_motion)
        page.goto(f"{server.url}/licences.txt")
        page.evaluate(CLEAR_STORES)
        install(page, server)
        return watch(page)

    return make
