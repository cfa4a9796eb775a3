"""Reading a source file, whatever editor saved it."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from queenside._native import MEGABYTE, decode
from queenside._solver.languages import SUFFIXES, language_of
from queenside._support import arguments
from queenside._support.text import megabytes

_LARGEST = 4 * MEGABYTE
_CODING = r"\A((?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)"


@dataclass(frozen=True)
class Source:
    """`name` is what messages call it. `folder` is where its neighbours are, if it came from a file."""

    name: str
    text: str
    language: str
    folder: str | None = None


class UnusableSource(Exception):
    """The message says why nothing can be run."""


class DoesNotCompile(UnusableSource):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def read_source(path: str, language: str | None = None) -> Source:
    language = language or language_of(path)
    if language is None:
        endings = ", ".join(suffixes[0] for suffixes in SUFFIXES.values())
        raise arguments.bad_value(
            f"the name of a source file ends in one of {endings}, and {path!r} does not"
        )
    try:
        with open(path, "rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise UnusableSource(f"the file cannot be read: {error.strerror}") from None
    if len(data) > _LARGEST:
        raise UnusableSource(f"the file is larger than {megabytes(_LARGEST)}")
    text = decode(data)
    return source_of(os.path.basename(path), text, language, os.path.dirname(os.path.abspath(path)))


def source_of(name: str, text: str, language: str, folder: str | None = None) -> Source:
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")  # some Windows editors end a file with Ctrl-Z
    if language == "Python":
        text = re.sub(_CODING, r"\1utf-8", text)  # that is how we will save it
    if not text.strip():
        raise UnusableSource("it is empty")
    return Source(name, text, language, folder)


def no_such_file(path: str) -> ValueError:
    """Names that sites generate hold spaces and dashes that look like the usual ones, but are not."""
    found = os.curdir
    for part in re.split(r"(?<=.)[/\\]+" if os.sep == "\\" else r"(?<=.)/+", path):
        if not os.path.exists(os.path.join(found, part)):
            with suppress(OSError):
                part = next((name for name in os.listdir(found) if _looks(name) == _looks(part)), part)
        found = os.path.join(found, part)
    message = f"there is no file {path!r}"
    if os.path.exists(found):
        message += f"; there is {os.path.normpath(found)!r}, which only looks the same"
    return arguments.bad_value(message)


def _looks(name: str) -> str:
    return unicodedata.normalize("NFKC", name)
