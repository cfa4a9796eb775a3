"""An audit names what is wrong, and a salvage keeps what is right."""

import json
import pickle
import sqlite3

import pytest

import queenside as qs
from checkpoint_tools import finished_run, forge, snapshot, sql, stored_subtotals, unfinished_run
from published import SOLUTIONS
from queenside._cli import main
from queenside._search.long_counts.checkpoint import writer as checkpoint_writer
from queenside._search.long_counts.checkpoint.database import Database


@pytest.fixture
def path(tmp_path):
    return finished_run(tmp_path / "run.db")


def test_a_full_audit_of_a_good_run(path):
    before = snapshot(path.parent)
    seen = []
    report = qs.audit(path, sample=None, threads=2, progress=lambda *now: seen.append(now))
    assert report.ok
    assert report
    assert report.recounted == tuple(range(report.units))
    assert report.count == report.published == SOLUTIONS[14]
    assert seen[-1][0] == seen[-1][1]
    assert pickle.loads(pickle.dumps(report)) == report
    assert snapshot(path.parent) == before


def test_a_sample_is_of_finished_units_and_repeats_with_its_seed(tmp_path):
    path = unfinished_run(tmp_path / "run.db")
    report = qs.audit(path, sample=4)
    assert (report.ok, report.count, report.published, report.missing) == (True, None, None, ())
    assert len(set(report.recounted)) == 4
    assert set(report.recounted) <= stored_subtotals(path).keys()
    assert qs.audit(path, sample=4, seed=report.seed) == report
    assert len({qs.audit(path, sample=2, seed=seed).recounted for seed in range(5)}) > 1
    assert qs.audit(path, sample=10**9).recounted == tuple(stored_subtotals(path))


@pytest.mark.parametrize("repair_total", [False, True])
@pytest.mark.parametrize("make", [finished_run, unfinished_run])
def test_a_full_audit_names_a_subtotal_whose_checksum_was_repaired(tmp_path, make, repair_total):
    path = make(tmp_path / "run.db")
    forge(path, 6, 8, repair_total=repair_total)
    report = qs.audit(path, sample=None)
    assert (report.ok, bool(report), report.differing, report.count) == (False, False, (6,), None)
    assert "unit 6 differs" in str(report)


def test_the_published_count_catches_what_the_sample_misses(path):
    forge(path, 6, 8, repair_total=True)
    (problem,) = qs.audit(path, sample=0).problems
    assert f"{SOLUTIONS[14] + 8}, but the published count is {SOLUTIONS[14]}" in problem


def test_changes_that_cancel_out_are_found_by_recounting(path):
    largest = max(stored_subtotals(path).items(), key=lambda row: row[1])[0]
    other = int(largest == 0)
    forge(path, largest, -8)
    forge(path, other, 8)
    assert qs.audit(path, sample=0).ok
    assert set(qs.audit(path, sample=None).differing) == {largest, other}


def test_missing_and_damaged_units_are_named(path):
    sql(path, "DELETE FROM units WHERE unit IN (0, 7)")
    sql(path, "UPDATE units SET subtotal = subtotal || '0' WHERE unit = 3")
    report = qs.audit(path, sample=1)
    assert (report.ok, report.missing, report.damaged, report.count) == (False, (0, 7), (3,), None)
    assert report.problems == ("the checksum fails for unit 3", "there is no row for units 0 and 7")


def test_a_unit_that_is_there_twice_is_refused(path):
    sql(path, "ALTER TABLE units RENAME TO old")
    sql(path, "CREATE TABLE units AS SELECT * FROM old UNION ALL SELECT * FROM old WHERE unit = 3")
    sql(path, "DROP TABLE old")
    with pytest.raises(qs.CheckpointError, match="damaged"):
        qs.audit(path)


def test_an_audit_can_time_out(tmp_path):
    with pytest.raises(TimeoutError):
        qs.audit(finished_run(tmp_path / "run.db", 17), sample=None, threads=1, timeout=0.05)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"sample": -1}, ValueError),
        ({"sample": True}, TypeError),
        ({"sample": 0.5}, TypeError),
        ({"seed": "1"}, TypeError),
        ({"threads": 0}, ValueError),
        ({"progress": "yes"}, TypeError),
        ({"timeout": 0}, ValueError),
    ],
)
def test_bad_options_are_named(path, options, error):
    with pytest.raises(error, match=next(iter(options))):
        qs.audit(path, **options)


def test_the_command_gives_a_verdict(command, path):
    passed = command("audit", path, "--sample", 3, "--seed", 1)
    assert passed.returncode == 0
    assert passed.stdout.endswith(f"count: {SOLUTIONS[14]} (equal to the published count)\naudit passed\n")
    forge(path, 6, 8)
    failed = command("audit", path, "--all", "--json")
    facts = json.loads(failed.stdout)
    assert (failed.returncode, facts["ok"], facts["differing"]) == (1, False, [6])
    assert command("audit", __file__).returncode == 2


def test_a_salvaged_run_counts_only_the_bad_units_again(path, capsys):
    new = path.with_name("new.db")
    good = stored_subtotals(path)
    forge(path, 6, 8)
    sql(path, "DELETE FROM units WHERE unit = 0")
    sql(path, "UPDATE units SET checksum = '' WHERE unit = 3")
    before = path.read_bytes()
    assert main(["audit", str(path), "--all", "--salvage", str(new)]) == 1
    assert f"salvaged: {len(good) - 3} of its units" in capsys.readouterr().out
    assert good.keys() - stored_subtotals(new).keys() == {0, 3, 6}
    assert qs.count(14, checkpoint=new) == SOLUTIONS[14]
    assert path.read_bytes() == before


@pytest.mark.parametrize("harm", ["cut", "cut in a page", "zeroed page"])
def test_a_salvage_reads_around_damage_that_stops_sqlite(tmp_path, harm, monkeypatch):
    def as_on_macos(*values, connect=sqlite3.connect, **options):
        """Defensive mode ignores this pragma."""
        connection = connect(*values, **options)
        connection.set_authorizer(
            lambda _, name, *__: sqlite3.SQLITE_IGNORE if name == "writable_schema" else sqlite3.SQLITE_OK
        )
        return connection

    monkeypatch.setattr(sqlite3, "connect", as_on_macos)
    path, new = tmp_path / "run.db", tmp_path / "new.db"
    with checkpoint_writer.opened(Database(path), 26, lambda: None) as writer:
        for unit in range(3000):
            writer.add(unit, 8 * unit)
    data, page = path.read_bytes(), 4096
    harmed = {
        "cut": data[: -3 * page],
        "cut in a page": data[: -3 * page + 99],
        "zeroed page": data[: 8 * page] + bytes(page) + data[9 * page :],
    }
    path.write_bytes(harmed[harm])
    with pytest.raises(qs.CheckpointError, match="damaged"):
        qs.audit(path, sample=0)
    assert main(["audit", str(path), "--salvage", str(new)]) == 1
    kept = stored_subtotals(new)
    assert 2500 < len(kept) < 3000
    assert all(subtotal == 8 * unit for unit, subtotal in kept.items())
    assert qs.audit(new, sample=0).ok
    assert path.read_bytes() == harmed[harm]
    assert not list(tmp_path.glob(".queenside-*"))


def test_there_is_nothing_to_salvage_from_a_stranger(tmp_path):
    for source in __file__, tmp_path / "absent.db":
        assert main(["audit", str(source), "--salvage", str(tmp_path / "new.db")]) == 2
    assert not snapshot(tmp_path)


def test_a_salvage_neither_hides_a_wrong_subtotal_nor_overwrites(path, capsys):
    forge(path, 6, 8)
    before = snapshot(path.parent)
    assert main(["audit", str(path), "--sample", "0", "--salvage", str(path.with_name("new.db"))]) == 2
    assert "--all" in capsys.readouterr().err
    assert main(["audit", str(path), "--all", "--salvage", str(path)]) == 2
    assert "already exists" in capsys.readouterr().err
    assert snapshot(path.parent) == before
