"""Options that several subcommands share. The library checks their values."""

from __future__ import annotations

import argparse


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, metavar="K", help="use K threads (default: every core)")


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="give up after this long, with exit status 124"
    )
    parser.set_defaults(timeout_ends_command=True)


def add_progress(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a progress bar on standard error (default: only for a long run at a terminal)",
    )


def add_confine(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-confine", dest="confine", action="store_false", help="let source files do all that you can"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def print_json(value: object) -> None:
    import json

    print(json.dumps(value))
