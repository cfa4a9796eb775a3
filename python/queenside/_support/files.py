"""Saving a file safely."""

from __future__ import annotations

import errno
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from queenside._support import arguments

#: Each kind of file that we write, and what such a file has near its start.
_MARKS = {
    "web page": rb"(?is)\A(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)*<(!doctype html|html)",
    "png": rb"\A\x89PNG",
    "svg": rb"\A(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg",
    "pdf": rb"\A%PDF",
    "list of subtotals": rb"\A\d+ \d+ \w+\r?\n",
}


def check_target(path: object, kind: str, sources: Iterable[str | int] = ()) -> str:
    """The name to save under. It may replace only a file of the same kind, and none that is in `sources`."""
    name = arguments.path("path", path)
    if os.path.isfile(name):
        with open(name, "rb") as file:
            start, target = file.read(4096), os.fstat(file.fileno())
        if any(os.path.exists(each) and os.path.samestat(target, os.stat(each)) for each in sources):
            why = "this command reads that file"
        elif start and not re.match(_MARKS[kind], start):
            why = f"that file exists, and is no {kind if ' ' in kind else kind.upper() + ' file'}"
        else:
            return name
        raise FileExistsError(errno.EEXIST, f"{why}, so it was left as it is; choose another name", name)
    return name


def save(path: str | os.PathLike[str], data: bytes, kind: str) -> None:
    """A failure leaves what was there before."""
    name = check_target(path, kind)
    try:
        if name.endswith(("/", os.sep)) or (os.path.exists(name) and not os.path.isfile(name)):
            # A pipe or a device must not be replaced, and `open` has the right error for a folder.
            with open(name, "wb") as stream:
                stream.write(data)
        else:
            _replace(os.path.realpath(name), data)
    except OSError as error:  # name the caller's file, not the temporary one
        raise OSError(error.errno, error.strerror, name) from None


def _replace(path: str, data: bytes) -> None:
    target = Path(path)
    draft = target.with_name(f".queenside-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
        if target.exists():
            target.open("ab").close()  # a rename would take no notice of a read-only file
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
