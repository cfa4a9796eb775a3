"""Following a recipe: writing its files into a scratch folder, and compiling them."""

from __future__ import annotations

import os
import re
import unicodedata
from pathlib import Path

from queenside._compare.loading.recipes import PROGRAM, Recipe
from queenside._compare.running.outcomes import CannotRun, Outcome, headline
from queenside._compare.running.processes import Child, Overrun
from queenside._native import MEGABYTE, decode
from queenside._support.text import clipped

_COMPILE_SECONDS = 120.0
_COMPILE_MEMORY = 4096 * MEGABYTE
_PASTED = "\u00a0\u200b\u2018\u2019\u201c\u201d\u2013\u3000"
_DRIVER_LINES = re.compile(
    r'(?m)^  File "driver\.py".*\n(?:    .*\n)*'
    r"|^\tat (?:QueensideDriver|java\.base/(?:jdk\.internal|java\.lang)\.reflect)\b.*\n?"
    r"|^In file included from driver\..*\n"
)


def build(recipe: Recipe, folder: str) -> tuple[str, ...]:
    """The command that runs the program, in that folder."""
    for name, text in recipe.files.items():
        Path(folder, name).write_bytes(text.encode("utf-8", "replace"))
    failures = []
    for command in recipe.compile:
        failure = _compile(command, recipe, folder)
        if failure is None:
            break
        failures.append(failure)
    if failures and len(failures) == len(recipe.compile):
        raise CannotRun(failures[0])
    return (os.path.join(folder, PROGRAM),) if recipe.run == (PROGRAM,) else recipe.run


def _compile(command: tuple[str, ...], recipe: Recipe, folder: str) -> Outcome | None:
    try:
        compiler = Child(
            command, given=b"", folder=folder, environment={"LC_MESSAGES": "C", "TMPDIR": folder}
        )
    except OSError as error:
        return Outcome("error", f"cannot run {command[0]}: {error.strerror}", cause="missing_tool")
    try:
        status = compiler.next_message(compiler.started + _COMPILE_SECONDS, _COMPILE_MEMORY)["status"]
    except Overrun as over:
        return Outcome(
            "error", f"it does not compile: the compiler needs too much {over.what}", cause="compile_error"
        )
    finally:
        compiler.close()
    if status == 0:
        return None
    told = in_users_names(decode(bytes(compiler.stdout.data + compiler.stderr.data)), recipe, folder).strip()
    summary = f"it does not compile{headline(told)}{_pasted_character(told, recipe)}"
    return Outcome("error", f"{summary}\n{clipped(told, 4_000)}".strip(), cause="compile_error")


def _pasted_character(told: str, recipe: Recipe) -> str:
    """Web pages and word processors put these into code, and compilers name them only by number."""
    lines = recipe.source.text.split("\n")
    for number in re.findall(rf"{re.escape(recipe.source.name)}:(\d{{1,7}})", told)[:1]:
        for letter in "".join(lines[int(number) - 1 : int(number)]).partition("//")[0]:
            if letter in _PASTED:
                return f"; line {number} has a {unicodedata.name(letter).lower()}"
    return ""


def in_users_names(message: str, recipe: Recipe, folder: str) -> str:
    """A compiler's or a runtime's message, about the user's file and not about our copy of it."""
    for prefix in (os.path.realpath(folder), folder):
        message = message.replace(prefix + os.sep, "")
    copy = re.escape(next(iter(recipe.files)))
    return re.sub(rf"\b{copy}\b", lambda _: recipe.source.name, _DRIVER_LINES.sub("", message))
