"""The last search of a count with `unique=True`, and the file beside a checkpoint that keeps its work.

The checkpoint itself has no place for it, and a new table would shut the first release out of the file.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from queenside._native import Subtotals, count_classes
from queenside._search.long_counts.checkpoint.database import Database
from queenside._search.long_counts.checkpoint.schema import checksum_of
from queenside._support import files
from queenside._support.waiting import Deadline, finish

#: A search that is over sooner leaves no file.
SAVE_SECONDS = 1.0
_LINE = re.compile(r"^(\d{1,3}) (\d{1,30}) (\w+)$", re.MULTILINE | re.ASCII)


def count_unique(
    n: int,
    total: int,
    threads: int | None,
    database: Database | None,
    deadline: Deadline,
    report: Callable[[int, int], object],
) -> int:
    path = None if database is None else Path(f"{database.path}-unique")
    parts = _load(path, n) if path else {}
    finished, start = Subtotals(), time.monotonic()

    def save() -> None:
        if path and time.monotonic() - start >= SAVE_SECONDS and (news := finished.take()):
            parts.update(news)
            lines = (f"{part} {value} {_code(n, part, value)}\n" for part, value in parts.items())
            with suppress(OSError):  # the folder may be read-only, or the name may be taken
                files.save(path, "".join(lines).encode(), "list of subtotals")

    def poll(done: int, size: int) -> None:
        save()
        report(done, size)

    try:
        return finish(count_classes(n, total, threads, [*parts.items()], finished), deadline, poll)
    finally:
        save()


def _code(n: int, part: object, value: object) -> str:
    return checksum_of(f"part {n} {part} {value}")


def _load(path: Path, n: int) -> dict[int, int]:
    """A part whose line is damaged, or is for another n, is simply searched again."""
    try:
        lines = _LINE.findall(path.read_text("ascii", "replace")) if path.is_file() else []
    except OSError:
        return {}
    return {int(part): int(value) for part, value, code in lines if code == _code(n, part, value)}
