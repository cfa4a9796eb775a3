"""Copying what is good in a checkpoint to a new one, so that one bad row does not cost a run."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from queenside import CheckpointError
from queenside._search.long_counts.audit import AuditReport
from queenside._search.long_counts.checkpoint import lock
from queenside._search.long_counts.checkpoint.database import Database, turn
from queenside._search.long_counts.checkpoint.reader import (
    PAGE_ROWS,
    Contents,
    plan_of,
    read_units,
    require_summary,
)
from queenside._search.long_counts.checkpoint.schema import Summary
from queenside._search.long_counts.checkpoint.writer import Writer, create
from queenside._search.long_counts.ledger import Ledger

#: Where SQLite's header says how many pages the file has. With 0 there, it goes by the file's length.
_PAGE_COUNT = slice(28, 32)
_PAGE_SIZE = slice(16, 18)


def require_new(target: Database) -> None:
    if os.path.lexists(target.path):
        raise target.refusal("already exists; salvage needs the name of a new file")


def require_no_hidden_fault(contents: Contents, report: AuditReport) -> None:
    """A new file gets a new sum, which would hide a wrong subtotal that the sample missed."""
    ledger = contents.ledger
    wrong_total = report.published is not None and not ledger.left() and ledger.total != report.published
    if (contents.sum_is_off() or wrong_total) and len(report.recounted) < len(ledger.done):
        raise contents.database.refusal(
            "has a wrong subtotal that no checksum shows; to salvage it, recount every unit (--all)"
        )


def salvage(path: object, target: Database, differing: Iterable[int]) -> int:
    """Copy the rows that match their checksums, except for `differing`. Gives how many those are."""
    with _openable(Database(path), os.path.dirname(target.path)) as source:
        return _copy_rows(source, target, differing)


@contextmanager
def _openable(source: Database, folder: str) -> Iterator[Database]:
    """SQLite refuses a file that is shorter than its header says, so such a one is read from a mended copy.

    `PRAGMA writable_schema` would lift the refusal too, but not in defensive mode, as on macOS.
    """
    header = b""
    if source.has_content():
        with turn, open(source.path, "rb") as file:
            header = file.read(_PAGE_COUNT.stop)
    length = int.from_bytes(header[_PAGE_COUNT], "big") * int.from_bytes(header[_PAGE_SIZE], "big")
    if not header or length <= os.path.getsize(source.path):
        yield source
        return
    with tempfile.TemporaryDirectory(prefix=".queenside-", dir=folder) as scratch:
        with turn:
            copy = Database(shutil.copyfile(source.path, os.path.join(scratch, "copy")))
        with open(copy.path, "r+b") as mended:
            mended.seek(_PAGE_COUNT.start)
            mended.write(bytes(4))
        copy.name = source.name
        yield copy


def _copy_rows(source: Database, target: Database, differing: Iterable[int]) -> int:
    summary = require_summary(source)
    plan, left_out = plan_of(source, summary), set(differing)
    with lock.held(target):
        require_new(target)
        writer = Writer(target, create(target, plan), Ledger(plan), timed=False)
        for unit, subtotal, _ in _readable_rows(source, summary):
            if subtotal is not None and unit not in left_out:
                writer.add(unit, subtotal)
                writer.save_if_due()
        writer.save()
    return len(writer.ledger.done)


def _readable_rows(source: Database, summary: Summary) -> Iterator[tuple[int, int | None, int]]:
    """Narrows down to where SQLite fails, then steps past that place in ever longer strides."""
    start, width, stride = 0, PAGE_ROWS, 1
    while start < summary.units:
        try:
            rows = list(read_units(source, summary, start, start + width - 1))
        except CheckpointError:
            if width > 1:
                width //= 2
            else:
                start, stride = start + stride, stride + 1 + stride // 8
        else:
            yield from rows
            start, stride = start + width, 1
            width = min(2 * width, PAGE_ROWS) if rows else 2 * width
