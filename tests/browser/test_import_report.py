import math

import pytest
from locations import TESTS
from playing import PHONE, open_file, toast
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


def test_an_unclear_file_shows_its_readings_and_a_tap_takes_one(new_page, server):
    page = new_page(PHONE)
    page.goto(f"{server.url}/draw")
    [file] = (TESTS / "imports").glob("42*")
    for _ in range(2):
        page.keyboard.press("Escape")
        open_file(page, file)
        dialog = page.get_by_role("dialog", name="Which one is the track?")
        expect(dialog).to_contain_text("covers only 28 %", **FITTING)
    expect(dialog.locator(".lap")).to_have_count(2)
    dialog.get_by_role("button", name="a sprint of 2.9 km").tap()
    expect(page.get_by_text("Read a sprint of 2.9 km.")).to_be_visible(**FITTING)
    page.goto(f"{server.url}/tracks")
    expect(page.get_by_role("link", name=file.stem)).to_have_count(1)


def test_two_dropped_files_are_not_taken_for_one(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    expect(page.get_by_label("Track name")).to_be_enabled()
    page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      for (const name of ["a.csv", "b.csv"]) dataTransfer.items.add(new File(["1,2"], name));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""")
    expect(toast(page)).to_contain_text("one file at a time")
