"""Will it pass Baekjoon problem 9663?"""

from __future__ import annotations

from dataclasses import dataclass

from queenside._compare.judging import growth
from queenside._compare.judging.series import Series
from queenside._compare.rows import Row
from queenside._pickles import pickled_by_public_name
from queenside._solver.languages import JUDGE_SIZES
from queenside._support.text import duration, limit_in_seconds, megabytes, ranges

LARGEST = JUDGE_SIZES[-1]
# Another machine can easily differ by this factor.
_CLOSE = 2.0
# A time-out this many times later than the growth foretold is no mere slowness.
_STUCK = 100
# A run this short may be all import or set-up.
_LONGEST_FIXED_COST = 0.25
_REFUSALS = {
    "compile_error": "it does not compile",
    "ignores_n": "it ignores N",
    "finds_one": "it finds one solution, and does not count them",
    "prints_boards": "it prints boards, and the judge wants only their number",
}


@pickled_by_public_name
@dataclass(frozen=True)
class Forecast:
    """Whether a contender would pass Baekjoon problem 9663 on this machine, whose largest N is 14.

    passes: True, False, or None when the measurements cannot tell.
    seconds: its time for N = 14, if that is known.
    estimated: whether `seconds` comes from the growth of smaller sizes, and not from a run.
    reason: the same in words.
    low, high: the range of an estimate. For a real run, both equal `seconds`.
    time_limit, memory_limit: the seconds and bytes that the judge allows it.

    >>> import queenside as qs
    >>> forecast = qs.compare({"mine": lambda n: 0}, sizes=[8]).forecasts["mine"]
    >>> forecast.passes, forecast.reason
    (False, 'No: it is wrong at N = 8.')
    """

    passes: bool | None
    seconds: float | None
    estimated: bool
    reason: str
    low: float | None = None
    high: float | None = None
    time_limit: float | None = None
    memory_limit: int | None = None


def forecast(series: Series) -> Forecast:
    passes, reason, times, estimated = _foresee(series)
    low, seconds, high = times or (None, None, None)
    return Forecast(passes, seconds, estimated, reason, low, high, *series.contender.judge)


def _foresee(series: Series) -> tuple[bool | None, str, growth.Estimate | None, bool]:
    used, limit = series.contender.used.seconds, series.contender.judge.seconds
    rows = [row for row in series.rows if row.n in JUDGE_SIZES]
    if series.first_with("missing_tool"):
        return None, "Cannot tell: it could not be run here.", None, False
    if refusal := _refusal(series, rows):
        return False, f"No: {refusal}.", None, False
    if rows and rows[-1].n == LARGEST and rows[-1].seconds is not None:
        return _measured(rows[-1], rows[-1].seconds, limit)

    late = next((row for row in rows if row.verdict == "timeout"), None)
    stuck = late is not None and seems_stuck(series, late)
    times = None if stuck else growth.estimate(series.contender, rows, LARGEST)
    # On a busy machine, a time-out proves only as much time as the processor gave.
    least = 0.0 if late is None else (late.cpu_seconds or 0.0) if late.busy else used
    if times is not None:
        times = growth.Estimate(*(max(seconds, least) for seconds in times))
    guess = times and f"would take {_span(times)} (estimate)"
    if late is not None and (stuck or least >= limit):
        reason = f"No: N = {late.n} took > {limit_in_seconds(used)}"
        if times:
            reason += f", and {guess}" if late.n == LARGEST else f", and N = {LARGEST} {guess}"
        return False, f"{reason}.", times, times is not None
    if times is None:
        return None, f"Cannot tell: these sizes say too little of N = {LARGEST}.", None, False
    timed = [row.seconds for row in rows if row.seconds]
    if len(timed) == 1 and timed[0] < _LONGEST_FIXED_COST and late is None:
        return None, f"Cannot tell: N = {LARGEST} {guess}, but one short run says little.", times, True
    if times.low > limit:
        return False, f"No: N = {LARGEST} {guess}.", times, True
    if times.high < limit:
        return True, f"Probably: N = {LARGEST} {guess}.", times, True
    return None, f"Cannot tell: N = {LARGEST} {guess}, and the limit is in that range.", times, True


def _measured(row: Row, seconds: float, limit: float) -> tuple[bool | None, str, growth.Estimate, bool]:
    took, times = f"N = {LARGEST} took {duration(seconds)}", growth.Estimate(seconds, seconds, seconds)
    if seconds <= limit:
        return True, f"{'Yes' if seconds * _CLOSE < limit else 'Yes, but narrowly'}: {took}.", times, False
    if row.busy and row.cpu_seconds is not None and row.cpu_seconds <= limit:
        working = f"the machine was busy, and it worked for only {duration(row.cpu_seconds)}"
        return None, f"Cannot tell: {took}, but {working}.", times, False
    return False, f"No: {took}.", times, False


def _span(times: growth.Estimate) -> str:
    low, likeliest, high = (duration(seconds, 2) for seconds in times)
    return f"{low} to {high}, most likely {likeliest}" if low != high else f"more than {low}"


def seems_stuck(series: Series, timed_out: Row) -> bool:
    contender = series.contender
    if timed_out.busy and contender.is_program:
        return False  # it may still have been starting
    expected = growth.estimate(contender, series.having("ok", "wrong"), timed_out.n)
    if expected is None:
        startup = series.rows[0].startup if contender.is_program else 0.0
        return timed_out.n <= 5 and contender.used.seconds >= 3 * (1.0 if startup is None else startup)
    return expected.seconds * _STUCK < contender.used.seconds


def row_over_memory(series: Series) -> Row | None:
    """The first row that shows it to need more than the judge allows."""
    allowed = series.contender.judge.memory or 0
    had_as_much = (series.contender.used.memory or allowed) >= allowed
    rows = (row for row in series.rows if row.n in JUDGE_SIZES)
    return next(
        (row for row in rows if (row.memory or 0) > allowed or (row.verdict == "memory" and had_as_much)),
        None,
    )


def _refusal(series: Series, rows: list[Row]) -> str:
    if series.contender.has_fixed_size:
        return "as a script it ignores N, so make it read N"
    causes = {row.cause for row in series.rows}
    if known := next((words for cause, words in _REFUSALS.items() if cause in causes), None):
        return known
    for verdict, words in ("wrong", "it is wrong"), ("error", "it fails"):
        if failed := [row.n for row in rows if row.verdict == verdict]:
            return f"{words} at N = {ranges(failed)}"
    if row := row_over_memory(series):
        return f"it needs more than {megabytes(series.contender.judge.memory or 0)} at N = {row.n}"
    return ""
