"""A checkpoint resumes exactly, or is refused for a stated reason and left as it was."""

import json
import os
import random
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import queenside as qs
from checkpoint_tools import (
    change_run,
    checksum,
    finished_run,
    forge,
    fresh_subtotals,
    snapshot,
    sql,
    stored_subtotals,
    unfinished_run,
)
from published import SOLUTIONS, UNIQUE
from queenside._native import Plan
from queenside._search.long_counts.checkpoint import reader
from queenside._search.long_counts.checkpoint import writer as checkpoint_writer
from queenside._search.long_counts.checkpoint.database import Database
from queenside._search.long_counts.checkpoint.description import describe
from queenside._search.long_counts.checkpoint.writer import opened
from queenside._search.long_counts.ledger import UnitSet


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.db"


@pytest.mark.parametrize("n", range(15))
def test_a_new_run_and_a_finished_one_give_the_published_counts(path, n):
    assert qs.count(n, checkpoint=path) == SOLUTIONS[n]
    before = snapshot(path.parent)
    assert list(before) == ["run.db"]
    assert qs.count(n, checkpoint=str(path)) == SOLUTIONS[n]
    assert qs.count(n, checkpoint=path, unique=True) == UNIQUE[n]
    assert qs.audit(path).count == SOLUTIONS[n]
    assert snapshot(path.parent) == before


@pytest.mark.parametrize(("threads", "simd"), list(enumerate(qs.info()["simd"], 1)))
def test_a_run_resumes_on_other_threads_and_instructions_without_counting_again(path, threads, simd):
    unfinished_run(path)
    before = sql(path, "SELECT * FROM units")
    seen = []
    total = qs.count(14, checkpoint=path, threads=threads, simd=simd, progress=lambda *now: seen.append(now))
    assert total == SOLUTIONS[14]
    assert sql(path, "SELECT * FROM units WHERE unit % 2 = 0") == before
    assert stored_subtotals(path) == fresh_subtotals(14)
    assert 0 < seen[0][0] < seen[0][1] == seen[-1][0]
    assert seen == sorted(seen)


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
def test_whatever_stops_a_run_its_finished_units_are_saved(path, error, monkeypatch):
    monkeypatch.setattr(checkpoint_writer, "SAVE_SECONDS", 1e9)

    def stop(done, total):
        if done:
            raise error

    with pytest.raises(error):
        qs.count(22, checkpoint=path, progress=stop, threads=1)
    facts, text = describe(path)
    assert (facts["state"], facts["count"]) == ("stopped", None)
    assert 0 < facts["finished_units"] == len(stored_subtotals(path))
    assert 0 < facts["fraction"] < 0.5
    assert facts["seconds_left"] > facts["seconds"] > 0
    assert "time left: about" in text
    assert os.listdir(path.parent) == ["run.db"]


def test_the_largest_board_starts_at_once_and_times_out(path):
    with pytest.raises(TimeoutError, match=r"resume from .*run\.db"):
        qs.count(30, checkpoint=path, timeout=0.1, threads=1)
    assert describe(path)[0]["n"] == 30


def test_an_empty_file_is_a_new_run(path):
    path.touch()
    assert describe(path)[0] == {"state": "empty"}
    with pytest.raises(qs.CheckpointError, match="is empty"):
        qs.audit(path)
    assert qs.count(12, checkpoint=path) == SOLUTIONS[12]


@pytest.mark.parametrize("name", ["a b#%41&mode=memory.db", "여덟 퀸.db", "-x"])
def test_any_name_is_just_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert qs.count(9, checkpoint=name) == qs.audit(name).count == SOLUTIONS[9]
    assert os.listdir() == [name]


def test_counts_beyond_64_bits_are_kept_exactly(path):
    database = Database(path)
    with checkpoint_writer.opened(database, 29, lambda: None) as writer:
        writer.add(5, 2**100 + 1)
    with checkpoint_writer.opened(database, 29, lambda: None) as writer:
        assert writer.ledger.total == 2**100 + 1


def foreign_database(path, journal_mode):
    path.unlink()
    sql(path, f"PRAGMA journal_mode = {journal_mode}")
    sql(path, "CREATE TABLE run (n)")


def foreign_database_that_needs_recovery(path):
    other = path.with_name("other")
    with closing(sqlite3.connect(other, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        path.write_bytes(other.read_bytes())
        path.with_name("run.db-wal").write_bytes(path.with_name("other-wal").read_bytes())


def row_from_another_board(path):
    other = finished_run(path.with_name("other"), 13)
    sql(path, "REPLACE INTO units VALUES (?, ?, ?, ?)", *sql(other, "SELECT * FROM units WHERE unit = 2")[0])


def row_from_an_unrecorded_save(path):
    sql(path, "INSERT INTO units VALUES (1, '8', 99, ?)", checksum("unit", 14, 1, 1, 8, 99))


def cut(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


REFUSALS = {
    "another board": (lambda path: (path.unlink(), unfinished_run(path, 13)), "another problem.*n = 13"),
    "newer format": (lambda path: sql(path, "PRAGMA user_version = 2"), "newer release.*format 2"),
    "newer plan": (lambda path: change_run(path, plan=999), "newer release.*plan 999"),
    "other units": (lambda path: change_run(path, units=999), "different plan"),
    "text": (lambda path: path.write_text("my thesis\n" * 99), "not a queenside checkpoint"),
    "one byte": (lambda path: path.write_text("\n"), "not a queenside checkpoint"),
    "foreign": (lambda path: foreign_database(path, "DELETE"), "other SQLite database"),
    "foreign WAL": (lambda path: foreign_database(path, "WAL"), "other SQLite database"),
    "foreign and unrecovered": (foreign_database_that_needs_recovery, "other SQLite database"),
    "cut in the header": (cut(50), "damaged"),
    "cut at a page": (cut(8192), "damaged"),
    "cut by a byte": (cut(-1), "damaged"),
    "changed size": (lambda path: sql(path, "UPDATE run SET n = 13"), "damaged"),
    "no run": (lambda path: sql(path, "DELETE FROM run"), "damaged"),
    "no units": (lambda path: sql(path, "DROP TABLE units"), "damaged"),
    "changed subtotal": (lambda path: sql(path, "UPDATE units SET subtotal = '8' WHERE unit = 2"), "unit 2"),
    "null subtotal": (lambda path: sql(path, "UPDATE units SET subtotal = NULL WHERE unit = 2"), "unit 2"),
    "moved row": (lambda path: sql(path, "UPDATE units SET unit = 3 WHERE unit = 2"), "damaged.*unit 3"),
    "copied row": (
        lambda path: sql(path, "INSERT INTO units SELECT -1, subtotal, save, checksum FROM units LIMIT 1"),
        "damaged.*unit -1",
    ),
    "another board's row": (row_from_another_board, "damaged.*unit 2"),
    "unrecorded row": (row_from_an_unrecorded_save, "damaged.*does not record"),
    "lost row": (lambda path: sql(path, "DELETE FROM units WHERE unit = 2"), "damaged.*lost 1 of"),
    "repaired checksum": (lambda path: forge(path, 2, 8), "damaged.*do not add up"),
    "lock's name taken": (lambda path: path.with_name("run.db-lock").write_text("mine"), "has the name"),
}


@pytest.mark.parametrize(("spoil", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_a_refused_file_is_named_explained_and_untouched(path, spoil, reason):
    spoil(unfinished_run(path))
    before = snapshot(path.parent)
    with pytest.raises(qs.CheckpointError, match=rf"run\.db .*{reason}"):
        qs.count(14, checkpoint=path)
    assert snapshot(path.parent) == before


def test_flipped_bytes_and_cuts_never_give_a_wrong_number(path):
    good = unfinished_run(path, 13).read_bytes()
    used = [at for at, byte in enumerate(good) if byte or at % 4096 < 112]
    generator = random.Random(7)
    spoiled = [good[: generator.randrange(1, len(good))] for _ in range(20)]
    for at in [*range(16, 112), *generator.sample(used, 300)]:
        spoiled.append(good[:at] + bytes([good[at] ^ 1 << generator.randrange(8)]) + good[at + 1 :])

    refused = 0
    for data in spoiled:
        path.write_bytes(data)
        try:
            assert qs.count(13, checkpoint=path, threads=1) == SOLUTIONS[13]
        except qs.CheckpointError:
            refused += 1
            assert path.read_bytes() == data
        assert os.listdir(path.parent) == ["run.db"]
    assert refused > len(spoiled) / 2


def test_a_file_of_many_pages_is_read_in_full(path, monkeypatch):
    monkeypatch.setattr(reader, "PAGE_ROWS", 3)
    assert qs.count(14, checkpoint=unfinished_run(path)) == qs.audit(path).count == SOLUTIONS[14]


def test_a_vacuumed_backup_resumes(path):
    sql(unfinished_run(path), "VACUUM INTO ?", str(path.with_name("backup.db")))
    assert qs.count(14, checkpoint=path.with_name("backup.db")) == SOLUTIONS[14]
    assert qs.audit(path.with_name("backup.db")).ok


def test_paths_that_cannot_be_checkpoints(tmp_path):
    for bad, reason in (tmp_path, "not a regular file"), (tmp_path / "no" / "x.db", "its folder"):
        with pytest.raises(qs.CheckpointError, match=reason):
            qs.count(8, checkpoint=bad)
    for bad in "", "a\0b", f"{tmp_path}/new/":
        with pytest.raises(ValueError, match=r"name of a file|NUL"):
            qs.count(8, checkpoint=bad)
    for bad in 1, True, b"x":
        with pytest.raises(TypeError, match="checkpoint"):
            qs.count(8, checkpoint=bad)
    for read in qs.audit, describe:
        with pytest.raises(qs.CheckpointError, match="does not exist"):
            read(tmp_path / "absent.db")
    assert not os.listdir(tmp_path)


def test_the_command_counts_describes_and_refuses(command, path):
    unfinished_run(path)
    facts = json.loads(command("info", path, "--json").stdout)
    assert (facts["state"], facts["n"], facts["count"]) == ("stopped", 14, None)
    assert command("count", 14, "--checkpoint", path).stdout == f"{SOLUTIONS[14]}\n"
    assert f"count: {SOLUTIONS[14]}\n" in command("info", path).stdout
    refused = command("count", 9, "--checkpoint", path)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(0, 20)), st.integers(0, 22), st.integers(0, 22))
def test_a_unit_set_is_a_set(members, start, stop):
    units, plain = UnitSet(), set()
    for unit in members:
        assert units.add(unit) == (unit not in plain)
        plain.add(unit)
    start, stop = sorted((start, stop))
    assert [unit for span in units.spans() for unit in range(*span)] == sorted(plain)
    assert [unit for gap in units.gaps(start, stop) for unit in range(*gap)] == sorted(
        set(range(start, stop)) - plain
    )
    assert list(units.at(range(1, len(units), 2))) == sorted(plain)[1::2]
    assert (start in units) == (start in plain)
    assert len(units.spans()) == sum(unit - 1 not in plain for unit in plain)


def test_empty_units_are_no_sign_of_speed(path):
    """At n = 24, the first 504 units are empty, and stand for 4% of the planned work."""
    plan = Plan(24)
    with opened(Database(path), 24, lambda: None) as writer:
        for unit in range(504):
            writer.add(unit, 0)
    facts, text = describe(path)
    assert plan.work(0, 504) > plan.work(0, plan.units) / 30
    assert (facts["fraction"], facts["seconds_left"], facts["finished_units"]) == (0, None, 504)
    assert "time left: not known yet" in text

    def stop_at_first_work(done, total):
        if done:
            raise InterruptedError(done / total)

    with pytest.raises(InterruptedError) as stopped:
        qs.count(24, threads=1, progress=stop_at_first_work)
    assert stopped.value.args[0] < 0.01
