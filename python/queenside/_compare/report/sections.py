"""A report, section by section: what went wrong, the times, and who would pass."""

from __future__ import annotations

from collections.abc import Iterator

from queenside._compare.judging.forecasts import LARGEST, Forecast, forecast
from queenside._compare.judging.series import Series
from queenside._compare.report import timings
from queenside._compare.report.findings import Findings, answers, judgement
from queenside._display.document import Alarm, Block, Item, Section, Table
from queenside._solver.languages import Limits
from queenside._support.text import counted, duration, limit_in_seconds, megabytes

_PASSES = {True: "yes", False: "no", None: "cannot tell"}
_MOST_NAMED = 5
_HINTS_ON_A_LINE = 2


def for_terminal(findings: Findings) -> list[Section]:
    """The eye rests on the end of a terminal's output, so the conclusions come last."""
    if findings.has_folder:
        return one_line_each(findings)
    return [
        timings.each_size(findings),
        *_conclusions(findings),
        machine_section(findings),
        *_judgements(findings),
    ]


def for_notebook(findings: Findings, chart: Block | None) -> list[Section]:
    first, *others = _conclusions(findings)
    pictures = [Section("", [chart])] if chart else []
    return [
        *_judgements(findings),
        first,
        *pictures,
        *others,
        timings.each_size(findings),
        machine_section(findings),
    ]


def one_line_each(findings: Findings) -> list[Section]:
    body = []
    for series in findings.summarised():
        outlook = forecast(series)
        verdict = {True: "right", False: Alarm("wrong"), None: "none"}[series.is_correct]
        if series.is_correct is False and not series.having("wrong"):
            verdict = Alarm("error")
        time = "" if outlook.seconds is None else duration(outlook.seconds, 2)
        time = f"about {time}" if outlook.estimated else time
        limits, hints = _limits(series.contender.judge), " ".join(findings.hints(series)[:_HINTS_ON_A_LINE])
        body.append([series.name, verdict, time, limits, _PASSES[outlook.passes], hints])
    blocks: list[Block] = [Table(["solver", "answers", f"N = {LARGEST}", "limits", "passes?", "hints"], body)]
    if others := findings.not_run:
        more = f" and {len(others) - _MOST_NAMED:,} more" if len(others) > _MOST_NAMED else ""
        blocks.append(f"Not source files, so not run: {', '.join(others[:_MOST_NAMED])}{more}.")
    return [Section("", blocks), machine_section(findings)]


def _conclusions(findings: Findings) -> list[Section]:
    limits = {series.contender.judge for series in findings.on_trial}
    shared = f", {_limits(limits.pop())}" if len(limits) == 1 else ""
    passing = f"Will it pass Baekjoon 9663 on this machine? (N up to {LARGEST}{shared})"
    sections = (
        Section("Answers", [*_answers(findings)]),
        Section("Speed", [*timings.between_solvers(findings)]),
        Section(
            "What the language gains (the same method, on one thread)", [*timings.between_languages(findings)]
        ),
        Section(
            "What the algorithm gains (the same language, on one thread)",
            [*timings.between_algorithms(findings)],
        ),
        Section(passing, [*_passing(findings)]),
    )
    return [section for section in sections if section.blocks]


def _limits(limits: Limits) -> str:
    return f"{limit_in_seconds(limits.seconds)}, {megabytes(limits.memory or 0)}"


def _answers(findings: Findings) -> Iterator[Block]:
    everyone = findings.all_series.values()
    for series in everyone:
        never_ran = len(series.having("skipped")) == len(series.rows)
        if not series.contender.is_ours or series.having("wrong", "error", "memory") or never_ran:
            yield Item(series.name, [*answers(series)])
    if not findings.theirs and not any(series.having("wrong") for series in everyone):
        some = any(series.having("ok") for series in everyone)
        yield "Each answer matches the published count." if some else "None came within the limits."


def _passing(findings: Findings) -> Iterator[Block]:
    for series in findings.theirs:
        # Its twin under CPython has the same advice.
        advice = [] if series.contender.retry_of else findings.advice(series)
        if findings.retry_of(series):
            advice.pop()  # the next item says how PyPy does
        yield Item(_with_limits(series), [forecast(series).reason, *advice])
    ours = {name: forecast(each) for name, each in findings.all_series.items() if each.contender.is_ours}
    if len(ours) > 1 or not findings.theirs:
        body = [[name, _time_foreseen(each), _PASSES[each.passes]] for name, each in ours.items()]
        yield Table(["contender", f"N = {LARGEST}", "passes?"], body)


def _with_limits(series: Series) -> str:
    contender = series.contender
    allowed = f"the limits for {contender.language}" if contender.is_source else "the limits"
    return f"{series.name}: {allowed} are {_limits(contender.judge).replace(', ', ' and ')}"


def _time_foreseen(outlook: Forecast) -> str:
    if outlook.low is None or outlook.high is None:
        return ""
    if outlook.estimated:
        return f"{duration(outlook.low, 2)} to {duration(outlook.high, 2)} (estimate)"
    return duration(outlook.low)


def machine_section(findings: Findings) -> Section:
    machine = findings.machine
    line = "Measured on {cpu} ({0}, {simd}), {system}, {python}, queenside {queenside}."
    blocks = [line.format(counted(machine["threads"], "thread"), **machine)]
    if any(row.busy for series in findings.all_series.values() for row in series.rows):
        blocks.append(
            "The machine was busy with other programs, so some times are too long. Estimates use the "
            "processor time. For fair times, close those programs and run this again."
        )
    if machine["profile"] != "release":
        blocks.append("This is a debug build of queenside, so its Rust timings mean nothing.")
    return Section("", blocks)


def _judgements(findings: Findings) -> list[Section]:
    return (
        [Section("", [Item(judgement(series), []) for series in findings.on_trial])]
        if findings.judged
        else []
    )
