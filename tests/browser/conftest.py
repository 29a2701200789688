import pytest
from local_server import LocalServer
from playing import DESKTOP, install, launch
from playwright.sync_api import expect, sync_playwright
from static_host import StaticHost

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def has_server(pytestconfig):
    return pytestconfig.option.edition == "server"


@pytest.fixture(scope="session")
def server(tmp_path_factory, has_server):
    """With `--edition=site`, the static site's host stands in its place."""
    with LocalServer(tmp_path_factory.mktemp("data")) if has_server else StaticHost() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def blank_page(browser):
    """Makes pages, each in a browser context of its own. A script error fails the test."""
    contexts, errors = [], []

    def make(device=DESKTOP, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **device, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        )
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def new_page(blank_page, server, has_server):
    """Likewise, with the static site installed first, so that a test meets only the game."""

    def make(*device, **options):
        page = blank_page(*device, **options)
        if not has_server:
            install(page, server)
        return page

    return make
