"""`audit`: a second look at a checkpoint."""

from __future__ import annotations

import os
import random
from collections.abc import Callable
from dataclasses import dataclass

from queenside._native import Subtotals
from queenside._pickles import pickled_by_public_name
from queenside._search.long_counts.checkpoint.database import Database
from queenside._search.long_counts.checkpoint.reader import Contents, name_units, read_units, require_summary
from queenside._search.long_counts.ledger import UnitSet
from queenside._search.published import SOLUTIONS
from queenside._support import arguments
from queenside._support.progress import reporter
from queenside._support.waiting import Deadline, finish

DEFAULT_SAMPLE = 16
_MOST_DIFFERENCES_TOLD = 20


@pickled_by_public_name
@dataclass(frozen=True, repr=False)
class AuditReport:
    """What `audit` found. `bool(report)` equals `report.ok`. It prints as a few lines of text.

    n: the size of the board.
    units, finished_units: how many units (parts of the work) there are, and how many are saved.
    recounted: the units that were counted again.
    differing: the recounted units whose result differs from the saved one.
    damaged: units whose rows do not match their checksums (the first 10,000).
    missing: units that have no row although the run is finished (the first 10,000).
    count: the number of solutions if the run is finished and nothing is wrong, or else None.
    published: the published count, if the run is finished and our table has it, or else None.
    seed: the seed that picks the same sample again.
    problems: a sentence for each thing that is wrong.

    >>> import os, tempfile
    >>> import queenside as qs
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     total = qs.count(12, checkpoint=os.path.join(folder, "q12.db"))
    ...     report = qs.audit(os.path.join(folder, "q12.db"), sample=2)
    >>> report.count, report.published, len(report.recounted), report.problems
    (14200, 14200, 2, ())
    """

    n: int
    units: int
    finished_units: int
    recounted: tuple[int, ...]
    differing: tuple[int, ...]
    damaged: tuple[int, ...]
    missing: tuple[int, ...]
    count: int | None
    published: int | None
    seed: int
    problems: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Whether nothing is wrong. This can also be true for a run that is not finished.

        >>> import os, tempfile
        >>> import queenside as qs
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     total = qs.count(8, checkpoint=os.path.join(folder, "q8.db"))
        ...     qs.audit(os.path.join(folder, "q8.db")).ok
        True
        """
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        lines = [f"n = {self.n}: {self.finished_units:,} of {self.units:,} units are finished"]
        if len(self.recounted) == self.finished_units:
            lines.append("recounted: all of them")
        elif self.recounted:
            lines.append(f"recounted: {name_units(self.recounted)} (seed {self.seed})")
        else:
            lines.append("recounted: none")
        if self.count is not None:
            note = "equal to the published count"
            if self.published is None:
                note = f"not checked: queenside's table of published counts ends at n = {len(SOLUTIONS) - 1}"
            lines.append(f"count: {self.count} ({note})")
        lines += [f"problem: {problem}" for problem in self.problems]
        return "\n".join([*lines, "audit passed" if self.ok else "audit FAILED"])


def audit(
    checkpoint: str | os.PathLike[str],
    *,
    sample: int | None = DEFAULT_SAMPLE,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool | Callable[[int, int], object] | None = None,
    timeout: float | None = None,
) -> AuditReport:
    """Check every row of a checkpoint, and count some of its units again with a simpler method.

    A finished run is also compared with the published count. You can audit a count while it runs.
    The report lists the bad rows. A file that cannot be read at all raises `CheckpointError`.

    sample: how many finished units to recount, picked at random; None for all of them.
    seed: decides the random choice. The same seed gives the same sample.
    threads, progress, timeout: the same as in `count`.

    >>> import os, tempfile
    >>> import queenside as qs
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = os.path.join(folder, "q12.db")
    ...     total = qs.count(12, checkpoint=path)
    ...     report = qs.audit(path, sample=None)
    >>> report.ok, report.count, len(report.recounted) == report.units
    (True, 14200, True)
    """
    return examine(checkpoint, sample, seed, threads, progress, timeout)[0]


def examine(
    checkpoint: object, sample: object, seed: object, threads: object, progress: object, timeout: object
) -> tuple[AuditReport, Contents]:
    database = Database(checkpoint)
    size = None if sample is None else arguments.integer("sample", sample, 0, 2**63 - 1, "an integer or None")
    chosen_seed = arguments.seed(seed)
    if chosen_seed is None:
        chosen_seed = random.SystemRandom().getrandbits(32)
    thread_count = arguments.threads(threads)
    deadline = Deadline(timeout)

    with reporter(progress, "Auditing") as report:
        summary = require_summary(database)
        contents = Contents(database, summary, deadline.next_wait)
        spans = _pick(contents.ledger.done, size, chosen_seed).spans()
        stored = {
            unit: subtotal
            for start, stop in spans
            for unit, subtotal, _ in read_units(database, summary, start, stop - 1)
        }
        finished = Subtotals()
        finish(contents.ledger.plan.recount(spans, finished, thread_count), deadline, report)
    return _judge(contents, stored, dict(sorted(finished.take())), chosen_seed), contents


def _pick(units: UnitSet, size: int | None, seed: int) -> UnitSet:
    if size is None or size >= len(units):
        return units
    return UnitSet(units.at(sorted(random.Random(seed).sample(range(len(units)), size))))


def _judge(
    contents: Contents, stored: dict[int, int | None], recounted: dict[int, int], seed: int
) -> AuditReport:
    summary, ledger = contents.summary, contents.ledger
    differing = [unit for unit, subtotal in recounted.items() if stored.get(unit) != subtotal]
    problems = [
        f"unit {unit} differs: the file has {stored.get(unit)}, and the recount gives {recounted[unit]}"
        for unit in differing[:_MOST_DIFFERENCES_TOLD]
    ]
    if others := differing[_MOST_DIFFERENCES_TOLD:]:
        problems.append(f"the recount also differs for {name_units(others)}")
    problems += contents.faults()

    published = SOLUTIONS[summary.n] if summary.finished and summary.n < len(SOLUTIONS) else None
    if published is not None and not ledger.left() and ledger.total != published:
        problems.append(f"the subtotals add up to {ledger.total}, but the published count is {published}")
    return AuditReport(
        n=summary.n,
        units=summary.units,
        finished_units=summary.finished_units,
        recounted=tuple(recounted),
        differing=tuple(differing),
        damaged=tuple(contents.damaged),
        missing=tuple(contents.missing()),
        count=ledger.total if summary.finished and not problems else None,
        published=published,
        seed=seed,
        problems=tuple(problems),
    )
