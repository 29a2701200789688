"""What the service worker calls, once Pyodide is running. Nothing else imports this."""

import gc
import json
import os
import warnings
from importlib import import_module, resources
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyodide.ffi import to_js

if TYPE_CHECKING:
    from paperrace.web.static_site.engine import Engine


class _Browser:
    """What the service worker does for the engine."""

    def __init__(self, worker: Any) -> None:
        self._worker = worker

    async def save(self, blocks: list[tuple[int, bytes]], size: int, outdated: list[str]) -> str:
        return str(await self._worker.save(to_js(blocks), size, to_js(outdated)))

    async def fetch_file(self, path: str) -> bool:
        data = await self._worker.fetchSpare(Path(path).name)
        if data:
            Path(path).write_bytes(data.to_bytes())
        return bool(data)


async def import_game(give_way: Any) -> None:
    """In steps, since the worker can answer no page during one."""
    # Importing makes a great many objects and frees none, so looking for garbage is wasted.
    gc.disable()
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    from pydantic import BaseModel

    # Most models are never used in a visit.
    BaseModel.model_config["defer_build"] = True
    # FastAPI silences this while it makes its fields, but now they are built later.
    warnings.filterwarnings("ignore", "The 'alias' attribute")
    for name in "fastapi", "paperrace.game.game", "paperrace.web.static_site.engine":
        await give_way()
        import_module(name)
    from jinja2 import ModuleLoader

    from paperrace.web.routes import rendering

    rendering.TEMPLATES.loader = ModuleLoader(Path(rendering.__file__).parents[1] / "compiled")
    gc.freeze()
    gc.enable()


def start(root: str, version: str, source: str, worker: Any, stored: Any) -> "Engine":
    from paperrace.web.settings import StaticEdition
    from paperrace.web.static_site.engine import Engine
    from paperrace.web.static_site.workers import InlineWorkers

    built = json.loads((resources.files(__package__) / "built.json").read_bytes())
    browser = _Browser(worker)
    edition = StaticEdition(version, source)
    workers = InlineWorkers(browser.fetch_file)
    return Engine(root, edition, browser, stored.to_bytes(), workers, built["paths"])
