"""Reading and writing users' files: one place for sizes and what can go wrong."""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, PaperraceError, TooLarge

StrPath = str | os.PathLike[str]

_REASONS = {
    errno.ENOENT: Message("there is no such file or folder"),
    errno.EACCES: Message("permission is denied"),
    errno.EPERM: Message("permission is denied"),
    errno.EROFS: Message("the disk is read-only"),
    errno.EISDIR: Message("it is a folder"),
    errno.ENOTDIR: Message("a file stands where a folder is needed"),
    errno.EEXIST: Message("a file stands where a folder is needed"),
    errno.ENOSPC: Message("the disk is full"),
}

_NOT_JSON = {
    *(".pdf", ".png", ".svg", ".jpg", ".jpeg", ".heic", ".avif", ".webp", ".gif", ".bmp"),
    *(".geojson", ".osm", ".gpx", ".tcx", ".fit", ".gz", ".kml", ".kmz", ".xml", ".csv", ".tsv"),
    *(".doc", ".docx", ".odt", ".xls", ".xlsx", ".html", ".zip", ".tif", ".tiff"),
}
"""Pictures, documents and what the game imports. JSON under such a name would open in nothing."""


def reason(error: OSError) -> Message | str:
    return _REASONS.get(error.errno or 0) or error.strerror or str(error)


def check_size(length: int, limit: int = limits.FILE_BYTES) -> None:
    if length > limit:
        raise TooLarge(
            "file-too-large", "The file is larger than the limit of {size} MB.", size=limit // 2**20
        )


def read_bytes(path: StrPath, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(
            "cannot-read", "Cannot read {path}: {reason}.", path=path, reason=reason(error)
        ) from None
    check_size(len(data), limit)
    return data


@contextmanager
def naming(path: StrPath) -> Iterator[None]:
    """Say which file an error is about."""
    try:
        yield
    except PaperraceError as error:
        error.message = Message("{file}: {problem}", file=path, problem=error.message)
        raise


def cannot_write(path: StrPath, error: OSError) -> BadInput:
    return BadInput(
        "cannot-write", "Cannot write {path}: {reason}.", path=path, reason=reason(error)
    )


def _draft_in(folder: Path) -> Path:
    return folder / f".paperrace-{secrets.token_hex(4)}"


def check_writable(path: StrPath, *, folder: bool = False) -> None:
    """Fail before the slow work, not after it. A folder's missing parents can be made."""
    target = Path(path)
    try:
        if not folder and target.is_dir():
            raise OSError(errno.EISDIR, "")
        if not folder:
            _check_not_read_only(target)
        if folder or not target.exists():
            places = (target, *target.parents) if folder else (target.parent,)
            nearest = next((each for each in places if each.exists()), places[0])
            # Not `tempfile`, which on Windows tries name after name in a locked folder.
            probe = _draft_in(nearest)
            probe.touch()
            probe.unlink()
    except OSError as error:
        raise cannot_write(path, error) from None


def _check_not_read_only(target: Path) -> None:
    """Renaming a draft over a file would get round its protection."""
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "")


def check_json_name(path: StrPath) -> None:
    if Path(path).suffix.lower() in _NOT_JSON:
        raise BadInput(
            "bad-output",
            "Cannot write {path}: a track or a race is JSON, so give it a name such as track.json. "
            "For a sheet or a picture, print that file.",
            path=path,
        )


def check_not_input(output: StrPath, inputs: Iterable[StrPath]) -> None:
    """Under any spelling, and through any link."""
    is_file = os.path.isfile  # Unlike `Path`'s, it takes any text: an input may be a long link.
    if is_file(output) and any(is_file(each) and Path(output).samefile(each) for each in inputs):
        raise BadInput(
            "same-file", "Cannot write {path}: that would destroy the file being read.", path=output
        )


def make_folder(path: StrPath) -> None:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Not every file system can do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise


def _sync_folder(folder: Path) -> None:
    """Make a new name last. Windows cannot open a folder, and the file is whole either way."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _copy_access(old: Path, new: Path) -> None:
    """As far as the disk has owners and modes, and this user may set them."""
    if not old.exists():
        return
    facts = old.stat()
    if sys.platform != "win32":
        for owner, group in (-1, facts.st_gid), (facts.st_uid, -1):
            with suppress(OSError):
                os.chown(new, owner, group)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(facts.st_mode))


@contextmanager
def writing(path: StrPath, mode: int = 0o666) -> Iterator[BinaryIO]:
    """All or nothing: a failure or a power cut leaves an older file as it was.

    `mode` is for a new file.
    """
    target = Path(os.path.realpath(path))
    draft = _draft_in(target.parent)
    try:
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as file:  # A pipe or a device must not be replaced.
                yield file
        else:
            _check_not_read_only(target)
            draft.touch(mode)
            with draft.open("wb") as file:
                _copy_access(target, draft)
                yield file
                file.flush()
                _sync(file.fileno())
            draft.replace(target)
            _sync_folder(target.parent)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: StrPath, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)
