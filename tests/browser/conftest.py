import pytest
from local_server import LocalServer
from playing import DESKTOP, launch
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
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
