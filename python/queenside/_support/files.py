"""Saving a file safely."""

from __future__ import annotations

import os

from queenside._support import arguments


def save_text(path: str | os.PathLike[str], text: str) -> None:
    save_bytes(path, text.encode())


def save_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    """A failure leaves what was there before."""
    name = arguments.path("path", path)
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
    import shutil
    from pathlib import Path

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
