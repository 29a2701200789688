"""Pyodide, and all the Python as packs of bytecode."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from paperrace.game.catalog.bundled import BUNDLED_NAMES
from paperrace.language import catalog
from paperrace.language.phrases import USUAL_NAMES
from paperrace.tracks.typed_code import HEADER_LABELS
from paperrace.web.routes.rendering import TEMPLATES

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[1]
PYODIDE = REPOSITORY / "node_modules" / "pyodide"
WHEELS = HERE / "wheels.txt"
# MarkupSafe has no wheel for the browser. Any other's Python files will do.
PLATFORMS = ["pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64"]
UNUSED = re.compile(
    r"(^|/)(tests?|testing)/|_tests\.|_simd\.|\.dist-info/"
    r"|^numpy/(f2py|fft|random|polynomial|distutils|_pyinstaller|linalg/(lapack|_umath)|ctypeslib)"
    r"|^reportlab/(graphics|platypus)/|^pydantic/v1/|^markupsafe/_speedups|^contourpy/util/"
    r"|^(_pyrepl|multiprocessing|unittest|xml/(dom|etree)|xmlrpc|wsgiref|dbm|curses|venv)/"
    r"|^(pdb|pydoc|doctest|pickletools|_pydecimal|_pydatetime|mailbox|imaplib|optparse|smtplib)\.py"
    r"|^(tomllib|concurrent/interpreters|ctypes/macholib|pydantic/experimental)/"
    r"|^(bdb|cProfile|cmd|compileall|filecmp|fileinput|ftplib|modulefinder|plistlib|poplib|profile"
    r"|pstats|pyclbr|socketserver|symtable|tabnanny|timeit|trace|wave|zipapp)\.py"
    r"|^(asyncio/(windows_|proactor_)|http/(server|cookiejar)|logging/(config|handlers))"
    r"|^(anyio/(_backends/_trio|pytest_)|pydantic/mypy|starlette/testclient|pyodide/console)"
    r"|^reportlab/(lib/(codecharts|corp|randomtext|testutils)|pdfbase/_?cidfont)"
    r"|^(numpy/(lib/recfunctions|ma/(mrecords|testutils)|conftest|_core/defchararray)|jinja2/(ext|sandbox))"
    r"|^reportlab/(lib/(normalDate|fontfinder|rparsexml|styles)|pdfbase/(acroform|pdfform))"
    r"|^(argparse|configparser|tarfile|tracemalloc|urllib/(request|robotparser)|html/parser)\.py"
    r"|^(fastapi/openapi/(docs|models|utils)|pydantic/(color|networks)|segno/(cli|helpers))\.py"
    r"|^encodings/(?!__init__|aliases|utf_|latin_1|ascii|idna|cp437|cp1252|mac_roman|unicode_)"
)
NOT_IN_THE_ENGINE = [
    "cli",
    "envs",
    "tournament",
    "importing",
    "photo",
    "static",
    "service_worker",
    "server",
]
SPARE_FONT = "WenQuanYiMicroHei.ttf"
"""A fifth of the download, and few need it. So it is fetched when a sheet does."""


def write_engine(folder, built):
    """`built` is for the engine to read. Returns the licences of what it holds."""
    libraries = _libraries()
    shutil.copytree(libraries / "packs", folder / "engine")
    shutil.copy(PYODIDE / "pyodide.asm.wasm", folder / "engine")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    (folder / "engine" / "lock.json").write_text(json.dumps(lock | {"packages": {}}))
    with tempfile.TemporaryDirectory() as scratch:
        package = _stage_game(Path(scratch))
        (package / "web" / "static_site" / "built.json").write_text(json.dumps(built))
        (folder / "spare").mkdir()
        shutil.move(package / "drawing" / "typefaces" / SPARE_FONT, folder / "spare")
        _pack(scratch, folder / "engine", "game")
    return (libraries / "licences.txt").read_text(encoding="utf-8")


def _libraries():
    """The standard library and the wheels, packed. It takes a while, so it is kept."""
    importer = REPOSITORY / "src" / "paperrace" / "web" / "static_site" / "packs.py"
    inputs = [WHEELS, Path(__file__), *HERE.glob("pack.*"), importer, PYODIDE / "package.json"]
    key = hashlib.sha256(b"".join(each.read_bytes() for each in sorted(inputs))).hexdigest()[:12]
    kept = REPOSITORY / "build" / "site-libraries"
    folder = kept / key
    if (folder / "licences.txt").exists():
        return folder
    shutil.rmtree(kept, ignore_errors=True)
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"]
    command += ["--only-binary", ":all:", "--python-version", "3.14"]
    command += [f"--platform={each}" for each in PLATFORMS]
    subprocess.run([*command, "-r", WHEELS, "-d", folder / "wheels"], check=True)
    groups = {
        "standard": [PYODIDE / "python_stdlib.zip"],
        "libraries": sorted((folder / "wheels").iterdir()),
    }
    licences = [
        text
        for group, files in groups.items()
        for each in files
        for text in _unzip(each, folder / group)
    ]
    shutil.copy(importer, folder / "standard" / "sitecustomize.py")
    # The packs have no namespace packages.
    for package in "opentelemetry", "opentelemetry/util", "opentelemetry/propagators":
        (folder / "libraries" / package / "__init__.py").touch()
    (folder / "packs").mkdir()
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda group: _pack(folder / group, folder / "packs", group), groups))
    (folder / "licences.txt").write_text("\n\n".join(licences), encoding="utf-8")
    return folder


def _unzip(wheel, folder):
    """Returns its licences."""
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        code = [each for each in names if each.endswith((".py", ".so"))]
        archive.extractall(folder, [each for each in code if not UNUSED.search(each)])
        return [
            f"==== {name}\n\n{archive.read(name).decode()}"
            for name in names
            if re.search(r"dist-info/.*(LICEN[CS]E|COPYING)[^/]*$", name)
        ]


def _stage_game(folder):
    package = folder / "paperrace"
    left_out = shutil.ignore_patterns(
        *NOT_IN_THE_ENGINE, "templates", "__pycache__", "*.po", "*.pot"
    )
    shutil.copytree(REPOSITORY / "src" / "paperrace", package, ignore=left_out)
    TEMPLATES.compile_templates(package / "web" / "compiled", zip=None, ignore_errors=False)
    index = catalog.index_text([*USUAL_NAMES, *BUNDLED_NAMES.values(), *HEADER_LABELS])
    (package / "language" / catalog.INDEX).write_text(index, encoding="utf-8")
    return package


def _pack(source, target, group):
    subprocess.run([shutil.which("node"), HERE / "pack.js", source, target, group], check=True)
