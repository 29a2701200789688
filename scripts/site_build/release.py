"""A version of the site: its name, and a service worker that knows each of its files."""

import gzip
import hashlib
import json
import shutil

from site_build.python import PYODIDE, REPOSITORY

WORKER = REPOSITORY / "src" / "paperrace" / "web" / "static_site" / "service_worker"
UNNAMED = "version-to-be-filled-in"
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".so": "application/octet-stream",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff": "font/woff",
    ".zip": "application/zip",
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def write_release(folder, source):
    """The version is a hash of everything. The pages hold it in place of `UNNAMED`."""
    files = sorted(filter(lambda each: each.is_file(), folder.rglob("*")))
    scripts = {each.name: each for each in sorted(WORKER.glob("*.js"))}
    # Not every host knows that .mjs is JavaScript.
    scripts |= {f"{name}.js": PYODIDE / f"{name}.mjs" for name in ("pyodide", "pyodide.asm")}
    version = digest(b"".join(each.read_bytes() for each in [*files, *scripts.values()]))
    for page in folder.glob("*.html"):
        page.write_bytes(page.read_bytes().replace(UNNAMED.encode(), version.encode()))
    listed = {
        each.relative_to(folder).as_posix(): {
            "hash": digest(each.read_bytes()),
            "size": each.stat().st_size,
            "type": TYPES[each.suffix],
        }
        for each in files
        if each.name != "404.html"
    }
    # A host may not compress these, and they are nearly all of the site.
    for path, facts in listed.items():
        if path.startswith("engine/"):
            packed = gzip.compress((folder / path).read_bytes(), mtime=0)
            (folder / path).unlink()
            (folder / f"{path}.packed").write_bytes(packed)
            facts |= {"size": len(packed), "packed": True}
    # In a folder of its own, so that a worker is never put together from two versions.
    worker = folder / f"worker-{version}"
    worker.mkdir()
    for name, script in scripts.items():
        shutil.copy(script, worker / name)
    facts = {"VERSION": version, "SOURCE": source, "FILES": listed}
    (worker / "release.js").write_text(
        "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    )
    (folder / "sw.js").write_text(f'import "./{worker.name}/main.js";\n')
    return version
