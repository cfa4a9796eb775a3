"""Boards in files and pipes."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from queenside import ParseError
from queenside._native import MEGABYTE, decode
from queenside._support import arguments
from queenside._support.text import megabytes

#: Room for the largest grid with a separator after each square, in UTF-16.
MAX_BYTES = 512 * MEGABYTE
_PIECE_BYTES = MEGABYTE
# How zip, gzip, older Office, PNG and PDF files start.
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"%PDF")


def read_file(path: str | os.PathLike[str]) -> str:
    with open(arguments.path("path", path), "rb") as file:
        _refuse_length(os.fstat(file.fileno()).st_size)
        return read_stream(file)


def read_stream(stream: BinaryIO) -> str:
    data = bytearray(stream.read(_PIECE_BYTES))
    if data.startswith(_PACKED) or bytes(8) in data:
        raise ParseError("line 1: this is not a text file; save the board as plain text or CSV")
    while piece := stream.read(_PIECE_BYTES):
        data += piece
        _refuse_length(len(data))
    return decode(bytes(data))


def _refuse_length(length: int) -> None:
    if length > MAX_BYTES:
        raise ParseError(f"line 1: the text is longer than the limit of {megabytes(MAX_BYTES)}")


@contextmanager
def naming(source: str | os.PathLike[str]) -> Iterator[None]:
    """Say in a ParseError which file it is about."""
    try:
        yield
    except ParseError as error:
        raise ParseError(f"{os.fsdecode(source)}: {error}") from None
