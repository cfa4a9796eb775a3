"""The sections of a report that are about time: each size, and the speed-ups."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from statistics import median

from queenside._compare.report.results import Results
from queenside._compare.rows import Row, Series
from queenside._compare.speedups import ratio_of, times_as_fast
from queenside._compare.twins import RUNTIMES
from queenside._display.document import Alarm, Block, Section, Table
from queenside._native import MEGABYTE
from queenside._support.text import counted, duration, figure, limit_in_seconds, megabytes

_MOST_METHODS_IN_ONE_TABLE = 2


def each_case(results: Results) -> Section:
    return _each_size(results) if results.has_sizes else _one_case(results)


def _one_case(results: Results) -> Section:
    everyone = [*results.all_series.values()]
    body = [[each.name, time_cell(each, each.rows[0]), _spread(each), _threads(each)] for each in everyone]
    title = f"Time to count the solutions of a problem with {counted(everyone[0].rows[0].n, 'variable')}"
    return Section(title, [Table(["contender", "time", "spread", "threads"], body, numeric=True)])


def _each_size(results: Results) -> Section:
    rest = [*results.all_series.values()]
    ladders: list[Block] = []
    for runtime in RUNTIMES.values():
        twins = [
            each
            for each in rest
            if each.contender.method not in (None, "auto") and each.contender.language == runtime
        ]
        if len(twins) > _MOST_METHODS_IN_ONE_TABLE:
            names = [twin.name.replace(f" ({runtime})", "") for twin in twins]
            spreads = [row.spread for twin in twins for row in twin.rows if row.spread is not None]
            spread = f" (typical spread {median(spreads):.0%})" if spreads else ""
            ladders.append(f"In {runtime}, on one thread{spread}:")
            ladders.append(Table(["n", *names], _time_rows(twins), numeric=True))
            rest = [series for series in rest if series not in twins]

    facts: dict[str, Callable[[Series], str]] = {"spread": _spread, "threads": _threads}
    if results.theirs:
        facts["memory"] = _memory
        facts["start-up"] = lambda series: _first_duration([row.startup for row in series.rows])
        facts["warm-up"] = lambda series: _first_duration([row.warmup for row in series.rows])
    footer = [row for label, fact in facts.items() if any((row := [label, *map(fact, rest)])[1:])]
    blocks = [*ladders]
    if rest:
        blocks.append(Table(["n", *(each.name for each in rest)], _time_rows(rest), footer, numeric=True))
    if any(series.contender.is_program for series in rest):
        blocks.append("A program's times include its start-up, as on a judge.")
    return Section("Time for each size", blocks)


def _time_rows(all_series: Sequence[Series]) -> list[list[str]]:
    return [
        [str(rows[0].n), *map(time_cell, all_series, rows)]
        for rows in zip(*(series.rows for series in all_series), strict=True)
        if any(row.verdict != "skipped" for row in rows)
    ]


def time_cell(series: Series, row: Row) -> str:
    if row.verdict == "ok" and row.seconds is not None:
        return "looked up" if row.looked_up else duration(row.seconds)
    if row.verdict == "timeout":
        return Alarm(f"> {limit_in_seconds(series.contender.used.seconds)}")
    return "" if row.verdict == "skipped" else Alarm(row.verdict)


def _spread(series: Series) -> str:
    """At the largest size that was run more than once."""
    spreads = [row.spread for row in series.having("ok") if row.spread is not None]
    return f"{spreads[-1]:.0%}" if spreads else ""


def _threads(series: Series) -> str:
    used = sorted({row.threads for row in series.having("ok", "wrong") if row.threads})
    return f"{used[0]} to {used[-1]}" if len(used) > 1 else "".join(map(str, used))


def _memory(series: Series) -> str:
    peak = max((row.memory for row in series.rows if row.memory is not None), default=None)
    if peak is None:
        return ""
    is_whole = (
        series.contender.is_program or series.contender.is_source or series.contender.language == "PyPy"
    )
    return f"{'' if is_whole else '+'}{megabytes(round(peak / MEGABYTE) * MEGABYTE)}"


def _first_duration(values: Sequence[float | None]) -> str:
    return next((duration(value) for value in values if value is not None), "")


def between_solvers(results: Results) -> Iterator[Block]:
    for gain in results.speedups:
        if gain.kind != "solver":
            continue
        first, second = results.all_series[gain.name], results.all_series[gain.against]
        rows = first.at(gain.n), second.at(gain.n)
        notes = [f"n = {gain.n}"] * results.has_sizes
        if rows[0].threads != rows[1].threads:
            notes.append(f"{counted(rows[0].threads or 1, 'thread')} against {rows[1].threads}")
        if first.contender.is_program or second.contender.is_program:
            notes.append("without start-up")
        if rows[0].listed != rows[1].listed:
            notes.append("listing is more work than counting")
        remark = f" ({'; '.join(notes)})" if notes else ""
        yield f"{gain.name} is {times_as_fast(gain.ratio)} as {gain.against}{remark}."
    for series in results.theirs:
        last = series.last_answer
        is_timed = last and last.verdict == "ok" and not last.looked_up and series.is_correct
        if last and is_timed and series.search_seconds(last) is None:
            yield f"At n = {last.n}, {series.name} spends most of its time starting, so it is not compared."


def between_languages(results: Results) -> Iterator[Block]:
    gains = [gain for gain in results.speedups if gain.kind == "language"]
    pairs = [(results.all_series[gain.against], results.all_series[gain.name]) for gain in gains]
    runtimes = {(first.contender.language, second.contender.language) for first, second in pairs}
    body, n = [], ["n"] * results.has_sizes
    for gain, (first, second) in zip(gains, pairs, strict=True):
        change = [] if len(runtimes) == 1 else [f"{first.contender.language} to {second.contender.language}"]
        times = (time_cell(twin, twin.at(gain.n)) for twin in (first, second))
        body.append(
            [str(first.contender.method), *change, *[str(gain.n)] * len(n), *times, times_as_fast(gain.ratio)]
        )
    if len(runtimes) == 1:
        ((before, after),) = runtimes
        yield Table(["method", *n, str(before), str(after), f"{after} is"], body)
    elif body:
        yield Table(["method", "from, to", *n, "before", "after", "it becomes"], body)


def between_algorithms(results: Results) -> Iterator[Block]:
    steps: dict[str, dict[str | None, str]] = {}
    for gain in results.speedups:
        if gain.kind == "algorithm":
            later, earlier = (results.all_series[name].contender for name in (gain.name, gain.against))
            step = steps.setdefault(f"{earlier.method} to {later.method}", {})
            step[later.language] = times_as_fast(gain.ratio) + f" (n={gain.n})" * results.has_sizes
    runtimes = [runtime for runtime in RUNTIMES.values() if any(runtime in step for step in steps.values())]
    if steps:
        body = [[name, *(step.get(runtime, "") for runtime in runtimes)] for name, step in steps.items()]
        yield Table(["from, to", *(f"in {runtime}" for runtime in runtimes)], body, numeric=len(runtimes) > 2)


def every_ratio(results: Results) -> dict[str, dict[str, float | None]]:
    everyone = results.all_series.values()
    return {
        series.name: {
            other.name: found[1] if (found := ratio_of(series, other)) else None for other in everyone
        }
        for series in everyone
    }


def every_pair(results: Results) -> Section:
    ratios = every_ratio(results)
    body = [
        [name, *(figure(ratio) if ratio else "" for ratio in row.values())] for name, row in ratios.items()
    ]
    note = "Each pair is compared at the largest size that both got right."
    note += " A cell is empty if there is none, or if a program spent most of that time starting."
    return Section(
        "How many times as fast each row is as each column", [Table(["", *ratios], body, numeric=True), note]
    )
