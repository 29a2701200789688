"""What the service worker calls, once Pyodide is running. Nothing else imports this."""

import gc
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import LazyLoader, find_spec, module_from_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paperrace.web.static_site.engine import Engine

NATIVE_FOLDER = Path("/native")


class _NativeModules:
    """Everything is imported from one zip, but compiled modules have to be real files."""

    @staticmethod
    def find_spec(
        name: str, _path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if name not in _NATIVE:
            return None
        file = str(NATIVE_FOLDER / f"{name}.so")
        return ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)


_NATIVE = {file.stem for file in NATIVE_FOLDER.glob("*.so")}


class _Store:
    def __init__(self, save: Any) -> None:
        self._save = save

    async def save(self, blocks: list[tuple[int, bytes]], size: int) -> str:
        from pyodide.ffi import to_js

        return str(await self._save(to_js(blocks), size))


def _import_when_used(name: str) -> None:
    spec = find_spec(name)
    assert spec
    assert spec.loader
    spec.loader = LazyLoader(spec.loader)
    sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


@cache
def _import_game() -> None:
    sys.meta_path.insert(0, _NativeModules)
    # Importing makes a great many objects and frees none, so looking for garbage is wasted.
    gc.disable()
    for name in "contourpy", "segno":
        _import_when_used(name)
    from jinja2 import ModuleLoader
    from pydantic import BaseModel

    # Most models, such as FastAPI's own for OpenAPI, are never used in a visit.
    BaseModel.model_config["defer_build"] = True
    # FastAPI silences this while it makes its fields, but now they are built later.
    warnings.filterwarnings("ignore", "The 'alias' attribute")

    from paperrace.web.routes import rendering

    import_module("paperrace.web.static_site.engine")
    rendering.TEMPLATES.loader = ModuleLoader(Path(rendering.__file__).parents[1] / "compiled")
    gc.freeze()
    gc.enable()


def start(root: str, version: str, source: str, save: Any, stored: Any) -> "Engine":
    _import_game()
    from paperrace.web.settings import StaticEdition
    from paperrace.web.static_site.engine import Engine

    return Engine(root, StaticEdition(version, source), _Store(save), stored.to_bytes())
