"""The sample solvers, with a fault typed into them."""

import linecache

import queenside as qs
from mutations import SHAPES


def edited(shape, *pairs):
    text = (SHAPES / f"{shape}.py").read_text()
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def explain_text(folder, text, *values, **options):
    path = folder / "mine.py"
    path.write_text(text, encoding="utf-8")
    return qs.explain(path, *values, **options)


def run_cells(*cells, names=None):
    """As a notebook does: the source is in `linecache`, and in no file."""
    names = names or {"__name__": "__main__", "List": list}
    for cell in cells:
        name = f"<cell {hash(cell)}>"
        linecache.cache.pop(name, None)
        linecache.cache[name] = (len(cell), None, cell.splitlines(keepends=True), name)
        exec(compile(cell, name, "exec"), names)
    return names
