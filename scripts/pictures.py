"""Make the manual's pictures afresh: PYTHONPATH=tests:benchmarks python scripts/pictures.py"""

import io
import tempfile
from pathlib import Path

from local_server import LocalServer
from PIL import Image
from playing import add_player, choose_rules, fetch, launch, take_turn, target
from playwright.sync_api import sync_playwright

from paperrace import Rules, generate
from paperrace.drawing import answer_pictures, diagrams, output, sheet
from paperrace.drawing.paper import SheetOptions
from paperrace.drawing.pdf import to_image
from paperrace.drawing.picture import Group, Picture
from paperrace.drawing.svg import to_svg

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


def race_in_a_browser() -> Image.Image:
    with (
        tempfile.TemporaryDirectory() as data,
        LocalServer(data) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(
            viewport={"width": 860, "height": 600}, device_scale_factor=1.5, reduced_motion="reduce"
        )
        page.goto(f"{server.url}/t/{generate(9, oil=1).code}")
        add_player(page, "Ann", car="Red racer")
        page.click("#add-opponent")
        page.get_by_label("Level of bot 2").select_option("pro")
        choose_rules(page, "Nine points")
        page.click("[name=here]")
        for _ in range(21):
            take_turn(page)
        target(page, fetch(page, "/advice")["hint"]).hover()
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def printed_sheet() -> Image.Image:
    track = generate(12, kind="sprint", oil=1)
    entry = sheet.Entry(track, output.fastest_points(track, Rules()))
    (page,) = sheet.track_pages(entry, SheetOptions())
    return to_image(page, 1000 / page.size[1])


if __name__ == "__main__":
    for name in diagrams.DIAGRAMS:
        (FOLDER / f"{name}.svg").write_text(to_svg(diagrams.diagram(name)), encoding="utf-8")
    for name, shapes in answer_pictures.answer_pictures().items():
        if name not in diagrams.DIAGRAMS:
            side = answer_pictures.SIZE * 4
            picture = Picture((side, side), [Group(shapes, scale=4)], name)
            (FOLDER / f"{name}.svg").write_text(to_svg(picture), encoding="utf-8")
    race_in_a_browser().quantize(255, Image.Quantize.FASTOCTREE).save(FOLDER / "race.png")
    printed_sheet().quantize(128).save(FOLDER / "sheet.png")
