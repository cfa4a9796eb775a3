"""Copying what is good in a checkpoint to a new one, so that one bad row does not cost a run."""

from __future__ import annotations

import os

from queenside.runs import lock
from queenside.runs.auditing import AuditReport
from queenside.runs.database import Database
from queenside.runs.ledger import Ledger
from queenside.runs.reading import Contents, read_units
from queenside.runs.writing import Writer, create


def require_new(target: Database) -> None:
    if os.path.lexists(target.path):
        raise target.refusal("exists already; salvage needs the name of a new file")


def salvage(contents: Contents, report: AuditReport, target: Database) -> int:
    """Copy the units against which the audit found nothing. Gives how many those are."""
    ledger = contents.ledger
    wrong_total = report.published is not None and not ledger.left() and ledger.total != report.published
    # A new file would have a new sum, and so hide a wrong subtotal that the sample missed.
    if (contents.sum_is_off() or wrong_total) and len(report.recounted) < len(ledger.done):
        raise contents.database.refusal(
            "has a wrong subtotal behind a good checksum; to salvage it, recount every unit (--all)"
        )
    differing = set(report.differing)
    with lock.held(target):
        require_new(target)
        writer = Writer(target, create(target, ledger.plan), Ledger(ledger.plan), timed=False)
        for unit, subtotal, _ in read_units(contents.database, contents.summary):
            if subtotal is not None and unit in ledger.done and unit not in differing:
                writer.add(unit, subtotal)
                writer.save_if_due()
        writer.save()
    return len(writer.ledger.done)
