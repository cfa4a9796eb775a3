"""`queenside audit`."""

from __future__ import annotations

import argparse
from dataclasses import asdict

from queenside.cli import options, status
from queenside.errors import CheckpointError
from queenside.runs import salvaging
from queenside.runs.auditing import DEFAULT_SAMPLE, examine
from queenside.runs.database import Database
from queenside.wording import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", metavar="FILE", help="a checkpoint, finished or not")
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--sample",
        type=int,
        metavar="K",
        help=f"recount K units picked at random (default: {DEFAULT_SAMPLE})",
    )
    size.add_argument("--all", action="store_true", help="recount every finished unit")
    parser.add_argument("--seed", type=int, metavar="S", help="pick the same sample each time")
    parser.add_argument("--salvage", metavar="NEW", help="copy the good units to a new checkpoint, NEW")
    options.add_threads(parser)
    options.add_timeout(parser)
    options.add_progress(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    target = None if arguments.salvage is None else Database(arguments.salvage)
    if target:
        salvaging.require_new(target)  # before the recount, which can take long
    sample = DEFAULT_SAMPLE if arguments.sample is None else arguments.sample
    facts: dict[str, object]
    try:
        report, contents = examine(
            arguments.checkpoint,
            None if arguments.all else sample,
            arguments.seed,
            arguments.threads,
            arguments.progress,
            arguments.timeout,
        )
    except CheckpointError as error:
        if target is None:
            raise
        facts = {"ok": False, "problems": [str(error)]}
        text = f"problem: {printable(str(error))}\naudit FAILED"
        differing: tuple[int, ...] = ()
    else:
        if target:
            salvaging.require_no_hidden_fault(contents, report)
        count_text = None if report.count is None else str(report.count)
        facts = {"ok": report.ok, **asdict(report), "count_text": count_text}
        text, differing = str(report), report.differing

    if target:
        facts["salvaged"] = kept = salvaging.salvage(arguments.checkpoint, target, differing)
        text += f"\nsalvaged: {kept:,} of its units, into {printable(target.name)}"
    if arguments.json:
        options.print_json(facts)
    else:
        print(text)
    return status.ANSWER if facts["ok"] else status.NO
