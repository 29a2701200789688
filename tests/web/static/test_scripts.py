import json
import shutil
import subprocess
import sys
from pathlib import Path

from locations import SOURCE

SCRIPTS = SOURCE / "web" / "static" / "js"


def test_only_the_entry_modules_act_on_being_imported():
    """Node has no page, so a module that touched one would fail."""
    node = shutil.which("node") or shutil.which("node", path=Path(sys.executable).parent)
    modules = [path.as_uri() for path in sorted(SCRIPTS.rglob("*.js"))]
    script = f"""for (const url of {json.dumps(modules)})
        await import(url).catch(() => console.log(url.split("/js/").pop()));"""
    failed = subprocess.check_output(
        [node, "--input-type=module", "-e", script], text=True, timeout=60
    )
    assert failed.split() == ["main.js", "static-site/check.js", "static-site/main.js"]
