"""Every release must finish the checkpoints of earlier ones. Never make these files again."""

import csv
import shutil
from pathlib import Path

import pytest

import queenside as qs
from checkpoint_tools import fresh_subtotals, stored_subtotals
from published import SOLUTIONS, UNIQUE
from queenside import _native
from queenside._search.long_counts import symmetric
from queenside._search.long_counts.checkpoint.database import Database
from queenside._search.long_counts.checkpoint.writer import create
from queenside._support.waiting import finish

FOLDER = Path(__file__).parents[1] / "saved" / "checkpoints"
UNITS = [
    pytest.param(number, row, id=f"plan {number}, n = {row['n']}")
    for number in (1, 2)
    for row in csv.DictReader((FOLDER / f"plan-{number}.csv").read_text().splitlines())
]


@pytest.mark.parametrize("number", [1, 2])
def test_a_half_finished_file_of_format_1_is_finished(tmp_path, number):
    path = shutil.copyfile(FOLDER / f"format-1-plan-{number}-n15.db", tmp_path / "old.db")
    stored, fresh = stored_subtotals(path), fresh_subtotals(15, number)
    assert len(stored) == len(fresh) // 2
    assert stored.items() <= fresh.items()
    assert qs.count(15, checkpoint=path) == SOLUTIONS[15]
    assert qs.audit(path).ok


def test_a_half_finished_search_for_unique_solutions_is_finished(tmp_path, monkeypatch):
    monkeypatch.setattr(symmetric, "SAVE_SECONDS", 0)
    saved = (FOLDER / "format-1-plan-1-n15.db-unique").read_text()
    (tmp_path / "old.db-unique").write_text(saved)
    assert len(symmetric._load(tmp_path / "old.db-unique", 15)) == len(saved.splitlines()) == 53
    for name in ("old.db", "fresh.db"):
        path = shutil.copyfile(FOLDER / "format-1-plan-1-n15.db", tmp_path / name)
        assert qs.count(15, unique=True, checkpoint=path) == UNIQUE[15]
    # A part must keep its number and its result.
    assert set(saved.splitlines()) < set((tmp_path / "fresh.db-unique").read_text().splitlines())


def test_a_large_count_that_began_with_plan_1_goes_on_with_it(tmp_path):
    path = tmp_path / "old.db"
    assert _native.Plan(22).number == 2
    create(Database(path), _native.Plan(22, 1))

    def stop(done, _total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        qs.count(22, checkpoint=path, progress=stop, threads=1)
    report = qs.audit(path, sample=1)
    assert (report.ok, report.units, len(report.recounted)) == (True, 17691, 1)


@pytest.mark.parametrize(("number", "row"), UNITS)
def test_each_plan_still_has_the_same_units(number, row):
    plan, finished = _native.Plan(int(row["n"]), number), _native.Subtotals()
    assert plan.units == int(row["units"])
    if row["unit"]:  # a unit of the largest boards takes too long for a test
        unit = int(row["unit"])
        finish(plan.run([(unit, unit + 1)], finished, 1, None))
        assert finished.take() == [(unit, int(row["subtotal"]))]
