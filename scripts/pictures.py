"""Make the manual's pictures afresh: PYTHONPATH=tests:benchmarks python scripts/pictures.py"""

import base64
import io
import tempfile
from itertools import pairwise
from pathlib import Path

from local_server import LocalServer
from PIL import Image
from playing import button, fetch, launch, open_race, take_turn, target
from playwright.sync_api import sync_playwright

from paperrace import Bot, Rules, generate
from paperrace.drawing import answer_pictures, diagrams, output, sheet
from paperrace.drawing.paper import SheetOptions
from paperrace.drawing.pdf import to_image
from paperrace.drawing.picture import Group, Picture
from paperrace.drawing.svg import to_svg
from paperrace.formats.documents import race_from_json

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
FRAME_MS = 80


def filmed_race() -> list[tuple[float, bytes]]:
    """Each frame that the browser paints, with its time."""
    with (
        tempfile.TemporaryDirectory() as data,
        LocalServer(data) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(viewport={"width": 820, "height": 580})
        seats = [{"name": "Ann", "help": "warnings"}, {"bot": "pro"}, {"bot": "amateur"}]
        open_race(page, server, "cup-horseshoe", *seats, preset="family-vector")
        view = take_turn(page)
        button(page, "Whole track, or close up").click()
        page.wait_for_timeout(1000)
        frames, session = [], page.context.new_cdp_session(page)

        def keep(frame):
            frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
            session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        session.on("Page.screencastFrame", keep)
        session.send("Page.startScreencast", {"format": "png"})
        while view["phase"] != "over":
            race = race_from_json(fetch(page, "/race.json"))
            move = Bot("champion")(race)
            target(page, move).hover()
            page.wait_for_timeout(350)
            view = take_turn(page, move, view=view)
        page.wait_for_timeout(1500)
        session.remove_listener("Page.screencastFrame", keep)
        session.send("Page.stopScreencast")
        return frames


def save_as_gif(frames: list[tuple[float, bytes]], path: Path) -> None:
    """At twice the speed. One palette lets each frame hold only what has changed."""
    began = frames[0][0]
    by_tick = {int((time - began) * 1000 / (2 * FRAME_MS)): data for time, data in frames}
    images = [Image.open(io.BytesIO(data)).convert("RGB") for data in by_tick.values()]
    palette = images[len(images) // 2].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in images)
    lasting = [FRAME_MS * min(later - tick, 3) for tick, later in pairwise(by_tick)]
    first.save(path, save_all=True, append_images=rest, duration=[*lasting, 2500], loop=0)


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
    save_as_gif(filmed_race(), FOLDER / "race.gif")
    printed_sheet().quantize(128).save(FOLDER / "sheet.png")
