import os
import shutil
import sys
from pathlib import Path

from site_build import looks, pages, python, release

RUNTIME = """\
Pyodide is under the Mozilla Public License 2.0, with its source at
https://github.com/pyodide/pyodide. One line of pyodide.asm.js is changed: see `avoidsWasmGC` in it.
It holds CPython, under the Python Software Foundation License.
The fonts' licences are in fonts/."""
READER = """\
==== zxing-wasm

It holds ZXing-C++, which is under the Apache License 2.0: https://github.com/zxing-cpp/zxing-cpp."""


def write_reader(folder):
    """For QR codes. Returns its licence."""
    package = python.REPOSITORY / "node_modules" / "zxing-wasm"
    (folder / "reader").mkdir(parents=True)
    for name in "reader/index.js", "share.js":
        shutil.copy(package / "dist" / "es" / name, folder / name)
    shutil.copy(package / "dist" / "reader" / "zxing_reader.wasm", folder)
    return f"{READER}\n\n{(package / 'LICENSE').read_text(encoding='utf-8')}"


def build(folder, source):
    if (
        folder.exists()
        and any(folder.iterdir())
        and not (folder / "static/js/static-site").is_dir()
    ):
        sys.exit(f"{folder} holds something else. Name an empty folder.")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(python.REPOSITORY / "src" / "paperrace" / "web" / "static", folder / "static")
    built = pages.write_pages(folder, release.UNNAMED, source)
    libraries = python.write_engine(folder, built)
    reader = write_reader(folder / "scanner")
    own = (python.REPOSITORY / "LICENSE").read_text(encoding="utf-8")
    (folder / "licences.txt").write_text(
        f"{own}\n{RUNTIME}\n\n{libraries}\n\n{reader}", encoding="utf-8"
    )
    looks.write_fonts(folder)
    looks.write_icons(folder)
    return release.write_release(folder, source)


if __name__ == "__main__":
    target = Path(sys.argv[1])
    version = build(target, os.environ.get("SOURCE_URL", ""))
    print(f"Version {version} of the static site is in {target}.")
