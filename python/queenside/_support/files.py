"""Reading text as editors, spreadsheets and PowerShell write it, and saving a file safely."""

from __future__ import annotations

import os

from queenside._support import arguments

# UTF-32's little-endian mark starts with UTF-16's, so it has to come first.
_MARKS = (
    (b"\xff\xfe\x00\x00", "utf-32"),
    (b"\x00\x00\xfe\xff", "utf-32"),
    (b"\xff\xfe", "utf-16"),
    (b"\xfe\xff", "utf-16"),
    (b"\xef\xbb\xbf", "utf-8"),
)


def decode(data: bytes | bytearray) -> str:
    """The text in `data`, without a byte-order mark. What cannot be decoded becomes U+FFFD."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace").lstrip("\ufeff")
    head = data[:4096]
    if 0 in head and len(data) % 2 == 0:
        # UTF-16 with no mark: the zero half of each ASCII character gives the byte order away.
        little_endian = head[1::2].count(0) >= head[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Some older code page. Boards are ASCII in all of them, so only a title can come out wrong.
        return data.decode("cp1252", "replace")


def decode_prose(data: bytes | bytearray) -> str:
    """As `decode`, for source code and messages, whose words matter: they may be in Korean's CP949."""
    import locale

    if data.startswith(tuple(mark for mark, _ in _MARKS)) or 0 in data[:4096]:
        return decode(data)
    for encoding in ("utf-8", "cp949", locale.getpreferredencoding(False)):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding != "cp949" or is_korean(text):
            return text
    if data.count(b"\n") > 1:  # one bad line, or one that was cut, must not spoil the others
        return "\n".join(map(decode_prose, data.split(b"\n")))
    return data.decode("cp1252", "replace")


def is_korean(text: str) -> bool:
    """A Western accent and the letter after it also decode as CP949, but to a very rare syllable."""
    codes = [letter.encode("cp949") for letter in set(text) if not letter.isascii()]
    return 2 * sum(min(code) > 0xA0 for code in codes) > len(codes)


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
