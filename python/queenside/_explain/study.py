"""The child process that studies one solver: its answers, its search, its fault and its work."""

from __future__ import annotations

import ast
import os
import pickle
import re
import sys
import time
import traceback
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from queenside._explain.job import Findings, Job
from queenside._explain.queens import speed, wrong_runs
from queenside._explain.queens.diagnosis import Diagnosis
from queenside._explain.queens.follower import Follower
from queenside._explain.queens.reading import accounts_for
from queenside._explain.queens.steps import own_search
from queenside._explain.queens.tree import Tree
from queenside._explain.repair.trials import LARGEST_CURED, Cure, find_cures
from queenside._explain.runner import Run, Runner
from queenside._explain.sizes import Sizes
from queenside._run import outcomes
from queenside._run.messages import Tell, private_streams
from queenside._run.processes import confine_to
from queenside._run.programs import ON_COMMAND_LINE
from queenside._support.text import clipped, limit_in_seconds, ranges

_USUAL_SIZE = 6
#: How many more wrong sizes are searched, if the smallest has no step that shows the mistake.
_FURTHER_SIZES = 2
#: The sizes of the calls before the one that shows whether it keeps state. That one repeats the first.
_AGAIN = (4, 5)
_NO_SOURCE = (
    "Its source cannot be found, or has changed since it was loaded, so only its answers were checked."
)
#: In seconds: too little to do anything in, and the longest run whose steps are all counted.
_NO_TIME, _COUNTED = 0.1, 0.4
_OUT_OF_TIME = "No time was left to follow its search. Give it a longer timeout."
_NOT_FOLLOWED = "Its search could not be followed, so there is no board or player."
#: The longest wait for the start of the largest size, when that is in compiled code.
_LONGEST_LOOK_SECONDS = 2.0
_REACHES_OUT = re.compile(r"\b(?:os|shutil|subprocess|socket|pathlib|Path|open(?!\(0\)))\b")
_NO_EDITS = "No change to it was tried, because it may use files or programs, and it is not confined."


def main(own_path: list[str]) -> None:
    requests, tell = private_streams()
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True  # the user's folder stays as it was
    job, scratch = pickle.load(requests)
    if job.solver.recipe:
        sys.path[:] = [os.getcwd(), *own_path]
    try:
        Study(job, scratch, tell).conduct()
    except Exception:
        tell(failure=traceback.format_exc())
    tell(studied=True)


class Study:
    """Each time that it knows more, it tells its `findings`: the solver may yet end this process."""

    def __init__(self, job: Job, scratch: str, tell: Tell) -> None:
        self._job, self._solver, self._scratch, self._tell = job, job.solver, scratch, tell
        self._runner = Runner(job.solver, time.monotonic() + job.seconds, scratch)
        self._sizes = Sizes(self._runner, self._is_stuck, self._announce)
        self._notes = [*job.solver.shape.notes] if job.solver.text else [_NO_SOURCE]
        self._notes += [f"It {ON_COMMAND_LINE}."] * (job.solver.shape.command_line is not None)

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
        self._tell(running=n, if_too_slow=vars(so_far) if is_trusted and self._job.n is None else None)

    def _too_slow(self, sizes: list[int]) -> str:
        limit = limit_in_seconds(self._job.seconds)
        return f"It was too slow to be checked at n = {ranges(sizes)}, with a timeout of {limit}."

    def _is_stuck(self, n: int) -> bool:
        return bool(self._solver.text) and wrong_runs.stuck_turn(self._follower.log(n)) is not None

    def conduct(self) -> None:
        asked = self._job.n
        if not self._solver.reads_n:  # its own size may take long, so it is not waited for
            self._tell(running=asked or 1)
            if (run := self._runner.run(asked or 1, 1.0)).ignored_input and run.verdict in (
                "wrong",
                "unfinished",
            ):
                self._tell_of_wrong(run, self._diagnose(run))
                return
        failures = self._sizes.failures()
        failure = next(failures, None)
        if failure and failure.verdict == "unfinished" and failure.seconds < _NO_TIME:
            self._tell(unchecked="")
        elif failure and (
            misuse := self._solver.text
            and wrong_runs.takes_no_size(ast.parse(self._solver.text), self._solver.function)
        ):
            self._tell_without_a_search(failure.n, "Wrong. ", misuse)
        elif failure and (left_over := self._runner.left_over()):
            self._conclude_afresh(failure, left_over)
        elif failure or not self._tell_if_it_keeps_state():
            self._conclude(failure, failures)

    def _conclude(self, failure: Run | None, failures: Iterator[Run]) -> None:
        sizes, asked = self._sizes, self._job.n
        if asked is not None and sizes.run(asked).verdict == "right":
            self._tell_of_right(asked, failure)
        elif asked is not None and asked not in sizes.too_slow:
            self._tell_of_wrong_size(sizes.run(asked), failure)
        elif asked is not None and failure is None:
            self._tell(
                unchecked=f"n = {asked}; it is right at n = {ranges([run.n for run in sizes.right()])}"
            )
        elif failure is None:
            self._tell_of_right(min(_USUAL_SIZE, sizes.right()[-1].n), None)
            self._tell(within=_LONGEST_LOOK_SECONDS)
            if late := sizes.late_failure():
                self._tell_of_wrong(late, self._diagnose(late))
        else:
            diagnosis = self._diagnose(failure)
            if diagnosis.cause == "unknown" and self._solver.text and self._follower.reading:
                for larger in islice(failures, _FURTHER_SIZES):
                    if (other := self._diagnose(larger)).cause != "unknown":
                        failure, diagnosis = larger, other
                        break
            self._tell_of_wrong(failure, diagnosis)

    def _conclude_afresh(self, as_it_is: Run, left_over: dict[str, tuple[str, str]]) -> None:
        """Left-over values would make a right line seem wrong, so the study starts again without them."""
        values = (
            f"`{name}` is {clipped(now, 40)}, not {clipped(first, 40)}"
            for name, (now, first) in left_over.items()
        )
        them = "them" if len(left_over) > 1 else "it"
        words = f"It starts from left-over globals: {'; '.join(values)}. Run the cell that sets {them} again."
        self._runner.starts_afresh = True
        self._sizes = Sizes(self._runner, self._is_stuck, self._announce)
        vars(self).pop("_follower", None)
        failures = self._sizes.failures()
        if failure := next(failures, None):
            self._notes.append(f"{words} What is shown is a run that starts afresh.")
            self._conclude(failure, failures)
            return
        sentences = [words, "It is right when it starts afresh.", *self._why_the_next_call_fails()]
        self._tell_without_a_search(
            as_it_is.n, f"Wrong at n = {as_it_is.n}. ", Diagnosis("keeps_state", sentences)
        )

    def _tell_if_it_keeps_state(self) -> bool:
        if sentences := self._why_the_next_call_fails():
            opening = "Wrong. Its first call is right. "
            self._tell_without_a_search(_AGAIN[0], opening, Diagnosis("keeps_state", sentences))
        return bool(sentences)

    def _why_the_next_call_fails(self) -> list[str]:
        if not self._solver.shares_a_process:
            return []
        self._announce(n := _AGAIN[0])
        run = self._runner.run(n, float("inf"), earlier=_AGAIN)
        if run.verdict not in ("wrong", "crashed"):
            return []
        fault = run.outcome.detail.removesuffix(".") or f"raised {type(run.error).__name__}"
        sentences = [f"After earlier calls in the same process, n = {n} is wrong: {fault}."]
        if names := " and ".join(f"`{name}`" for name in run.changed):
            sentences.append(f"Those calls changed {names}.")
        sentences.append("Reset any global counter or list at the start of each call.")
        return (
            sentences + ["On LeetCode, all the tests share one process."] * self._solver.shape.is_for_leetcode
        )

    def _tell_without_a_search(self, n: int, opening: str, diagnosis: Diagnosis) -> None:
        findings = self._findings(n, opening + "\n".join(diagnosis.sentences))
        findings.cause = diagnosis.cause
        self._report(findings)

    def _findings(self, n: int, message: str) -> Findings:
        solver = self._solver
        numbered = enumerate(solver.text.rstrip().split("\n") if solver.text else [], 1)
        source = tuple(pair for pair in numbered if solver.own_lines is None or pair[0] in solver.own_lines)
        return Findings(solver.name, n, message=message, source=source, origins=solver.origins)

    def _report(self, findings: Findings) -> None:
        notes = [*self._notes]
        if slow := sorted(self._sizes.too_slow):
            notes.append(self._too_slow(slow))
        findings.notes = tuple(dict.fromkeys(notes))
        self._tell(findings=vars(findings))

    def _tell_of_right(self, n: int, failure: Run | None) -> None:
        right = self._sizes.right()
        message = f"Right at n = {ranges([run.n for run in right])}."
        if failure:
            message = f"Right at n = {n}, but not at n = {failure.n}. Leave n out to see why."
        self._notes += (f"It {run.outcome.detail}." for run in right if run.n == n and run.outcome.detail)
        findings = self._findings(n, message)
        self._report(findings)
        tree = self._add_work(findings)
        if failure is None:
            sample = self._follower.sample if findings.method and self._follower.sample_log.is_whole else None
            findings.advice = tuple(speed.advice(self._runner, right, tree or sample, findings.method))
        self._finish(findings, None)

    def _diagnose(self, run: Run) -> Diagnosis:
        diagnosis = wrong_runs.from_the_outside(run, self._sizes)
        self._report(self._of_wrong(run, diagnosis))
        return wrong_runs.diagnose(run, self._sizes, self._follower) if self._solver.text else diagnosis

    def _of_wrong(self, run: Run, diagnosis: Diagnosis) -> Findings:
        answer = [wrong_runs.about_the_answer(run)] if run.verdict == "wrong" else []
        if self._job.confine and self._solver.recipe and run.error and outcomes.is_refusal(f"{run.error!r}"):
            answer.append(f"{outcomes.CONFINED[0].upper()}{outcomes.CONFINED[1:]}.")
        sentences = [*diagnosis.sentences, *answer, *diagnosis.remedies]
        findings = self._findings(run.n, "")
        opening = "Wrong. " if diagnosis.cause == "ignores_n" else f"Wrong at n = {run.n}. "
        findings.message = findings.in_own_numbers(opening + "\n".join(sentences))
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
        self._report(self._of_wrong(run, diagnosis))
        if not self._solver.text:
            return
        _add_cures(diagnosis, self._cures(run, diagnosis))
        findings = self._of_wrong(run, diagnosis)
        if diagnosis.cause != "ignores_n":  # or its search is on another board
            self._add_work(findings)
        self._finish(findings, diagnosis)

    def _cures(self, run: Run, diagnosis: Diagnosis) -> list[Cure]:
        follower = self._follower
        logs = [] if run.ignored_input else [follower.log(run.n), follower.sample_log]
        # Nobody has read an edited copy, even of the user's own function.
        if not (self._job.confine and confine_to(self._scratch)) and _REACHES_OUT.search(self._solver.text):
            self._notes.append(_NO_EDITS)
            return []
        return (
            find_cures(self._runner, follower.program, run, logs, diagnosis.lines)
            if run.n <= LARGEST_CURED
            else []
        )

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


def _add_cures(diagnosis: Diagnosis, cures: Sequence[Cure]) -> None:
    if not cures:
        return
    best, *others = cures
    if best.edit.undoes and diagnosis.cause not in ("crashes", "never_ends", "not_undone"):
        diagnosis.cause = "not_undone"
        diagnosis.sentences.append(
            f"What line {best.edit.undoes} does is not undone when the queen is taken off."
        )
    if best.edit.keeps_result:
        diagnosis.remedies.append(f"Line {best.edit.lines[0]} drops the result of its call.")
    only = ", though not at every size," * (len(best.sizes) == 1)
    diagnosis.remedies.append(f"It is right at n = {ranges(best.sizes)}{only} if {best.words}.")
    seen, more = diagnosis.lines, (line for cure in others for line in cure.edit.lines)
    diagnosis.lines = [*best.edit.lines, *seen[:1], *more, *seen[1:]]
