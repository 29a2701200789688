"""What is there before the engine has started: the first page, some races, and the waiting page."""

import asyncio
import json
import re
from collections import defaultdict
from dataclasses import replace
from importlib import resources
from pathlib import Path
from urllib.parse import urlencode

from paperrace.core.rules import Rules
from paperrace.language.catalog import LANGUAGES, Words, catalog_of, script_words
from paperrace.web.application import ROUTE_MODULES, routes_in
from paperrace.web.routes.rendering import TEMPLATES
from paperrace.web.settings import StaticEdition
from paperrace.web.static_site.ahead import step_to
from paperrace.web.static_site.engine import Engine, device_caller
from paperrace.web.static_site.workers import InlineWorkers

# The gallery's own first choices. With any others it asks the engine.
STOCK_QUERY = {"kind": "circuit", "difficulty": "medium", "oil": "0", "cell": "5"}
STOCK_SEEDS = range(600, 636)
GALLERY_PAGE = 6
RACE_SEEDS = {"family-vector": range(700, 704), "family": range(700, 702)}
RACE_DEPTH = 3
"""A start and two moves."""
ANY_ROOM = "room-to-be-named"


class _NoStore:
    async def save(self, blocks, size, outdated):
        return ""


def write_pages(folder, version, source):
    """Returns what the engine has to know of the build."""
    stock = asyncio.run(_write_stock(folder, version, source))
    (folder / "languages").mkdir()
    for language in LANGUAGES:
        built = {"catalog": catalog_of(language), "stock": stock[language]}
        text = json.dumps(built, ensure_ascii=False)
        (folder / "languages" / f"{language}.json").write_text(text, encoding="utf-8")
    (folder / "index.html").write_bytes((folder / "index-en.html").read_bytes())
    words = {language: script_words(language, "static-site/") for language in LANGUAGES}
    starting = TEMPLATES.get_template("start.html").render(
        data={"translations": words},
        version=version,
        icon=(resources.files("paperrace.web") / "static" / "icon.svg").read_text(),
        languages=[*map(Words, LANGUAGES)],
    )
    for name in "start.html", "404.html":
        (folder / name).write_text(starting, encoding="utf-8")
    return {"paths": {name: _paths_of(name) for name in ROUTE_MODULES}}


def _paths_of(module):
    routes = [route for router in routes_in(module).routers for route in router.routes]
    patterns = (route.path_regex.pattern for route in routes)
    return "|".join(dict.fromkeys(re.sub(r"\?P<\w+>", "?:", each) for each in patterns))


async def _write_stock(folder, version, source):
    stock = {}
    edition = StaticEdition(version, source, stock)
    engine = Engine("https://site.invalid/", edition, _NoStore(), b"", InlineWorkers())

    async def get(address, language="en"):
        return (await engine.page(language, address))["html"]

    await engine.fetch("POST", "api/me/move-in", '[["content-type", "application/json"]]', b"{}")
    for language in LANGUAGES:
        queries = (urlencode(STOCK_QUERY | {"seed": seed}) for seed in STOCK_SEEDS)
        roster = await get("api/players", language)
        for number, racer in enumerate(json.loads(roster)["line_up"]):
            roster = roster.replace(racer["id"], f"stock{number}")
        stock[language] = {
            "languages": LANGUAGES,
            "query": STOCK_QUERY,
            "seed": STOCK_SEEDS[0],
            "page": GALLERY_PAGE,
            "tracks": [json.loads(await get(f"api/new-track?{q}", language)) for q in queries],
            "races": {rules: len(seeds) for rules, seeds in RACE_SEEDS.items()},
            "roster": json.loads(roster),
        }
        (folder / f"index-{language}.html").write_text(await get("", language), encoding="utf-8")
    pictured = {track["code"]: track["code"] for track in stock["en"]["tracks"]}
    races = folder / "stock" / version
    races.mkdir(parents=True)
    for rules, seeds in RACE_SEEDS.items():
        for number, seed in enumerate(seeds):
            room = await _write_race(engine, races / f"{rules}-{number}", rules, seed)
            pictured[room.course.track_id] = room.course.track.code
    for reference, code in pictured.items():
        picture = folder / "api" / "tracks" / reference / "thumbnail.svg"
        picture.parent.mkdir(parents=True)
        picture.write_text(await get(f"api/tracks/{code}/thumbnail.svg"), encoding="utf-8")
    await engine.close()
    return stock


async def _write_race(engine, stem, preset, seed):
    """With nothing left to chance, so that the same source gives the same version."""
    rules = Rules.preset(preset)
    room = await engine.ahead.quick_race(device_caller("en"), rules, seed)
    seats = tuple(replace(seat, player=None) for seat in room.seats)
    room = replace(room, id=ANY_ROOM, seats=seats)
    # What follows the first move is fetched only once the start is known.
    near, far = {}, defaultdict(dict)
    async for depth, key, position in engine.ahead.positions(room):
        if depth > RACE_DEPTH:
            break
        (near if depth < RACE_DEPTH else far[key.split("/")[1]])[key] = position
    race = {"revision": room.revision, "positions": near, "first": step_to(room, 0)}
    Path(f"{stem}.json").write_text(json.dumps(race))
    for start, positions in far.items():
        Path(f"{stem}-from-{start.replace(',', '-')}.json").write_text(json.dumps(positions))
    for language in LANGUAGES:
        page = await engine.preview(language, room)
        Path(f"{stem}-{language}.html").write_text(page["html"], encoding="utf-8")
    return room
