"""The last search of `unique=True` shows its progress, and keeps its work beside the checkpoint."""

import pytest

import queenside as qs
from published import UNIQUE
from queenside._search.long_counts import symmetric
from queenside._search.long_counts.checkpoint.database import Database
from queenside._support.waiting import Deadline


@pytest.fixture(autouse=True)
def _save_at_once(monkeypatch):
    monkeypatch.setattr(symmetric, "SAVE_SECONDS", 0)


def test_a_stopped_search_has_reported_progress_and_saved_it(tmp_path):
    def stop_after_a_part(done, total):
        assert done < total
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        symmetric.count_unique(28, 0, 1, Database(tmp_path / "run"), Deadline(), stop_after_a_part)
    assert symmetric._load(tmp_path / "run-unique", 28)


def test_saved_parts_are_used_and_damaged_ones_are_searched_again(tmp_path):
    path, saved = tmp_path / "run", tmp_path / "run-unique"
    assert qs.count(13, unique=True, checkpoint=path) == UNIQUE[13]
    first, *rest = saved.read_text().splitlines()
    part, value = map(int, first.split()[:2])
    for code, extra in (("0" * 16, 0), (symmetric._code(13, part, value + 8), 1)):
        saved.write_text("\n".join([f"{part} {value + 8} {code}", *rest[::2]]))
        assert qs.count(13, unique=True, checkpoint=path) == UNIQUE[13] + extra
