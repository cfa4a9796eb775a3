"""From what a caller names to the list of entries."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from queenside._compare.loading.contenders import (
    COUNT_NAME,
    Command,
    Contender,
    Entry,
    FunctionInFile,
    NotRunnable,
    words_of,
)
from queenside._compare.loading.folders import files_in
from queenside._compare.loading.recipes import Recipe, recipe_for
from queenside._compare.loading.toolchains import MissingTool
from queenside._compare.loading.twins import twin
from queenside._search.count import count
from queenside._search.methods import METHODS
from queenside._solver import leetcode
from queenside._solver.languages import BASE_LIMITS, Limits, allowance, language_of
from queenside._solver.packing import PackedFunction, pack
from queenside._solver.source import Source, UnusableSource, no_such_file, read_source
from queenside._support import arguments
from queenside._support.text import clipped
from queenside._support.type_aliases import Method

_LONGEST_DEFAULT_NAME = 40


@dataclass
class LineUp:
    """A limit of None means each language's own. `judging` enforces the judge's memory limit too."""

    runtimes: tuple[str, ...] | None = None
    seconds: float | None = None
    memory: int | None = None
    judging: bool = False
    entries: list[Entry] = field(default_factory=list)
    #: What the folders hold besides source files.
    not_run: list[str] = field(default_factory=list)
    #: The user's Python solvers, by name, in a form that `explain` takes.
    python_solvers: dict[str, object] = field(default_factory=dict)

    def add_all(self, given: Sequence[object]) -> None:
        for item in given:
            if not isinstance(item, Mapping):
                self._add(self._entries(item, None))
                continue
            if not item:
                raise arguments.bad_value("a dict of contenders must not be empty")
            for name, value in item.items():
                if not isinstance(name, str):
                    raise arguments.wrong_type("a contender's name", "a string", name)
                if not name.strip():
                    raise arguments.bad_value("a contender's name must not be empty")
                self._add(self._entries(value, name))

    def refuse_unused_runtimes(self) -> None:
        used = {entry.contender.language for entry in self.entries}
        for runtime in self.runtimes or ():
            if runtime not in used and runtime != "Python":  # which also just means "no PyPy"
                files = " or a .py file" if runtime == "PyPy" else ""
                raise arguments.bad_value(
                    f"no contender can run in {runtime}: that runtime is for a method's name{files}"
                )

    def baseline_count(self) -> str:
        """The name of `count`, which is added if it is not there."""
        if not any(entry.contender.method == "auto" for entry in self.entries):
            self._add(iter([self._count(COUNT_NAME, is_extra=True)]))
        return next(entry.contender.name for entry in self.entries if entry.contender.method == "auto")

    def contenders(self) -> list[Contender]:
        return [each.contender for entry in self.entries for each in (entry, entry.retry) if each]

    def _add(self, entries: Iterator[Entry]) -> None:
        for entry in entries:
            taken = {contender.name for contender in self.contenders()}
            name, copies = entry.contender.name, 1
            while name in taken or (entry.retry and f"{name} (PyPy)" in taken):
                copies += 1
                name = f"{entry.contender.name} ({copies})"
            retry = entry.retry
            if retry:
                retry = replace(
                    retry, contender=replace(retry.contender, name=f"{name} (PyPy)", retry_of=name)
                )
            if entry.python_solver is not None:
                self.python_solvers[name] = entry.python_solver
            self.entries.append(Entry(replace(entry.contender, name=name), entry.code, retry))

    def _limited(self, contender: Contender, judge: Limits = BASE_LIMITS) -> Contender:
        used = Limits(self.seconds or judge.seconds, self.memory or (judge.memory if self.judging else None))
        return replace(contender, used=used, judge=used if self.judging else judge)

    def _entries(self, item: object, name: str | None) -> Iterator[Entry]:
        if isinstance(item, Command):
            words = (os.path.basename(word) if os.path.isabs(word) else word for word in words_of(item))
            contender = Contender(name or _short(" ".join(words)), is_program=True)
            yield Entry(self._limited(contender), words_of(item))
        elif isinstance(item, Source):
            yield from self._source(name or item.name, item.language, lambda: item)
        elif isinstance(item, str):
            yield from self._named(item, name)
        elif isinstance(item, os.PathLike):
            yield from self._at(arguments.path("a contender's path", item), name)
        elif callable(function := leetcode.as_function(item) or item):
            title = getattr(item.func if isinstance(item, partial) else item, "__name__", None)
            language = "Numba" if type(item).__module__.startswith("numba.") else "Python"
            name = name or _short(title if isinstance(title, str) else type(item).__name__)
            yield Entry(
                self._limited(Contender(name, language=language)),
                packed_or_reason(function),
                python_solver=item if language == "Python" else None,
            )
        else:
            raise _not_a_contender(item)

    def _named(self, text: str, name: str | None) -> Iterator[Entry]:
        path, _, function = text.rpartition(":")
        if text == "auto":
            yield self._count(name or COUNT_NAME, is_extra=False)
        elif text in METHODS:
            for runtime in self.runtimes or ("Python", "Rust"):
                yield self._twin(METHODS[METHODS.index(text)], runtime, f"{name or text} ({runtime})")
        elif text and (os.path.exists(text) or language_of(text) or text.endswith(("/", os.sep))):
            yield from self._at(arguments.path("a contender's path", text), name)
        elif path and all(part.isidentifier() for part in function.split(".")):
            if not os.path.isfile(arguments.path("a contender's file", path)):
                raise no_such_file(path)
            if language_of(path) not in ("Python", None):
                raise arguments.bad_value(f"only a Python file takes :function, so name {path!r} alone")
            contender = Contender(name or _short(f"{os.path.basename(path)}:{function}"), language="Python")
            yield Entry(
                self._limited(contender),
                pack(FunctionInFile(os.path.abspath(path), function)),
                python_solver=text,
            )
        else:
            raise arguments.bad_value(
                f"{arguments.shown(text)} is not a file, a folder, file.py:function or a method"
                f" ({', '.join(METHODS)})"
            )

    def _count(self, name: str, is_extra: bool) -> Entry:
        contender = Contender(name, "auto", "Rust", is_extra=is_extra)
        return Entry(self._limited(contender), pack(partial(count, progress=False)))

    def _twin(self, method: Method, runtime: str, name: str) -> Entry:
        contender = self._limited(Contender(name, method, runtime))
        try:
            code = twin(method, runtime)
        except MissingTool as missing:
            return Entry(contender, NotRunnable(str(missing), "missing_tool"))
        if code is None:
            return Entry(contender, NotRunnable(f"{runtime} cannot compile this method", verdict="skipped"))
        return Entry(contender, code if isinstance(code, Recipe) else pack(code))

    def _at(self, path: str, name: str | None) -> Iterator[Entry]:
        if os.path.isdir(path):
            sources, others = files_in(path)
            self.not_run += others
            for each in sources:
                for entry in self._at(each, name and os.path.join(name, os.path.relpath(each, path))):
                    retry = entry.retry and _in_folder(entry.retry)
                    yield replace(_in_folder(entry), retry=retry)
        elif not os.path.exists(path):
            raise no_such_file(path)
        elif language := language_of(path):
            yield from self._source(name or path, language, partial(read_source, path))
        else:
            raise arguments.bad_value(
                f"{path!r} is not a source file in Python, Java, C, C++, Rust or JavaScript. To run a"
                " program, write it after -- on the command line, or as Command([...]) in Python"
            )

    def _source(self, name: str, language: str, read: Callable[[], Source]) -> Iterator[Entry]:
        asked = [runtime for runtime in self.runtimes or () if runtime in ("Python", "PyPy")]
        if language != "Python":
            yield self._built(name, language, read)
        elif asked:
            for runtime in asked:
                yield self._built(name if runtime == "Python" else f"{name} (PyPy)", runtime, read)
        else:
            entry, retry = self._built(name, "Python", read), self._built(name, "PyPy", read)
            yield replace(entry, retry=retry if isinstance(retry.code, Recipe) else None)

    def _built(self, name: str, runtime: str, read: Callable[[], Source]) -> Entry:
        contender = self._limited(Contender(name, None, runtime, is_source=True), allowance(runtime))
        try:
            recipe = recipe_for(read(), runtime)
        except UnusableSource as unusable:
            return Entry(contender, NotRunnable(str(unusable), "compile_error"))
        except MissingTool as missing:
            return Entry(contender, NotRunnable(str(missing), "missing_tool"))
        contender = replace(contender, notes=recipe.notes, has_fixed_size=recipe.has_fixed_size)
        python_solver = recipe.source if recipe.source.language == "Python" else None
        return Entry(
            replace(contender, is_program=not recipe.times_the_call), recipe, python_solver=python_solver
        )


def _in_folder(entry: Entry) -> Entry:
    return replace(entry, contender=replace(entry.contender, in_folder=True))


def packed_or_reason(function: object) -> PackedFunction | NotRunnable:
    try:
        return pack(function)
    except Exception as error:
        cause = clipped(f"{type(error).__name__}: {error}", 300)
        advice = "make any file, lock or generator that it uses inside the function"
        return NotRunnable(f"could not be sent to a child process ({cause}): {advice}")


def _not_a_contender(item: object) -> TypeError:
    expected = "a function of n, a class, a path, a method's name, a Command or a dict of these"
    error = arguments.wrong_type("a contender", expected, item)
    if isinstance(item, (list, tuple)):
        return arguments.bad_type(f"{error}; write compare(first, second), or Command([...]) for a program")
    if isinstance(item, int):
        advice = "pass the function itself, not its result, and give sizes as sizes=[...]"
        return arguments.bad_type(f"{error}; {advice}")
    return error


def _short(name: str) -> str:
    return clipped(name, _LONGEST_DEFAULT_NAME)
