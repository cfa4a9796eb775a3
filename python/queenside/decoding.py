"""Bytes to text, for files and pipes as editors, spreadsheets and PowerShell write them."""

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
