"""What would help a solver that is too slow or too large, going by its language and its growth."""

from __future__ import annotations

from queenside._compare.judging import growth
from queenside._compare.judging.forecasts import LARGEST, Forecast, row_over_memory, seems_stuck
from queenside._compare.judging.series import Series
from queenside._compare.judging.speedups import SAME_SPEED
from queenside._compare.loading.toolchains import MissingTool, find_tool, how_to_get
from queenside._support.text import figure

# Values of `growth`'s b. Between the first two, costly steps and weak pruning look alike.
_WELL_PRUNED, _WEAKLY_PRUNED, _UNPRUNED = 0.65, 0.8, 1.7
_SURE = 0.9
_LONG_SECONDS = 0.8
_SMALLEST_SEARCH = 4
#: A hiccup of the machine can make shorter runs seem to grow at any rate.
_SHORTEST_TELLING_SECONDS = 0.1


def why_slow(series: Series, forecast: Forecast, has_pypy_twin: bool) -> list[str]:
    for row in series.having("timeout"):
        if seems_stuck(series, row) and series.contender.explained:
            return [f"It seems stuck at n = {row.n} rather than slow.", *series.contender.explained[1:]]
        if seems_stuck(series, row):
            causes = "a loop that never ends"
            causes += ", or that waits for a solution where there is none" if row.n in (2, 3) else ""
            return [f"It seems stuck at n = {row.n} rather than slow. Look for {causes}."]
    if series.having("memory") or row_over_memory(series):
        keeps = "It returns every solution. " if any(row.listed for row in series.rows) else ""
        return [f"{keeps}Counting needs memory for only one board at a time."]
    if forecast.seconds is None and series.having("timeout") and not series.having("ok", "wrong"):
        if series.rows[0].n <= _SMALLEST_SEARCH:
            return ["It did not finish even this small board, which needs almost no search."]
        return ["It finished no size. Try smaller ones, to tell a slow search from an endless loop."]
    limit = series.contender.judge.seconds
    if forecast.seconds is None or forecast.passes is not False:
        return []

    needed = forecast.seconds / limit
    amount = f"about {figure(needed)} times as fast" if needed > SAME_SPEED else "a little faster"
    if forecast.low and forecast.high and forecast.high > 10 * forecast.low > 10 * SAME_SPEED * limit:
        amount = f"at least {figure(forecast.low / limit)} times as fast"
    advice = [f"For N = {LARGEST} it must become {amount}."]
    if series.is_correct and series.contender.explained:
        wants_pypy = series.contender.language == "Python" and not has_pypy_twin
        return [*advice, *series.contender.explained, *([_about_pypy(series)] if wants_pypy else [])]
    measured = growth.growth_of(series.contender, series.rows, LARGEST + 1)
    if measured is None or len(measured.points) + len(series.having("timeout")) < 2:
        return advice
    if measured.points[-1].seconds < _SHORTEST_TELLING_SECONDS:
        return advice
    too_fast = measured.chance_of_base_above(_WEAKLY_PRUNED)
    n, step = measured.last_step()
    # Two long runs are evidence in themselves, even when the shorter ones were lost in start-up.
    if too_fast > 0.5 or (step > 0.9 * n and measured.points[-1].seconds > _LONG_SECONDS):
        advice += _about_pruning(measured, is_sure=too_fast > _SURE)
    elif measured.chance_of_base_above(_WELL_PRUNED) < 1 - _SURE:
        advice.append(
            'Its time grows as backtracking should, so its steps must cost less, as in the method "bitmask".'
        )
        advice.append(
            "If it does not use mirror images yet, they halve the work: keep the first queen to the left "
            "half of its row, and double the count. For odd n, add the middle column once."
        )
        if series.contender.language == "Python" and not has_pypy_twin:
            advice.append(_about_pypy(series))
    return advice


def _about_pruning(measured: growth.Growth, is_sure: bool) -> list[str]:
    n, step = measured.last_step()
    usual = figure(growth.BACKTRACKING_BASE * n)
    if measured.chance_of_base_above(_UNPRUNED) > _SURE:
        kind = 'tests only full boards (as the method "dfs" does)'
    else:
        kind = 'may leave a row empty (as the method "attack_map" does), or tries every permutation'
    return [
        f"From n = {n - 1} to {n} its time {'grows' if is_sure else 'seems to grow'} about {figure(step)} "
        f"times, and backtracking's only {usual} times. A search grows like this when it {kind}.",
        "Put exactly one queen in each row, in order, and go back as soon as the new one is attacked "
        '(the method "promising").',
    ]


def _about_pypy(series: Series) -> str:
    advice = "PyPy often runs such Python code many times as fast."
    if not series.contender.is_source:
        return f"{advice} To try it, save the solver in a file, and compare that."
    try:
        find_tool("PyPy")
    except MissingTool:
        return f"{advice} It is not installed here: to get it, {how_to_get('PyPy')}."
    return f'{advice} Try runtimes=["pypy"], or --runtimes pypy.'
