"""Pyodide, and all the Python as one zip of bytecode.

The zip is not compressed inside: the browser unpacks it once, far faster than Python would at
each start.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from paperrace.language import catalog
from paperrace.web.routes.rendering import TEMPLATES

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[1]
PYODIDE = REPOSITORY / "node_modules" / "pyodide"
WHEELS = HERE / "wheels.txt"
# MarkupSafe has no wheel for the browser. Any other's Python files will do.
PLATFORMS = ["pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64"]
UNUSED = re.compile(
    r"(^|/)(tests?|testing)/|_tests\.|_simd\.|\.dist-info/"
    r"|^numpy/(f2py|fft|random|polynomial|distutils|_pyinstaller|linalg/lapack_lite)"
    r"|^reportlab/(graphics|platypus)/|^pydantic/v1/|^markupsafe/_speedups|^contourpy/util/"
    r"|^(_pyrepl|multiprocessing|unittest|xml/(dom|etree)|xmlrpc|wsgiref|dbm|curses|venv)/"
    r"|^(pdb|pydoc|doctest|pickletools|_pydecimal|_pydatetime|mailbox|imaplib|optparse|smtplib)\.py"
    r"|^encodings/(?!__init__|aliases|utf_|latin_1|ascii|idna|cp437|cp1252|mac_roman|unicode_)"
)
SERVER_ONLY = [
    "cli",
    "envs",
    "tournament",
    "importing",
    "photo",
    "static",
    "service_worker",
    "server",
]


def write_engine(folder):
    """Returns the licences of what it holds."""
    libraries = _libraries()
    (folder / "native").mkdir(parents=True)
    shutil.copy(PYODIDE / "pyodide.asm.wasm", folder)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    (folder / "lock.json").write_text(json.dumps(lock | {"packages": {}}))
    with tempfile.TemporaryDirectory() as scratch:
        _stage_game(Path(scratch))
        with zipfile.ZipFile(folder / "python.zip", "w") as archive:
            for top in libraries / "python", Path(scratch):
                for file in sorted(filter(Path.is_file, top.rglob("*"))):
                    name = file.relative_to(top).as_posix()
                    if file.suffix == ".so":
                        module = name.split(".")[0].replace("/", ".")
                        shutil.copy(file, folder / "native" / f"{module}.so")
                    else:
                        # With no date, so that the same source gives the same version.
                        archive.writestr(zipfile.ZipInfo(name), file.read_bytes())
    return (libraries / "licences.txt").read_text(encoding="utf-8")


def _libraries():
    """The standard library and the wheels, compiled. It takes a while, so it is kept."""
    inputs = [WHEELS, Path(__file__), HERE / "compile.js", PYODIDE / "package.json"]
    key = hashlib.sha256(b"".join(each.read_bytes() for each in inputs)).hexdigest()[:12]
    kept = REPOSITORY / "build" / "site-libraries"
    folder = kept / key
    if (folder / "licences.txt").exists():
        return folder
    shutil.rmtree(kept, ignore_errors=True)
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"]
    command += ["--only-binary", ":all:", "--python-version", "3.14"]
    command += [f"--platform={each}" for each in PLATFORMS]
    subprocess.run([*command, "-r", WHEELS, "-d", folder / "wheels"], check=True)
    licences = []
    for wheel in PYODIDE / "python_stdlib.zip", *sorted((folder / "wheels").iterdir()):
        with zipfile.ZipFile(wheel) as archive:
            names = archive.namelist()
            code = [each for each in names if each.endswith((".py", ".so"))]
            archive.extractall(
                folder / "python", [each for each in code if not UNUSED.search(each)]
            )
            for name in names:
                if re.search(r"dist-info/.*(LICEN[CS]E|COPYING)[^/]*$", name):
                    licences.append(f"==== {name}\n\n{archive.read(name).decode()}")
    # ReportLab imports Pillow, and uses it only for photographs.
    (folder / "python" / "PIL").mkdir()
    (folder / "python" / "PIL" / "__init__.py").write_text("Image = None\n")
    _compile(folder / "python")
    (folder / "licences.txt").write_text("\n\n".join(licences), encoding="utf-8")
    return folder


def _stage_game(folder):
    package = folder / "paperrace"
    left_out = shutil.ignore_patterns(*SERVER_ONLY, "templates", "__pycache__", "*.po")
    shutil.copytree(REPOSITORY / "src" / "paperrace", package, ignore=left_out)
    TEMPLATES.compile_templates(package / "web" / "compiled", zip=None, ignore_errors=False)
    catalog.write_compiled(package / "language")
    _compile(folder)


def _compile(folder):
    subprocess.run([shutil.which("node"), HERE / "compile.js", folder], check=True)
