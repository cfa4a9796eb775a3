"""A count that goes unit by unit, for the sake of a checkpoint or an executor."""

from __future__ import annotations

from collections.abc import Callable

from queenside._native import Plan, Subtotals
from queenside._search.long_counts.checkpoint.database import Database
from queenside._search.long_counts.checkpoint.writer import opened
from queenside._search.long_counts.cluster.dispatcher import Dispatcher
from queenside._search.long_counts.cluster.executors import workers_of
from queenside._search.long_counts.ledger import Ledger
from queenside._search.long_counts.symmetric import count_unique
from queenside._support.waiting import Deadline, finish


def count_in_units(
    n: int,
    *,
    unique: bool,
    threads: int | None,
    simd: str | None,
    deadline: Deadline,
    report: Callable[[int, int], object] | None,
    checkpoint: object,
    executor: object,
) -> int:
    database = None if checkpoint is None else Database(checkpoint)
    workers = None if executor is None else workers_of(executor)

    # With `unique`, the last search has the end of the bar: a hundredth, or all if the units were finished.
    units_work = last_work = 0

    def complete(ledger: Ledger, add: Callable[[int, int], object], save: Callable[[], object]) -> int:
        nonlocal units_work, last_work
        has_units = bool(ledger.left()) or not unique
        if unique:
            last_work = ledger.work // 99 + 1

        def tick() -> None:
            nonlocal units_work
            save()
            units_work = ledger.work * has_units
            if report and units_work:
                report(ledger.work_done, units_work + last_work)

        tick()
        if workers:
            Dispatcher(workers, ledger, add, threads or 1, simd).run(deadline, tick)
        elif ledger.left():
            _count_here(ledger, add, threads, simd, deadline, tick)
        units_work = ledger.work * has_units
        if ledger.left():
            raise RuntimeError(f"internal error in queenside: unit {ledger.left()[0][0]} was never counted")
        return ledger.total

    def report_last(done: int, parts: int) -> None:
        if report and parts:
            report(units_work + last_work * done // parts, units_work + last_work)

    try:
        if database is None:
            ledger = Ledger(Plan(n))
            total = complete(ledger, ledger.add, lambda: None)
        else:
            with opened(database, n, deadline.next_wait) as writer:
                total = complete(writer.ledger, writer.add, writer.save_if_due)
        if not unique:
            return total
        # An executor's `threads` are for each task, not for this machine.
        return count_unique(n, total, None if workers else threads, database, deadline, report_last)
    except (TimeoutError, KeyboardInterrupt) as error:
        if database is not None:
            error.args = (f"{str(error) or 'interrupted'}; run it again to resume from {database.name}",)
        raise


def _count_here(
    ledger: Ledger,
    add: Callable[[int, int], object],
    threads: int | None,
    simd: str | None,
    deadline: Deadline,
    tick: Callable[[], None],
) -> None:
    finished = Subtotals()

    def collect() -> None:
        for unit, subtotal in finished.take():
            add(unit, subtotal)

    def poll(_done: int, _total: int) -> None:
        collect()
        tick()

    try:
        finish(ledger.plan.run(ledger.left(), finished, threads, simd), deadline, poll)
    finally:
        collect()
