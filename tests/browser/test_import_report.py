import math

import pytest
from playing import open_file
from playwright.sync_api import expect

pytestmark = pytest.mark.server_only
# Fitting this lap is seconds of a worker's time, and workers give way to all else on the machine.
FITTING = {"timeout": 90_000}


def test_an_import_shows_its_source_and_takes_a_larger_sheet(new_page, server):
    turns = [math.tau * step / 400 for step in range(401)]
    spots = [(400 + 60 * math.sin(15 * t)) * complex(math.cos(t), math.sin(t)) for t in turns]
    text = "x,y\n" + "".join(f"{spot.real},{spot.imag}\n" for spot in spots)
    page = new_page()
    page.goto(f"{server.url}/draw")
    file = {"name": "wavy.csv", "mimeType": "text/csv", "buffer": text.encode()}
    open_file(page, file)
    report = page.get_by_text("Read a lap.")
    expect(report).to_contain_text(
        "Read a lap. The position is in the columns x, y. Some bends", **FITTING
    )
    expect(page.get_by_role("img", name="The lines in the file").locator(".lap")).to_be_visible()

    small = page.url
    page.get_by_role("button", name="Use a larger sheet").click()
    expect(report).to_have_text("Read a lap. The position is in the columns x, y.", **FITTING)
    expect(page.get_by_role("button", name="Use a larger sheet")).to_have_count(0)
    assert page.url != small
