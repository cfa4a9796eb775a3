"""`progress=`: the caller's function, and when a bar shows and what it says."""

import io
import sys
from types import SimpleNamespace

import pytest

import queenside as qs
from published import SOLUTIONS
from queenside._support import progress
from queenside._support.text import rough_duration


class Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.fixture
def show(monkeypatch):
    """Plays (seconds, done, total) reports on a made-up clock, and gives the lines that were drawn."""

    def play(reports, wanted=None, stream=None):
        stream = stream or Terminal()
        now = 0
        with monkeypatch.context() as patch:
            patch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: now))
            patch.setattr(sys, "stderr", stream)
            with progress.reporter(wanted, "Counting") as report:
                for seconds, done, total in reports:
                    now = seconds
                    if report:
                        report(done, total)
        return stream.getvalue().split("\r")[1:]

    return play


def test_a_short_run_shows_nothing(show):
    assert show([(0.5, 1, 3), (1.0, 2, 3)]) == []


def test_a_long_run_at_a_terminal_shows_a_bar_and_wipes_it(show):
    bar, *after = show([(0, 0, 100), (10, 25, 100)])
    assert "25%" in bar
    assert "10 s so far, about 30 s left" in bar
    assert after[-2:] == [" " * 79, ""]


def test_a_pipe_gets_nothing_unless_it_asks(show):
    reports = [(0, 0, 100), (10, 25, 100)]
    assert show(reports, stream=io.StringIO()) == []
    lines = show(reports, True, io.StringIO())
    assert "100%" in lines[-1]
    assert lines[-1].endswith("\n")
    assert "".join(lines).isascii()


def test_false_hides_the_bar_at_a_terminal(show):
    assert show([(0, 0, 100), (10, 25, 100)], False) == []


def test_work_from_a_checkpoint_does_not_flatter_the_estimate(show):
    assert "about 90 s left" in show([(0, 90, 100), (10, 91, 100)])[0]


def test_there_is_no_estimate_without_evidence(show):
    assert show([(0, 0, 0), (10, 0, 0)])[0] == "Counting: 10 s so far"
    assert "left" not in show([(0, 0, 100), (10, 0, 100)])[0]


def test_the_bar_is_redrawn_a_few_times_a_second_at_most(show):
    assert len(show([(2 + step / 1000, step, 1000) for step in range(1000)])) <= 10


def test_a_terminal_that_goes_away_does_not_end_the_count(monkeypatch):
    closed = io.StringIO()
    closed.close()
    for stream in closed, None:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stderr", stream)
            assert qs.count(8, progress=True) == 92


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (59, "59 s"),
        (150, "150 s"),
        (210, "3.5 min"),
        (36_000, "10 h"),
        (864_000, "10 days"),
        (1e11, "3,200 years"),
    ],
)
def test_durations_use_a_natural_unit(seconds, text):
    assert rough_duration(seconds) == text


@pytest.mark.parametrize(("n", "method"), [(4, "auto"), (17, "auto"), (14, "bitmask")])
def test_a_function_sees_progress_rise_to_the_end(n, method, capsys):
    calls = []
    assert qs.count(n, method=method, progress=lambda *call: calls.append(call)) == SOLUTIONS[n]
    fractions = [done / total for done, total in calls]
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert capsys.readouterr() == ("", "")


def test_an_error_in_the_function_stops_the_count_and_reaches_the_caller():
    def give_up(done, total):
        raise KeyError("enough")

    with pytest.raises(KeyError, match="enough"):
        qs.count(24, progress=give_up)
