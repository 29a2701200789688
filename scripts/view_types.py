"""Write the scripts' types from the game's views: python scripts/view_types.py

With --check it writes nothing, and fails if they are stale.
"""

import json
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

ROOT = Path(__file__).parents[1]
TYPES = ROOT / "views.d.ts"
BANNER = "/** Made from the game's `view.py` files by `python scripts/view_types.py`. */"


class _WithoutFieldTitles(GenerateJsonSchema):
    """Each title would become a type of its own."""

    def field_title_should_be_set(self, schema):
        return False


def views():
    """All that are marked with `@view`, by name."""
    found = {}
    for path in (ROOT / "src" / "paperrace" / "game").rglob("*view.py"):
        module = import_module(".".join(path.relative_to(ROOT / "src").with_suffix("").parts))
        for name, each in vars(module).items():
            if isinstance(each, type) and "__pydantic_config__" in vars(each):
                found[name] = each
    return dict(sorted(found.items()))


def declarations():
    roots, schema = TypeAdapter.json_schemas(
        [(name, "serialization", TypeAdapter(each)) for name, each in views().items()],
        schema_generator=_WithoutFieldTitles,
    )
    schema |= {"title": "View", "anyOf": [*roots.values()]}
    converter = ROOT / "node_modules" / "json-schema-to-typescript" / "dist" / "src" / "cli.js"
    node = shutil.which("node") or shutil.which("node", path=Path(sys.executable).parent)
    options = ["--no-additionalProperties", "--bannerComment", BANNER]
    return subprocess.check_output(
        [node, converter, *options], input=json.dumps(schema), encoding="utf-8"
    )


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TYPES.write_text(declarations(), encoding="utf-8", newline="\n")
    elif TYPES.read_text(encoding="utf-8") != declarations():
        sys.exit(f"{TYPES.name} is stale. Run: python scripts/view_types.py")
