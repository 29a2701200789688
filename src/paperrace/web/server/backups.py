"""A copy of the database as it stood at one moment, taken beside a running server."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from paperrace.core.errors import BadInput
from paperrace.formats import disk
from paperrace.web.server.database import FILE_NAME, OWN_FILES, connect_beside, fault_in


def save(folder: Path, output: Path) -> None:
    disk.check_not_input(output, [folder / name for name in OWN_FILES])
    with disk.writing(output, mode=0o600) as file:
        send(folder, file)


def send(folder: Path, stream: BinaryIO) -> None:
    """Nothing is sent unless the copy is sound."""
    path = folder / FILE_NAME
    try:
        path.open("rb").close()  # SQLite would not say why it cannot.
        # Not among the temporary files, which may be in memory.
        with TemporaryDirectory(prefix=".backup-", dir=folder) as drafts:
            copy = Path(drafts) / FILE_NAME
            with closing(connect_beside(path)) as db:
                # It only reads, so moves go on. What was deleted leaves no trace in the copy.
                db.execute("VACUUM INTO ?", (str(copy.resolve()),))
            if fault := fault_in(copy):
                raise sqlite3.DatabaseError(fault)
            with copy.open("rb") as whole:
                shutil.copyfileobj(whole, stream)
                stream.flush()
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            "cannot-back-up",
            "Cannot back up {path}: {reason}.",
            path=path,
            reason=disk.reason(error) if isinstance(error, OSError) else error,
        ) from None
