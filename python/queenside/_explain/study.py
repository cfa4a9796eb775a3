"""The whole study of one solver: check it, follow it, find its fault, and weigh its work."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import cached_property
from itertools import islice

from queenside._explain import speed
from queenside._explain.faults import wrong_runs
from queenside._explain.faults.diagnosis import Diagnosis
from queenside._explain.following.follower import Follower
from queenside._explain.following.reading import accounts_for
from queenside._explain.following.tree import Tree
from queenside._explain.job import Findings, Job
from queenside._explain.running.runner import Run, Runner
from queenside._explain.running.sizes import Sizes
from queenside._explain.steps import own_search
from queenside._support.text import limit_in_seconds, ranges

_USUAL_SIZE = 6
#: How many more wrong sizes are searched, if the smallest has no step that shows the mistake.
_FURTHER_SIZES = 2
_NO_SOURCE = (
    "Its source cannot be found, or has changed since it was loaded, so only its answers were checked."
)
#: In seconds: too little to do anything in, and the longest run whose steps are all counted.
_NO_TIME, _COUNTED = 0.1, 0.4
_OUT_OF_TIME = "No time was left to follow its search. Give it a longer timeout."
_NOT_FOLLOWED = (
    "Its search could not be followed. `explain` follows most recursive functions that try one square in "
    "each turn of a loop, but not a stack of your own or `permutations`."
)


class Study:
    """Each time that it knows more, it tells its `findings`: the solver may yet end this process."""

    def __init__(self, job: Job, tell: Callable[..., None]) -> None:
        self._job, self._solver, self._tell = job, job.solver, tell
        self._runner = Runner(job.solver, time.monotonic() + job.seconds)
        self._sizes = Sizes(self._runner, self._is_stuck, self._announce)
        self._notes = [*job.solver.notes] if job.solver.text else [_NO_SOURCE]

    @cached_property
    def _follower(self) -> Follower:
        return Follower(
            self._runner, lambda: any(run.verdict == "wrong" for run in self._sizes.runs.values())
        )

    def _announce(self, n: int) -> None:
        """Compiled code cannot be interrupted, so the caller may have to end a run that is only slow."""
        right = [run.n for run in self._sizes.right()]
        so_far = self._findings(_USUAL_SIZE, f"Right at n = {ranges(right)}.")
        so_far.notes = (self._too_slow([n]),)
        is_trusted = _USUAL_SIZE in right and len(right) == len(self._sizes.runs)
        self._tell(running=n, if_too_slow=so_far if is_trusted else None)

    def _too_slow(self, sizes: list[int]) -> str:
        limit = limit_in_seconds(self._job.seconds)
        return f"It was too slow to be checked at n = {ranges(sizes)}, with a timeout of {limit}."

    def _is_stuck(self, n: int) -> bool:
        return bool(self._solver.text) and wrong_runs.stuck_turn(self._follower.log(n)) is not None

    def conduct(self) -> None:
        if not self._solver.reads_n and self._tell_if_it_ignores_n():
            return
        sizes, asked = self._sizes, self._job.n
        failures = sizes.failures()
        failure = next(failures, None)
        if failure and failure.verdict == "unfinished" and failure.seconds < _NO_TIME:
            self._tell(had_no_chance=True)
            return
        if failure and failure.verdict == "wrong" and failure.ignored_input and sizes.run(4).ignored_input:
            self._tell_that_it_ignores_n(
                asked or failure.n, wrong_runs.ignores_n(failure, self._follower.program.tree)
            )
        elif asked is not None and sizes.run(asked).verdict == "right":
            self._tell_of_right(asked, failure)
        elif asked is not None and asked not in sizes.too_slow:
            self._tell_of_wrong_size(sizes.run(asked), failure)
        elif failure is None:
            self._tell_of_right(min(_USUAL_SIZE, sizes.right()[-1].n), None)
        else:
            diagnosis = self._diagnose(failure)
            if diagnosis.cause == "unknown" and self._solver.text and self._follower.reading:
                for larger in islice(failures, _FURTHER_SIZES):
                    if (other := self._diagnose(larger)).cause != "unknown":
                        failure, diagnosis = larger, other
                        break
            self._tell_of_wrong(failure, diagnosis)

    def _findings(self, n: int, message: str) -> Findings:
        solver = self._solver
        numbered = enumerate(solver.text.rstrip().split("\n") if solver.text else [], 1)
        source = tuple(pair for pair in numbered if solver.own_lines is None or pair[0] in solver.own_lines)
        return Findings(solver.name, n, message=message, source=source)

    def _report(self, findings: Findings) -> None:
        notes = [*self._notes]
        if slow := sorted(self._sizes.too_slow):
            notes.append(self._too_slow(slow))
        findings.notes = tuple(dict.fromkeys(notes))
        self._tell(findings=findings)

    def _tell_if_it_ignores_n(self) -> bool:
        """Its own size may take long, so the run need not end if its source shows that size."""
        n = self._job.n or 1
        self._tell(running=n)
        run = self._runner.run(n, 1.0)
        if not run.ignored_input or run.verdict == "crashed":
            return False
        diagnosis = wrong_runs.ignores_n(run, self._follower.program.tree)
        if run.verdict == "unfinished" and not diagnosis.lines:
            return False
        self._tell_that_it_ignores_n(n, diagnosis)
        return True

    def _tell_that_it_ignores_n(self, n: int, diagnosis: Diagnosis) -> None:
        findings = self._findings(n, "Wrong. " + "\n".join(diagnosis.sentences))
        findings.cause, findings.lines = diagnosis.cause, tuple(diagnosis.lines[:3])
        self._report(findings)

    def _tell_of_right(self, n: int, failure: Run | None) -> None:
        right = self._sizes.right()
        message = f"Right at n = {ranges([run.n for run in right])}."
        if failure:
            message = f"Right at n = {n}, but not at n = {failure.n}. Leave n out to see why."
        self._notes += (f"It {run.detail}." for run in right if run.n == n and run.detail)
        findings = self._findings(n, message)
        self._report(findings)
        tree = self._add_work(findings)
        if failure is None:
            sample = self._follower.sample if findings.method and self._follower.sample_log.is_whole else None
            findings.advice = tuple(speed.advice(self._runner, right, tree or sample, findings.method))
        self._finish(findings, None)

    def _diagnose(self, run: Run) -> Diagnosis:
        # A right solver does not wait for these to load.
        from queenside._explain.faults.diagnosing import diagnose, from_the_outside

        diagnosis = from_the_outside(run, self._sizes)
        self._report(self._of_wrong(run, diagnosis))
        return diagnose(run, self._sizes, self._follower) if self._solver.text else diagnosis

    def _of_wrong(self, run: Run, diagnosis: Diagnosis) -> Findings:
        answer = [wrong_runs.about_the_answer(run)] if run.verdict == "wrong" else []
        sentences = [*diagnosis.sentences, *answer, *diagnosis.remedies]
        findings = self._findings(run.n, f"Wrong at n = {run.n}. " + "\n".join(sentences))
        findings.cause, findings.lines = diagnosis.cause, tuple(dict.fromkeys(diagnosis.lines))[:3]
        findings.queens = None if diagnosis.queens is None else tuple(diagnosis.queens)
        findings.square = diagnosis.square
        return findings

    def _tell_of_wrong_size(self, run: Run, smallest: Run | None) -> None:
        """A large board may hide a mistake that a smaller one shows."""
        diagnosis = self._diagnose(run)
        if diagnosis.cause == "unknown" and smallest and smallest.n < _USUAL_SIZE < run.n:
            self._notes.append(f"It is wrong at n = {run.n} too, but n = {smallest.n} shows more.")
            run, diagnosis = smallest, self._diagnose(smallest)
        self._tell_of_wrong(run, diagnosis)

    def _tell_of_wrong(self, run: Run, diagnosis: Diagnosis) -> None:
        from queenside._explain.faults.suspects import add_cures
        from queenside._explain.repairs.trials import find_cures

        self._report(self._of_wrong(run, diagnosis))
        if not self._solver.text:
            return
        follower = self._follower
        logs = [follower.log(run.n), follower.sample_log]
        add_cures(diagnosis, find_cures(self._runner, follower.program, run, logs, diagnosis.lines), logs)
        findings = self._of_wrong(run, diagnosis)
        self._add_work(findings)
        self._finish(findings, diagnosis)

    def _add_work(self, findings: Findings) -> Tree | None:
        """Gives the whole tree at the size shown, if there is one."""
        if not self._solver.text:
            return None
        follower, n = self._follower, findings.n
        log = follower.log(n)
        findings.busiest, findings.is_cut_short = speed.busiest_lines(log), not log.is_whole
        reading, run = follower.reading, self._sizes.run(n)
        tree = follower.whole_tree(n) if run.error is None and run.busy_seconds < _COUNTED else None
        if reading is None or (tree and run.verdict == "right" and not accounts_for(tree, run.answer or 0)):
            if run.error is None:
                self._notes.append(_NOT_FOLLOWED if self._runner.seconds_left() > _NO_TIME else _OUT_OF_TIME)
            return None
        findings.method = speed.nearest_method(follower.sample, reading)
        if tree is None:
            self._notes += [f"Its search at n = {n} is too long to be counted."] * (run.error is None)
            return None
        nodes = [*tree.root.below()]
        findings.tried, findings.placed = len(nodes), sum(node.is_placed for node in nodes)
        findings.ladder = speed.ladder(n)
        return tree

    def _finish(self, findings: Findings, diagnosis: Diagnosis | None) -> None:
        self._report(findings)
        if self._job.wants_trace and findings.method:
            reading, tree = self._follower.reading, self._follower.tree(findings.n)
            assert reading is not None
            assert tree is not None
            findings.trace = own_search(self._follower.recorder, reading, tree, findings, diagnosis)
            self._report(findings)
