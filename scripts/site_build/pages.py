"""What shows before the engine has loaded: the first page with its tracks, and the waiting page."""

import asyncio
import json
from importlib import resources
from urllib.parse import urlencode

from paperrace.language.catalog import LANGUAGES, Words, script_words
from paperrace.web.routes.rendering import TEMPLATES
from paperrace.web.settings import StaticEdition
from paperrace.web.static_site.engine import Engine

# The gallery's own first choices. With any others it asks the engine.
STOCK_QUERY = {"kind": "circuit", "difficulty": "medium", "oil": "0", "cell": "5"}
STOCK_SEEDS = range(600, 636)
GALLERY_PAGE = 6


class _NoStore:
    async def save(self, blocks, size):
        return ""


def write_pages(folder, version, source):
    asyncio.run(_write_first_pages(folder, version, source))
    (folder / "index.html").write_bytes((folder / "index-en.html").read_bytes())
    words = {language: script_words(language, "static-site/") for language in LANGUAGES}
    starting = TEMPLATES.get_template("start.html").render(
        data={"translations": words},
        icon=(resources.files("paperrace.web") / "static" / "icon.svg").read_text(),
        languages=[*map(Words, LANGUAGES)],
    )
    for name in "start.html", "404.html":
        (folder / name).write_text(starting, encoding="utf-8")


async def _write_first_pages(folder, version, source):
    stock = {"query": STOCK_QUERY, "seed": STOCK_SEEDS[0], "page": GALLERY_PAGE}
    engine = Engine("https://site.invalid/", StaticEdition(version, source, stock), _NoStore(), b"")

    async def get(address, language):
        answer = await engine.fetch("GET", address, json.dumps([["accept-language", language]]))
        if answer.status != 200:
            raise RuntimeError(f"{address}: {answer.body.decode()}")
        return answer.body

    for language in LANGUAGES:
        queries = (urlencode(STOCK_QUERY | {"seed": seed}) for seed in STOCK_SEEDS)
        stock["tracks"] = [json.loads(await get(f"api/new-track?{q}", language)) for q in queries]
        (folder / f"index-{language}.html").write_bytes(await get("", language))
    for track in stock["tracks"]:
        picture = f"api/tracks/{track['code']}/thumbnail.svg"
        (folder / picture).parent.mkdir(parents=True)
        (folder / picture).write_bytes(await get(picture, "en"))
    await engine.close()
