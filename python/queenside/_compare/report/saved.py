"""What a pickle of a `Comparison` holds: plain values and public classes, under a version number."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from queenside._compare.judging.series import Series
from queenside._compare.loading import contenders
from queenside._compare.report.findings import Findings
from queenside._solver import languages

_VERSION = 2
#: It adds "solutions". A comparison on boards stays at 2, so that earlier releases can read it.
_VERSION_WITH_PROBLEM = 3


def state_of(findings: Findings) -> dict[str, Any]:
    def plain(contender: contenders.Contender) -> dict[str, Any]:
        return {**asdict(contender), "used": (*contender.used,), "judge": (*contender.judge,)}

    on_problem = {"version": _VERSION_WITH_PROBLEM, "solutions": findings.solutions}
    return {
        **({"version": _VERSION} if findings.solutions is None else on_problem),
        "series": [(plain(series.contender), series.rows) for series in findings.all_series.values()],
        "speedups": findings.speedups,
        "machine": findings.machine,
        "judged": findings.judged,
        "not_run": findings.not_run,
    }


def findings_in(state: Any) -> Findings:
    if isinstance(state, tuple):
        state = _from_version_1(state[1]["_report"])
    if state["version"] not in (_VERSION, _VERSION_WITH_PROBLEM):
        raise ValueError("this Comparison was pickled by a newer queenside; upgrade to read it")
    all_series = {}
    for facts, rows in state["series"]:
        limits = {name: languages.Limits(*facts[name]) for name in ("used", "judge")}
        all_series[facts["name"]] = Series(contenders.Contender(**{**facts, **limits}), rows)
    others = state["speedups"], state["machine"], state["judged"], state["not_run"], state.get("solutions")
    return Findings(all_series, *others)


def _from_version_1(report: Any) -> dict[str, Any]:
    limits = {
        name: (getattr(report, name).seconds, getattr(report, name).memory) for name in ("used", "judge")
    }

    def facts(old: Any) -> dict[str, Any]:
        kept = {name: getattr(old, name) for name in ("name", "method", "language", "is_program")}
        return {**kept, **limits, "is_extra": old.name == contenders.COUNT_NAME}

    return {
        "version": _VERSION,
        "series": [(facts(standing.contender), standing.rows) for standing in report.standings.values()],
        "speedups": report.speedups,
        "machine": report.machine,
        "judged": False,
        "not_run": (),
    }
