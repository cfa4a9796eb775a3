"""Picks the diagnosis for a run that failed."""

from __future__ import annotations

from queenside._explain.faults import wrong_runs
from queenside._explain.faults.deviations import LARGEST_LISTED, counted_nodes, first_deviation
from queenside._explain.faults.diagnosis import Diagnosis
from queenside._explain.faults.wrong_steps import WrongSteps
from queenside._explain.following.follower import Follower
from queenside._explain.running.runner import Run
from queenside._explain.running.sizes import Sizes

#: In seconds. A longer run has too many events, so only its start is recorded.
_RECORDED_WHOLE = 0.02


def from_the_outside(run: Run, sizes: Sizes) -> Diagnosis:
    """What can be told without a recording."""
    if run.verdict == "crashed":
        return wrong_runs.crash(run)
    if run.verdict == "unfinished":
        return wrong_runs.never_ends(run, sizes.before(run.n))
    # A solver that always says 0 or 1 is more likely to be broken in another way.
    if (run.answer or 0) > 1 and all(sizes.run(n).answer == run.answer for n in range(1, 6)):
        return Diagnosis("ignores_n", [f"It gives {run.answer} for every n from 1 to 5."])
    return Diagnosis("unknown", [])


def diagnose(run: Run, sizes: Sizes, follower: Follower) -> Diagnosis:
    diagnosis = from_the_outside(run, sizes)
    log = follower.log(run.n, is_needed_whole=run.verdict == "wrong" and run.busy_seconds < _RECORDED_WHOLE)
    if diagnosis.cause == "unknown":
        found = _first_mistake(run, follower) if follower.repeats(run) else None
        return found or wrong_runs.never_called(follower.program, follower.sample_log) or diagnosis
    if diagnosis.cause == "ignores_n":
        diagnosis.lines = [node.lineno for node in wrong_runs.fixed_sizes(follower.program.tree, run.answer)]
        return diagnosis
    if run.verdict == "unfinished":
        wrong_runs.add_endless_loop(diagnosis, follower.recorder, log)
    elif follower.repeats(run):
        wrong_runs.add_values_of_crash(diagnosis, run, follower.recorder, log)
    if log.events and follower.reading and (tree := follower.tree(run.n)):
        standing = [node for node in tree.node_of[log.events[-1].scope].path() if node.is_placed]
        diagnosis.queens = [follower.reading.shown(node.square) for node in standing]
    return diagnosis


def _first_mistake(run: Run, follower: Follower) -> Diagnosis | None:
    reading, tree = follower.reading, follower.tree(run.n)
    if reading is None or tree is None:
        return None
    # Without the statement that counts, only an answer that fits the tree shows that it was read well.
    if not reading.counting and run.answer != len(counted_nodes(tree)):
        return None
    if deviation := first_deviation(tree, follower.sample, follower.uses_mirror):
        return WrongSteps(follower.recorder, reading, tree, follower.sample).describe(deviation)
    is_checked = tree.log.is_whole and tree.n <= LARGEST_LISTED
    return wrong_runs.wrong_sum(run, tree, reading, follower.uses_mirror) if is_checked else None
