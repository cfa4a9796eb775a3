"""`queenside info`."""

from __future__ import annotations

import argparse

from queenside.cli import options, status
from queenside.machine import info


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", nargs="?", metavar="FILE", help="a checkpoint to describe")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    facts: object
    if arguments.checkpoint is None:
        facts = machine = info()
        shown = {**machine, "simd": ", ".join(machine["simd"])}
        text = "\n".join(f"{name}: {value}" for name, value in shown.items())
    else:
        from queenside.runs import describe

        facts, text = describe(arguments.checkpoint)

    if arguments.json:
        options.print_json(facts)
    else:
        print(text)
    return status.ANSWER
