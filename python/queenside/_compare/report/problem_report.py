"""The report of a comparison on a `Problem`: one time for each contender, and no forecasts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from queenside._compare.judging.series import Series
from queenside._compare.judging.speedups import times_as_fast
from queenside._compare.report.findings import Findings
from queenside._compare.report.sections import machine_section
from queenside._compare.report.timings import time_cell
from queenside._display.document import Block, Item, Section, Table, Verbatim
from queenside._problem.wording import label
from queenside._support.text import counted

_FAILURES = {"wrong": "Wrong", "error": "Failed", "memory": "Out of memory", "timeout": "Out of time"}


def sections(findings: Findings, chart: Block | None) -> list[Section]:
    variables = counted(next(iter(findings.all_series.values())).rows[0].n, "variable")
    every = (
        Section(f"Time to count the solutions of a problem with {variables}", [_times(findings)]),
        Section("", [chart] if chart else []),
        Section("Answers", [*_answers(findings)]),
        Section("Speed", [*_between_solvers(findings)]),
        Section("What the language gains (the same method, on one thread)", [*_between_languages(findings)]),
        Section("What the algorithm gains (the same language, on one thread)", [*_up_the_ladder(findings)]),
        machine_section(findings),
    )
    return [section for section in every if section.blocks]


def summary(findings: Findings) -> list[dict[str, Any]]:
    return [
        {
            "name": series.name,
            "correct": series.is_correct,
            "passes": None,
            "seconds": series.rows[0].seconds if series.having("ok") else None,
            "hints": [] if series.having("ok") else [_verdict(series)],
        }
        for series in findings.summarised()
    ]


def _times(findings: Findings) -> Table:
    body = []
    for series in findings.all_series.values():
        row = series.rows[0]
        spread = "" if row.spread is None or row.verdict != "ok" else f"{row.spread:.0%}"
        body.append([series.name, time_cell(series, row), spread, str(row.threads or "")])
    return Table(["contender", "time", "spread", "threads"], body, numeric=True)


def _verdict(series: Series) -> str:
    row = series.rows[0]
    if row.verdict == "ok":
        return f"Right. It {row.detail}." if row.detail else "Right."
    cause = row.detail.partition("\n")[0]
    return f"{_FAILURES[row.verdict]}: {cause}{'' if cause.endswith(('.', '?')) else '.'}"


def _answers(findings: Findings) -> Iterator[Block]:
    number = findings.solutions or 0
    found = counted(number, "solution") if number.bit_length() <= 128 else f"{label(number)} solutions"
    everyone = findings.all_series.values()
    agree = any(each.having("ok") for each in everyone) and not any(each.having("wrong") for each in everyone)
    yield f"queenside.count finds {found}{', and every answer agrees' if agree else ''}."
    for series in everyone:
        if not series.contender.is_ours or series.having("wrong", "error", "memory"):
            traceback = series.rows[0].detail.partition("\n")[2]
            yield Item(series.name, [_verdict(series), *([Verbatim(traceback)] if traceback else [])])


def _between_solvers(findings: Findings) -> Iterator[Block]:
    for gain in findings.speedups:
        if gain.kind == "solver":
            first, second = (findings.all_series[name].rows[0] for name in (gain.name, gain.against))
            notes = []
            if first.threads != second.threads:
                notes.append(f"{counted(first.threads or 1, 'thread')} against {second.threads}")
            if first.listed != second.listed:
                notes.append("one lists the solutions, and one counts them")
            remark = f" ({'; '.join(notes)})" if notes else ""
            yield f"{gain.name} is {times_as_fast(gain.ratio)} as {gain.against}{remark}."


def _between_languages(findings: Findings) -> Iterator[Block]:
    body = [
        [str(findings.all_series[gain.name].contender.method), times_as_fast(gain.ratio)]
        for gain in findings.speedups
        if gain.kind == "language"
    ]
    if body:
        yield Table(["method", "Rust is"], body)


def _up_the_ladder(findings: Findings) -> Iterator[Block]:
    steps: dict[str, dict[str | None, str]] = {}
    for gain in findings.speedups:
        if gain.kind == "algorithm":
            later, earlier = (findings.all_series[name].contender for name in (gain.name, gain.against))
            steps.setdefault(f"{earlier.method} to {later.method}", {})[later.language] = times_as_fast(
                gain.ratio
            )
    runtimes = [runtime for runtime in ("Python", "Rust") if any(runtime in step for step in steps.values())]
    if steps:
        body = [[name, *(step.get(runtime, "") for runtime in runtimes)] for name, step in steps.items()]
        yield Table(["from, to", *(f"in {runtime}" for runtime in runtimes)], body)
