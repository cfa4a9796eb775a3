"""The rows of a comparison, and the conclusions about each contender, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from queenside._compare.judging import advice, faults
from queenside._compare.judging.forecasts import forecast
from queenside._compare.judging.series import Series
from queenside._compare.judging.speedups import Speedup
from queenside._compare.rows import Row
from queenside._display.document import Verbatim
from queenside._support.text import ranges

_FAILURES = {"wrong": "Wrong", "error": "Failed", "memory": "Out of memory", "timeout": "Out of time"}
_FAILURES_IN_FULL = 3
_JUDGEMENTS = {
    "wrong": "Wrong answer",
    "timeout": "Time limit exceeded",
    "memory": "Memory limit exceeded",
    "error": "Runtime error",
}


@dataclass(frozen=True)
class Findings:
    all_series: Mapping[str, Series]
    speedups: tuple[Speedup, ...]
    machine: Mapping[str, Any]
    #: Whether it was run as the judge would run it.
    judged: bool = False
    #: What the folders held besides source files.
    not_run: tuple[str, ...] = ()
    #: Set if they ran on a `Problem`: how many solutions it has. Each series then has one row.
    solutions: int | None = None

    @property
    def theirs(self) -> list[Series]:
        return [series for series in self.all_series.values() if not series.contender.is_ours]

    @property
    def on_trial(self) -> list[Series]:
        """`count` runs beside the others, and is on trial only when it is alone."""
        every = [*self.all_series.values()]
        return [series for series in every if series.contender.method != "auto"] or every

    @property
    def has_folder(self) -> bool:
        return any(series.contender.in_folder for series in self.theirs)

    @property
    def passed(self) -> bool:
        """Outside the judge, slow is not wrong; but a solver that never gave a right answer has failed."""
        asked_for = [series for series in self.on_trial if not series.contender.retry_of]
        if self.judged:
            return all(_first_refused(series) is None for series in asked_for)
        ran = [series for series in asked_for if len(series.having("skipped")) < len(series.rows)]
        is_broken = any(
            series.having("wrong", "error", "memory") or not series.having("ok") for series in ran
        )
        return not is_broken and not any(series.having("wrong") for series in self.all_series.values())

    def retry_of(self, series: Series) -> Series | None:
        return next((other for other in self.theirs if other.contender.retry_of == series.name), None)

    def advice(self, series: Series) -> list[str]:
        if series.contender.is_ours:
            return []
        retry = self.retry_of(series)
        has_twin = retry is not None or f"{series.name} (PyPy)" in self.all_series
        sentences = advice.why_slow(series, forecast(series), has_twin)
        return [*sentences, f"Would it pass under PyPy? {forecast(retry).reason}"] if retry else sentences

    def hints(self, series: Series) -> list[str]:
        """All that is amiss with it, in brief: the first failure, its cause, and what would help."""
        outlook = forecast(series)
        # The smallest boards are special cases, so a larger one shows the fault better.
        telling = tuple(row for row in series.rows if row.n > 3 and row.verdict == "wrong")
        is_plain = not telling or series.first_with("ignores_n")
        failed = [*_failures(series if is_plain else Series(series.contender, telling))]
        found = [sentence for sentence in failed if isinstance(sentence, str)][:1]
        if not found and outlook.passes is False and not outlook.estimated:
            found = [f"Would it pass? {outlook.reason}"]
        notes = series.contender.notes if series.having("error") else ()
        return [*found, *filter(None, [faults.why_wrong(series)]), *self.advice(series), *notes]

    def summarised(self) -> list[Series]:
        """In a folder, a file has one line, even if it was tried under PyPy too."""
        return [
            series
            for series in self.all_series.values()
            if not series.contender.is_extra
            and not (series.contender.in_folder and series.contender.retry_of)
        ]


def answers(series: Series) -> Iterator[str | Verbatim]:
    right = series.having("ok")
    if right:
        yield f"Right at n = {ranges([row.n for row in right])}."
    yield from _failures(series)
    if cause := faults.why_wrong(series):
        yield f"Hint: {cause}"
    for note in dict.fromkeys(row.detail for row in right if row.detail):
        yield f"It {note}."
    skipped = series.having("skipped")
    if skipped and not series.first_with("compile_error", "missing_tool"):
        yield f"Not run at n = {ranges([row.n for row in skipped])}: {skipped[0].detail}."
    yield from series.contender.notes


def _failures(series: Series) -> Iterator[str | Verbatim]:
    """Sizes that fail in the same words are told together, and each kind of failure is told."""
    alike: dict[tuple[str, str], list[Row]] = {}
    for row in series.having(*_FAILURES):
        summary = row.detail.partition("\n")[0]
        if row.cause == "finds_one":
            summary = "it finds one solution, which is right, but the task is to count them all"
        alike.setdefault((row.verdict, summary), []).append(row)
    told: list[str] = []
    untold: list[int] = []
    for (verdict, summary), rows in alike.items():
        if told.count(verdict) == _FAILURES_IN_FULL:
            untold += (row.n for row in rows)
            continue
        stop = "" if summary.endswith((".", "?")) else "."
        if rows[0].cause in ("compile_error", "missing_tool"):
            yield f"Not run: {summary}{stop}"
        else:
            yield f"{_FAILURES[verdict]} at n = {ranges([row.n for row in rows])}: {summary}{stop}"
        if verdict not in told and (traceback := rows[0].detail.partition("\n")[2]):
            yield Verbatim(traceback)
        told.append(verdict)
    if untold:
        yield f"It also fails at n = {ranges(sorted(untold))}."


def _first_refused(series: Series) -> Row | None:
    if series.contender.has_fixed_size:
        return series.rows[0]
    return next((row for row in series.rows if row.verdict != "ok" or row.cause == "prints_boards"), None)


def judgement(series: Series) -> str:
    failed = _first_refused(series)
    if failed is None:
        return f"Accepted: {series.name} passed N = 1 to 14."
    if series.contender.has_fixed_size:
        return f"Wrong answer: {series.name} ignores N when it is run as a script."
    if failed.cause == "compile_error":
        return f"Compile error: {series.name} was not run."
    if failed.cause == "missing_tool" or failed.verdict == "skipped":
        return f"Not judged: {series.name} could not be run here."
    return f"{_JUDGEMENTS.get(failed.verdict, 'Wrong answer')}: {series.name} first failed at N = {failed.n}."
