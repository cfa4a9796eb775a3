"""A user's value as one short line of text."""

from __future__ import annotations

import re
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable, Iterator
from numbers import Number
from types import FunctionType
from typing import Any

from queenside._support.text import printable

_DEEPEST = 8
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_PLAIN = (bool, float, type(None))

# By `__repr__`, so that a subclass is treated alike unless it has its own way to show itself.
_SEQUENCES: dict[object, tuple[Any, str, str]] = {
    list.__repr__: (list, "[", "]"),
    tuple.__repr__: (tuple, "(", ")"),
    set.__repr__: (set, "{", "}"),
    frozenset.__repr__: (frozenset, "frozenset({", "})"),
    deque.__repr__: (deque, "deque([", "])"),
}
_MAPPINGS: tuple[object, ...] = (dict.__repr__, defaultdict.__repr__, OrderedDict.__repr__, Counter.__repr__)
_SEARCH_DATA = (Number, type(None), list, tuple, set, frozenset, dict, deque, range, bytearray, array)
_TEXTS: tuple[object, ...] = (str.__repr__, bytes.__repr__, bytearray.__repr__)


def shown_value(value: object, most: int = 80) -> str:
    """Like `repr`, but at most `most` characters long, and it does not raise.

    Only as much of a container is read as is shown. A class's own `__repr__` takes as long as it likes.
    """
    text = ""
    try:
        if _is_small(value) or _is_short_and_flat(value, most):
            text = repr(value)
        else:
            for piece in _pieces(value, most, ()):
                text += piece
                if len(text) > most:
                    break
    except Exception:  # another thread changed a container, or there is no stack left
        text += "..."
    if not text.isprintable():
        text = printable(text)
    return text if len(text) <= most else text[: max(most - 3, 0)] + "..."


def is_search_data(value: object) -> bool:
    """Whether to record a global that a function only reads. Text and objects may hold a password."""
    return isinstance(value, _SEARCH_DATA) or hasattr(type(value), "__array_interface__")


def _is_small(value: object) -> bool:
    return value.bit_length() < 64 if type(value) is int else type(value) in _PLAIN


def _is_short_and_flat(value: Any, most: int) -> bool:
    """Most of a search's variables are, and `repr` is many times as quick as `_pieces`."""
    return type(value) in (list, set, tuple) and len(value) < most and all(map(_is_small, value))


def _pieces(value: Any, most: int, within: tuple[object, ...]) -> Iterator[str]:
    kind = type(value)
    show: object = kind.__repr__
    if kind in _PLAIN:
        yield repr(value)
    elif show is int.__repr__:
        bits = int.bit_length(value)
        yield repr(value) if bits <= 2_000 else f"<an integer of about {int(bits * 0.30103) + 1:,} digits>"
    elif show in _TEXTS:
        yield repr(value[: most + 1])
    elif kind is FunctionType:
        yield f"<function {value.__name__}>"
    elif show is object.__repr__:  # its attributes are its own business, and may be secret
        yield f"<{kind.__name__} object>"
    elif (parts := _parts(value)) is None:
        yield _own_repr(value, most)
    else:
        opening, items, closing = parts
        yield opening
        if len(within) == _DEEPEST or any(value is each for each in within):
            yield "..."
        else:
            for index, (name, item) in enumerate(items):
                if index:
                    yield ", "
                if show in _MAPPINGS:
                    yield from _pieces(name, most, (*within, value))
                    yield ": "
                elif name is not None:
                    yield f"{name}="
                yield from _pieces(item, most, (*within, value))
        yield closing


def _parts(value: Any) -> tuple[str, Iterable[tuple[object, object]], str] | None:
    """The brackets of a container, and its items with their names or keys. None for other values."""
    kind = type(value)
    show: object = kind.__repr__
    if show in _SEQUENCES:
        base, opening, closing = _SEQUENCES[show]
        size = base.__len__(value)
        if size == 0 and base in (set, frozenset):
            return None
        items = ((None, item) for item in base.__iter__(value))
        return opening, items, ",)" if base is tuple and size == 1 else closing
    if show in _MAPPINGS:
        return "{", (OrderedDict if issubclass(kind, OrderedDict) else dict).items(value), "}"
    if issubclass(kind, tuple) and getattr(show, "__module__", None) == "collections":
        return f"{kind.__name__}(", zip(value._fields, value, strict=False), ")"
    if hasattr(kind, "__dataclass_fields__") and hasattr(show, "__wrapped__"):  # a generated `repr`
        names = (name for name, field in kind.__dataclass_fields__.items() if field.repr)
        return f"{kind.__name__}(", ((name, getattr(value, name, None)) for name in names), ")"
    return None


def _own_repr(value: object, most: int) -> str:
    try:
        text = str.__str__(repr(value))[: 8 * most]
    except (Exception, SystemExit):
        return f"<{type(value).__name__}>"
    return re.sub(r"\s*\n\s*", " ", _ADDRESS.sub("", text))
