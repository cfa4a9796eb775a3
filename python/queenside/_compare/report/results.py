"""The rows of a comparison, and the conclusions about each contender, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from queenside._compare import advice, mistakes
from queenside._compare.contenders import COUNT_NAME, Contender
from queenside._compare.forecasts import forecast
from queenside._compare.rows import Row, Series
from queenside._compare.speedups import Speedup
from queenside._display.document import Verbatim
from queenside._run.outcomes import Limits
from queenside._support.text import ranges

_FAILURES = {"wrong": "Wrong", "error": "Failed", "memory": "Out of memory", "timeout": "Out of time"}
_FAILURES_IN_FULL = 3
#: The answer is right, but not as a judge wants it.
_REFUSED = ("prints_boards", "other_input")
_JUDGEMENTS = {
    "wrong": "Wrong answer",
    "timeout": "Time limit exceeded",
    "memory": "Memory limit exceeded",
    "error": "Runtime error",
}


@dataclass(frozen=True)
class Results:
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
    def has_sizes(self) -> bool:
        """Only then is there a judge, and anything to forecast."""
        return self.solutions is None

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
        sentences = advice.why_slow(series, has_twin)
        return [*sentences, f"Would it pass under PyPy? {forecast(retry).reason}"] if retry else sentences

    def hints(self, series: Series) -> list[str]:
        """All that is amiss with it, in brief: the first failure, its cause, and what would help."""
        if not self.has_sizes:
            return [sentence for sentence in _failures(series, False) if isinstance(sentence, str)]
        outlook = forecast(series)
        # The smallest boards are special cases, so a larger one shows the fault better.
        telling = tuple(row for row in series.rows if row.n > 3 and row.verdict == "wrong")
        is_plain = not telling or series.first_with("ignores_n")
        failed = [*_failures(series if is_plain else Series(series.contender, telling), True)]
        found = [sentence for sentence in failed if isinstance(sentence, str)][:1]
        if not found and outlook.passes is False and not outlook.estimated:
            found = [f"Would it pass? {outlook.reason}"]
        notes = series.contender.notes if series.having("error") else ()
        return [*found, *filter(None, [mistakes.why_wrong(series)]), *self.advice(series), *notes]

    def summarised(self) -> list[Series]:
        """In a folder, a file has one line, even if it was tried under PyPy too."""
        return [
            series
            for series in self.all_series.values()
            if not series.contender.is_extra
            and not (series.contender.in_folder and series.contender.retry_of)
        ]


def _at(rows: Sequence[Row], has_sizes: bool) -> str:
    return f" at n = {ranges([row.n for row in rows])}" if has_sizes else ""


def answers(series: Series, has_sizes: bool) -> Iterator[str | Verbatim]:
    right = series.having("ok")
    if right:
        yield f"Right{_at(right, has_sizes)}."
    yield from _failures(series, has_sizes)
    if cause := has_sizes and mistakes.why_wrong(series):
        yield f"Hint: {cause}"
    for note in dict.fromkeys(row.detail for row in right if row.detail and series.is_correct):
        yield f"It {note}."
    skipped = series.having("skipped")
    if skipped and not series.first_with("compile_error", "missing_tool"):
        yield f"Not run at n = {ranges([row.n for row in skipped])}: {skipped[0].detail}."
    yield from series.contender.notes


def _failures(series: Series, has_sizes: bool) -> Iterator[str | Verbatim]:
    """Sizes that fail in the same words are told together, and each kind of failure is told."""
    alike: dict[tuple[str, str], list[Row]] = {}
    for row in series.having(*_FAILURES):
        summary = row.detail.partition("\n")[0]
        if row.cause == "finds_one" and has_sizes:
            summary = "it finds one solution, which is right, but the task is to count them all"
        elif row.cause == "ignores_n":
            summary = f"it {summary.removeprefix('it ')}"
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
            yield f"{_FAILURES[verdict]}{_at(rows, has_sizes)}: {summary}{stop}"
        if verdict not in told and (traceback := rows[0].detail.partition("\n")[2]):
            yield Verbatim(traceback)
        told.append(verdict)
    if untold:
        yield f"It also fails at n = {ranges(sorted(untold))}."


def _first_refused(series: Series) -> Row | None:
    if series.contender.has_fixed_size:
        return series.rows[0]
    return next((row for row in series.rows if row.verdict != "ok" or row.cause in _REFUSED), None)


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


# A pickle holds plain values and public classes. Version 3 adds "solutions", and 1 was a tree of objects.


def state_of(results: Results) -> dict[str, Any]:
    def plain(contender: Contender) -> dict[str, Any]:
        return {**asdict(contender), "used": (*contender.used,), "judge": (*contender.judge,)}

    on_problem = {"version": 3, "solutions": results.solutions}
    return {
        **({"version": 2} if results.solutions is None else on_problem),
        "series": [(plain(series.contender), series.rows) for series in results.all_series.values()],
        "speedups": results.speedups,
        "machine": results.machine,
        "judged": results.judged,
        "not_run": results.not_run,
    }


def results_in(state: Any) -> Results:
    if isinstance(state, tuple):
        state = _from_version_1(state[1]["_report"])
    if state["version"] not in (2, 3):
        raise ValueError("this Comparison was pickled by a newer queenside; upgrade to read it")
    all_series = {}
    for facts, rows in state["series"]:
        limits = {name: Limits(*facts[name]) for name in ("used", "judge")}
        all_series[facts["name"]] = Series(Contender(**{**facts, **limits}), rows)
    others = state["speedups"], state["machine"], state["judged"], state["not_run"], state.get("solutions")
    return Results(all_series, *others)


def _from_version_1(report: Any) -> dict[str, Any]:
    limits = {
        name: (getattr(report, name).seconds, getattr(report, name).memory) for name in ("used", "judge")
    }

    def facts(old: Any) -> dict[str, Any]:
        kept = {name: getattr(old, name) for name in ("name", "method", "language", "is_program")}
        return {**kept, **limits, "is_extra": old.name == COUNT_NAME}

    return {
        "version": 2,
        "series": [(facts(standing.contender), standing.rows) for standing in report.standings.values()],
        "speedups": report.speedups,
        "machine": report.machine,
        "judged": False,
        "not_run": (),
    }
