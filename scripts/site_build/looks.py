"""Small fonts, and what a home screen needs: icons and a manifest."""

import json
import shutil
from importlib import resources

from fontTools import subset

from paperrace.drawing.board import grid
from paperrace.drawing.cars import car_at
from paperrace.drawing.pdf import to_image
from paperrace.drawing.picture import FONT_FILES, RED, Dots, Group, Lines, Picture
from paperrace.language.catalog import LANGUAGES, catalog_of

# For names: Latin with its accents, Greek's delta, Cyrillic, punctuation and signs.
LETTERS = "20-17F,394,400-45F,490-491,2010-2027,2116,2190-2193,2212,2605"
ICON_SIDES = (180, 192, 512)


def write_fonts(folder):
    """The pages need only some of the letters. PDFs are made with the whole fonts."""
    texts = (catalog_of(language)["texts"].values() for language in LANGUAGES)
    used = "".join(sorted({*"".join(form for each in texts for forms in each for form in forms)}))
    (folder / "fonts").mkdir()
    for file in (resources.files("paperrace.drawing") / "typefaces").iterdir():
        if file.suffix == ".txt":
            shutil.copy(file, folder / "fonts")
        if file.name not in FONT_FILES.values():
            continue
        target = folder / "fonts" / f"{file.stem}.woff"
        options = ["--flavor=woff", "--no-hinting", "--layout-features=kern,liga,tnum,locl"]
        subset.main(
            [
                str(file),
                f"--unicodes={LETTERS}",
                f"--text={used}",
                *options,
                f"--output-file={target}",
            ]
        )
    style = folder / "static" / "css" / "base.css"
    style.write_bytes(style.read_bytes().replace(b'.ttf"', b'.woff"'))


def write_icons(folder):
    """The car is well inside the square, since a phone may cut a circle out of it."""
    trail = [(0, 0.4), (1, 1), (2.2, 2.2)]
    car = Group([car_at(0, (0, 0), (1, 1))], (2.2, 2.2), 1.35)
    shapes = [grid((4, 4), 0.05), Lines([trail], RED, 0.12), Dots(trail[1:2], 0.16, RED), car]
    for side in ICON_SIDES:
        image = to_image(Picture((40, 40), [Group(shapes, scale=10)], ""), 26)
        image.resize((side, side)).save(folder / f"icon-{side}.png")
    manifest = {
        "name": "paperrace",
        "description": "Racing on squared paper",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#fbfcfe",
        "theme_color": "#ffffff",
        "icons": [
            {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
            for side in ICON_SIDES[1:]
        ],
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2))
