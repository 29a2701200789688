/** Compile a folder of Python to bytecode with Pyodide's own Python, and delete the source. */

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.FS.mkdir("/source");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: process.argv[2] }, "/source");
pyodide.runPython(`
import py_compile, warnings
from pathlib import Path

warnings.simplefilter("ignore")
for file in Path("/source").rglob("*.py"):
    name = str(file.relative_to("/source"))
    py_compile.compile(
        str(file),
        cfile=f"{file}c",
        dfile=name,
        doraise=True,
        # Docstrings are left out, but Pyodide reads its own.
        optimize=0 if "pyodide" in name else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    # These read their own source, to find what they can import later.
    if not (name.startswith("anyio/") and file.name == "__init__.py"):
        file.unlink()
`);
