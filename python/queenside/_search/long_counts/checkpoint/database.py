"""Getting at a checkpoint's file through SQLite, and putting what goes wrong into words."""

from __future__ import annotations

import errno
import os
import sqlite3
import stat
import threading
import time
from collections.abc import Callable
from contextlib import closing
from enum import IntEnum
from typing import TypeVar
from urllib.parse import quote

from queenside import CheckpointError
from queenside._search.long_counts.checkpoint.schema import APPLICATION_ID, FORMAT
from queenside._support import arguments

T = TypeVar("T")

#: How long SQLite itself waits for a lock. It cannot be interrupted meanwhile.
BUSY_SECONDS = 0.25
PATIENCE_SECONDS = 20.0

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100

# On Unix, closing any descriptor of a file drops all the locks that the process has on it. So
# while one thread is in a transaction, no other may look at a header; nor may the process fork.
turn = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=turn.acquire, after_in_parent=turn.release, after_in_child=turn.release)


class Cause(IntEnum):
    BUSY = 5
    LOCKED = 6
    READONLY = 8
    IOERR = 10
    FULL = 13
    CANTOPEN = 14


# Python 3.10 hides the result code, and passes on only SQLite's fixed words for it.
_WORDS_OF_CAUSES = {
    "is locked": Cause.BUSY,
    "readonly": Cause.READONLY,
    "I/O error": Cause.IOERR,
    "is full": Cause.FULL,
    "unable to open": Cause.CANTOPEN,
}


def open_sqlite(path: str, mode: str = "rw") -> sqlite3.Connection:
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
    connection.text_factory = bytes  # damaged text need not be UTF-8
    return connection


def cause_of(error: sqlite3.Error) -> Cause | None:
    """SQLite's result code, if it is one that is not about damage."""
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:
        code = next((cause for words, cause in _WORDS_OF_CAUSES.items() if words in str(error)), 0)
    return next((cause for cause in Cause if cause == code & 0xFF), None)


def is_busy(error: sqlite3.Error) -> bool:
    return cause_of(error) in (Cause.BUSY, Cause.LOCKED)


class BusyError(Exception):
    """Some other program has the file for the moment."""


class Database:
    """A connection lasts for one transaction, so that nothing is held open between saves."""

    def __init__(self, path: object) -> None:
        self.name = arguments.path("checkpoint", path)
        if not os.path.basename(self.name):
            raise arguments.bad_value(
                f"checkpoint must be the name of a file, not {arguments.shown(self.name)}"
            )
        self.path = os.path.realpath(self.name)

    def refusal(self, reason: str) -> CheckpointError:
        return CheckpointError(f"{self.name} {reason}")

    def damage(self, detail: str) -> CheckpointError:
        return self.refusal(f"is damaged: {detail}")

    def require(self) -> None:
        if not os.path.exists(self.path):
            raise self.refusal("does not exist")

    def has_content(self) -> bool:
        """Whether there is a file and it is not empty. Anything but a checkpoint is refused.

        SQLite is not asked, since it may recover or add to a database that it merely opens.
        """
        try:
            if not stat.S_ISREG(os.stat(self.path).st_mode):
                raise self.refusal("is not a queenside checkpoint: it is not a regular file")
            with turn, open(self.path, "rb") as file:
                header = file.read(_HEADER_BYTES)
        except FileNotFoundError:
            return False
        except OSError as error:
            raise self.refusal(f"cannot be read: {error.strerror}") from None
        if header:
            self._check_header(header)
        return bool(header)

    def _check_header(self, header: bytes) -> None:
        if not header.startswith(_MAGIC):
            raise self.refusal("is not a queenside checkpoint")
        if len(header) < _HEADER_BYTES:
            raise self.damage("the end of the file is missing")
        version, application = (int.from_bytes(header[at : at + 4], "big") for at in (60, 68))
        if application != APPLICATION_ID:
            raise self.refusal("is not a queenside checkpoint, but some other SQLite database")
        if version > FORMAT:
            raise self.too_new(f"format {version}")
        if version < 1 or header[18:20] not in (b"\1\1", b"\2\2"):
            raise self.damage("its header is not valid")

    def too_new(self, what: str) -> CheckpointError:
        return self.refusal(f"is from a newer release of queenside: this release does not know its {what}")

    def read(self, action: Callable[[sqlite3.Connection], T]) -> T:
        return self._patiently(lambda: self._transact(action, writing=False))

    def write(self, action: Callable[[sqlite3.Connection], T], *, create: bool = False) -> T:
        return self._patiently(lambda: self._transact(action, writing=True, mode="rwc" if create else "rw"))

    def try_write(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """As `write`, but with a `BusyError` in place of a long wait."""
        return self._transact(action, writing=True)

    def kept_locked(self) -> CheckpointError:
        return self.refusal("is in use: another program keeps it locked")

    def _patiently(self, attempt: Callable[[], T]) -> T:
        end = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < end:
            try:
                return attempt()
            except BusyError:
                time.sleep(0.01)
        raise self.kept_locked()

    def _transact(self, action: Callable[[sqlite3.Connection], T], writing: bool, mode: str = "rw") -> T:
        # Even a reader opens the file for writing if it may, to undo a save that a kill cut short.
        try:
            with turn, closing(open_sqlite(self.path, mode)) as connection:
                connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync alone does not reach the disk
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                result = action(connection)
                connection.execute("COMMIT")
                return result
        except UnicodeDecodeError:  # SQLite's complaint quotes the damage
            raise self.damage("its tables cannot be read") from None
        except sqlite3.Error as error:
            raise self.explain(error, writing) from None

    def explain(self, error: sqlite3.Error, writing: bool) -> Exception:
        cause = cause_of(error)
        if is_busy(error):
            return BusyError()
        if cause is Cause.FULL:
            return self.not_saved(errno.ENOSPC, "the disk is full")
        if cause is Cause.IOERR and writing:
            return self.not_saved(errno.EIO, "the disk is full or faulty, or a size limit was reached")
        if cause is Cause.IOERR:
            return OSError(errno.EIO, "cannot read the checkpoint: disk I/O error", self.name)
        if cause is Cause.CANTOPEN and not os.path.exists(self.path):
            return self.refusal("was moved or deleted while in use")
        if cause is Cause.CANTOPEN:
            return self.not_saved(errno.EIO, "the disk is full, or no file can be made in its folder")
        if cause is Cause.READONLY:
            return self.refusal("is read-only, or is in a read-only folder")
        return self.damage(str(error))

    def not_saved(self, number: int, cause: str) -> OSError:
        return OSError(
            number, f"cannot save the checkpoint: {cause}; the work saved earlier is safe", self.name
        )
