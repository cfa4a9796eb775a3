"""A report, section by section: what went wrong, the times, and who would pass."""

from __future__ import annotations

from collections.abc import Iterator

from queenside._compare.forecasts import Forecast, forecast
from queenside._compare.report import timings
from queenside._compare.report.results import Results, answers, judgement
from queenside._compare.rows import Series
from queenside._display.document import Alarm, Block, Item, Section, Table
from queenside._problem.wording import label
from queenside._run.outcomes import Limits
from queenside._support.text import counted, duration, limit_in_seconds, megabytes
from queenside._tasks.queens import JUDGE_LARGEST

_PASSES = {True: "yes", False: "no", None: "cannot tell"}
_MOST_NAMED = 5
_HINTS_ON_A_LINE = 2


def for_terminal(results: Results) -> list[Section]:
    """The eye rests on the end of a terminal's output, so the conclusions come last."""
    if results.has_folder:
        return one_line_each(results)
    return [
        timings.each_case(results),
        *_conclusions(results),
        machine_section(results),
        *_judgements(results),
    ]


def for_notebook(results: Results, chart: Block | None) -> list[Section]:
    first, *others = _conclusions(results)
    pictures = [Section("", [chart])] if chart else []
    return [
        *_judgements(results),
        first,
        *pictures,
        *others,
        timings.each_case(results),
        machine_section(results),
    ]


def one_line_each(results: Results) -> list[Section]:
    body = []
    for series in results.summarised():
        outlook = forecast(series)
        verdict = {True: "right", False: Alarm("wrong"), None: "none"}[series.is_correct]
        if series.is_correct is False and not series.having("wrong"):
            verdict = Alarm("error")
        time = "" if outlook.seconds is None else duration(outlook.seconds, 2)
        time = f"about {time}" if outlook.estimated else time
        limits, hints = _limits(series.contender.judge), " ".join(results.hints(series)[:_HINTS_ON_A_LINE])
        body.append([series.name, verdict, time, limits, _PASSES[outlook.passes], hints])
    blocks: list[Block] = [
        Table(["solver", "answers", f"N = {JUDGE_LARGEST}", "limits", "passes?", "hints"], body)
    ]
    if others := results.not_run:
        more = f" and {len(others) - _MOST_NAMED:,} more" if len(others) > _MOST_NAMED else ""
        blocks.append(f"Not source files, so not run: {', '.join(others[:_MOST_NAMED])}{more}.")
    return [Section("", blocks), machine_section(results)]


def _conclusions(results: Results) -> list[Section]:
    limits = {series.contender.judge for series in results.on_trial}
    shared = f", {_limits(limits.pop())}" if len(limits) == 1 else ""
    passing = f"Will it pass Baekjoon 9663 on this machine? (N up to {JUDGE_LARGEST}{shared})"
    sections = (
        Section("Answers", [*_answers(results)]),
        Section("Speed", [*timings.between_solvers(results)]),
        Section(
            "What the language gains (the same method, on one thread)", [*timings.between_languages(results)]
        ),
        Section(
            "What the algorithm gains (the same language, on one thread)",
            [*timings.between_algorithms(results)],
        ),
        Section(passing, [*_passing(results)] if results.has_sizes else []),
    )
    return [section for section in sections if section.blocks]


def _limits(limits: Limits) -> str:
    return f"{limit_in_seconds(limits.seconds)}, {megabytes(limits.memory or 0)}"


def _answers(results: Results) -> Iterator[Block]:
    everyone = results.all_series.values()
    some_are_right, none_is_wrong = (
        any(each.having("ok") for each in everyone),
        not any(each.having("wrong") for each in everyone),
    )
    if (number := results.solutions) is not None:
        found = counted(number, "solution") if number.bit_length() <= 128 else f"{label(number)} solutions"
        agreement = ", and every answer agrees" * (some_are_right and none_is_wrong)
        yield f"queenside.count finds {found}{agreement}."
    for series in everyone:
        never_ran = len(series.having("skipped")) == len(series.rows)
        if not series.contender.is_ours or series.having("wrong", "error", "memory") or never_ran:
            yield Item(series.name, [*answers(series, results.has_sizes)])
    if results.has_sizes and not results.theirs and none_is_wrong:
        yield "Each answer matches the published count." if some_are_right else "None came within the limits."


def _passing(results: Results) -> Iterator[Block]:
    for series in results.theirs:
        # Its twin under CPython has the same advice.
        advice = [] if series.contender.retry_of else results.advice(series)
        if results.retry_of(series):
            advice.pop()  # the next item says how PyPy does
        yield Item(_with_limits(series), [forecast(series).reason, *advice])
    ours = {name: forecast(each) for name, each in results.all_series.items() if each.contender.is_ours}
    if results.theirs:  # then ours are only a yardstick
        ours = {name: each for name, each in ours.items() if each.seconds is not None}
    if not results.theirs and all(each.passes is None and not each.estimated for each in ours.values()):
        yield from dict.fromkeys(each.reason for each in ours.values())
    elif len(ours) > 1 or not results.theirs:
        body = [[name, _time_foreseen(each), _PASSES[each.passes]] for name, each in ours.items()]
        yield Table(["contender", f"N = {JUDGE_LARGEST}", "passes?"], body)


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


def machine_section(results: Results) -> Section:
    machine = results.machine
    line = "Measured on {cpu} ({0}, {simd}), {system}, {python}, queenside {queenside}."
    blocks = [line.format(counted(machine["threads"], "thread"), **machine)]
    if any(row.busy for series in results.all_series.values() for row in series.rows):
        blocks.append(
            "The machine was busy with other programs, so some times are too long. For fair times, close "
            "those programs and run this again."
        )
    if machine["profile"] != "release":
        blocks.append("This is a debug build of queenside, so its Rust timings mean nothing.")
    return Section("", blocks)


def _judgements(results: Results) -> list[Section]:
    return (
        [Section("", [Item(judgement(series), []) for series in results.on_trial])] if results.judged else []
    )
