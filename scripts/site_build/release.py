"""A version of the site: its name, and a service worker that knows each of its files."""

import gzip
import hashlib
import json

from site_build.python import PYODIDE, REPOSITORY

WEB = REPOSITORY / "src" / "paperrace" / "web"
WORKER = "static_site/service_worker"
SHARED_SCRIPTS = ["static/js/static-site/store.js", "static/js/static-site/language.js"]
ON_DEMAND = ("api/", "stock/", "spare/", "scanner/", "languages/", "icon-", "index", "licences.txt")
"""These are not stored with the rest, but when they are first asked for."""
TRAMPOLINE = b"function getPyEMTrampolinePtr(){"
UNNAMED = "version-to-be-filled-in"
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".index": "application/octet-stream",
    ".ttf": "font/ttf",
    ".zst": "application/zstd",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff": "font/woff",
    ".zip": "application/zip",
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def _worker_scripts():
    names = [*SHARED_SCRIPTS, *(f"{WORKER}/{each.name}" for each in (WEB / WORKER).glob("*.js"))]
    runtime = (PYODIDE / "pyodide.asm.mjs").read_bytes()
    if runtime.count(TRAMPOLINE) != 1:
        raise RuntimeError("Pyodide has changed: see whether it still needs the guard for iOS 18.")
    # Not every host knows that .mjs is JavaScript.
    return {name: (WEB / name).read_bytes() for name in sorted(names)} | {
        f"{WORKER}/pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        f"{WORKER}/pyodide.asm.js": runtime.replace(
            TRAMPOLINE, TRAMPOLINE + b"if(globalThis.avoidsWasmGC)return 0;"
        ),
    }


def write_release(folder, source):
    """The version is a hash of everything. The pages hold it in place of `UNNAMED`."""
    files = sorted(filter(lambda each: each.is_file(), folder.rglob("*")))
    scripts = _worker_scripts()
    version = digest(b"".join([*(each.read_bytes() for each in files), *scripts.values()]))
    for page in folder.rglob("*.html"):
        page.write_bytes(page.read_bytes().replace(UNNAMED.encode(), version.encode()))
    # So that a page never takes a race of another version's.
    (folder / "stock" / UNNAMED).rename(folder / "stock" / version)
    listed = {
        each.relative_to(folder).as_posix(): {
            "hash": digest(each.read_bytes()),
            "size": each.stat().st_size,
            "type": TYPES[each.suffix],
        }
        for each in sorted(folder.rglob("*"))
        if each.is_file() and each.name != "404.html"
    }
    # A host may not compress these, and they are nearly all of the site.
    for path, facts in listed.items():
        if path.startswith(ON_DEMAND):
            facts["onDemand"] = True
        if path.endswith((".wasm", ".ttf", ".index", ".zip")) or path.startswith("languages/"):
            packed = gzip.compress((folder / path).read_bytes(), mtime=0)
            (folder / path).unlink()
            (folder / f"{path}.packed").write_bytes(packed)
            facts |= {"size": len(packed), "packed": True}
    # In a folder of its own, so that a worker is never put together from two versions.
    worker = folder / f"worker-{version}"
    for name, script in scripts.items():
        (worker / name).parent.mkdir(parents=True, exist_ok=True)
        (worker / name).write_bytes(script)
    facts = {"VERSION": version, "SOURCE": source, "FILES": listed}
    (worker / WORKER / "release.js").write_text(
        "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    )
    (folder / "sw.js").write_text(f'import "./{worker.name}/{WORKER}/main.js";\n')
    return version
