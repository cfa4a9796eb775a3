"""Standard input and output for one run. They are real files, since fast solvers bypass `sys.stdin`."""

from __future__ import annotations

import builtins
import io
import os
import sys
from contextlib import suppress

from queenside._native import MEGABYTE, decode

_MOST_OUTPUT = 16 * MEGABYTE


class Streams:
    def __init__(self) -> None:
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        self._input = os.open(".queenside-input", flags)
        self._output = os.open(".queenside-output", flags)
        self._errors = os.open(os.devnull, os.O_WRONLY)
        self._builtins = {name: getattr(builtins, name) for name in ("input", "print")}

    def connect(self, given: str) -> None:
        for file, target in (self._input, 0), (self._output, 1):
            os.ftruncate(file, 0)
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, target)
        os.dup2(self._errors, 2)
        os.write(self._input, given.encode())
        os.lseek(self._input, 0, os.SEEK_SET)
        vars(builtins).update(self._builtins)
        vars(sys).update(stdin=_text(0, "r"), stdout=_text(1, "w"), stderr=_text(2, "w"))
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout)

    def was_read(self) -> bool:
        return os.lseek(self._input, 0, os.SEEK_CUR) > 0

    def printed(self) -> str:
        for stream in (sys.stdout, sys.__stdout__):
            with suppress(Exception):  # the solver may have closed it, or put anything there
                stream.flush()  # type: ignore[union-attr]
        size = min(os.lseek(self._output, 0, os.SEEK_END), _MOST_OUTPUT)
        os.lseek(self._output, 0, os.SEEK_SET)
        return decode(os.read(self._output, size))


def _text(file: int, mode: str) -> io.TextIOWrapper:
    raw = io.FileIO(file, mode, closefd=False)
    buffered = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    return io.TextIOWrapper(buffered, encoding="utf-8", errors="backslashreplace", newline="\n")
