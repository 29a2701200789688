import io
import re

import pytest
from PIL import Image
from playing import download, open_race, skip
from playwright.sync_api import expect

from paperrace import generate

INKS = """() => {
  const of = (selector, paint) => getComputedStyle(document.querySelector(selector))[paint];
  const scenery = (paint, pen) => of(`.scenery [${paint}="${pen}"]`, paint);
  const probe = document.querySelector(".scenery path").cloneNode();
  document.querySelector(".targets-layer").append(probe);
  const cars = JSON.parse(document.getElementById("page-data").text).colours.map((pencil, n) => {
    probe.style.stroke = `var(--car-${n}, ${pencil})`;
    return getComputedStyle(probe).stroke;
  });
  const lines = ["#1d2a5c", "#5d4a73", "#b4500a", "#66748f"].map((pen) => scenery("stroke", pen));
  const road = scenery("fill", "#ffffff");
  const ring = of(".target:not(.crash) .ring", "stroke");
  return { road, marks: [...lines, ...cars, scenery("fill", "#3b4670"), ring] };
}"""


def luminance(colour):
    shares = [int(each) / 255 for each in re.findall(r"\d+", colour)[:3]]
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("forced", ["none", "active"])
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.server_only
def test_all_that_binds_a_car_stands_out_from_the_road(new_page, server, theme, forced):
    page = new_page()
    page.emulate_media(color_scheme=theme, forced_colors=forced)
    open_race(page, server, generate(seed=4, kind="eight", oil=2).code, "Ann")
    skip(page, 2)
    inks = page.evaluate(INKS)
    assert (luminance(inks["road"]) < 0.1) == (theme == "dark")
    assert min(contrast(inks["road"], mark) for mark in inks["marks"]) >= 3


@pytest.mark.server_only
def test_in_the_dark_a_sheet_and_a_printed_page_stay_white(new_page, server):
    page = new_page()
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server.url}/t/902-00Q")
    address = page.locator("[data-form=png]")
    expect(address).to_have_attribute("href", re.compile("png"))
    sheet = Image.open(io.BytesIO(download(page, address.get_attribute("href")))).convert("L")
    assert sum(sheet.histogram()[240:]) > 0.7 * sheet.width * sheet.height
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 36, 31)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(251, 252, 254)")


@pytest.mark.server_only
def test_with_forced_colours_what_is_chosen_still_shows(new_page, server):
    page = new_page()
    page.emulate_media(forced_colors="active")
    page.goto(f"{server.url}/print")
    for chosen, other in [
        (".tabs a[aria-current]", ".tabs a:not([aria-current])"),
        (".places a[aria-current]", ".places a:not([aria-current])"),
        (".choice :checked + span", ".choice :not(:checked) + span"),
    ]:
        expect(page.locator(chosen).first).to_have_css("outline-style", "solid")
        expect(page.locator(other).first).to_have_css("outline-style", "none")
