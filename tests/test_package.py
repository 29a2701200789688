import subprocess
import sys
import zipfile

from locations import ROOT


def test_the_wheel_holds_everything_and_prints_from_any_folder(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        tmp_path,
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        packed = set(wheel.namelist())
    source = ROOT / "src"
    files = [path for path in source.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert {path.relative_to(source).as_posix() for path in files} <= packed
    # With -m the current folder comes first, so this runs the unpacked wheel.
    printing = [
        sys.executable,
        "-m",
        "paperrace",
        "print",
        "902-00Q",
        "--lang",
        "ru",
        "-o",
        "a.pdf",
    ]
    subprocess.run(printing, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_asking_for_the_version_loads_neither_numpy_nor_shapely():
    command = [sys.executable, "-X", "importtime", "-m", "paperrace", "--version"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert [name in imports for name in ("typer", "numpy", "shapely")] == [True, False, False]
