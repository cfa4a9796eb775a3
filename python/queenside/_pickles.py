"""How pickles name our classes, and the names in those that earlier releases saved."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

import queenside

Class = TypeVar("Class", bound=type)


def pickled_by_public_name(cls: Class) -> Class:
    """So that the package can be rearranged under its pickles."""

    def reduce(self: object, protocol: int) -> Any:
        usual: Any = object.__reduce_ex__(self, 2)
        if type(self) is not cls:  # a user's subclass goes by its own name
            return usual
        _, (_, *values), *state = usual
        return queenside._unpickle, (cls.__name__, *values), *state  # noqa: SLF001

    cls.__reduce_ex__ = reduce  # type: ignore[assignment, method-assign]
    return cls


class _Attributes:
    """It takes whatever a pickle gives it. The first form of a `Comparison` is a tree of these."""


def never(_: object) -> bool:
    """The test that a saved colouring has for an edge from a vertex to itself."""
    return False


never.__module__ = "queenside._problem.ingredients"

#: Modules that are gone, and what saved pickles ask them for. Text is a public name.
_OLD_PATHS: dict[str, dict[str, object]] = {
    "queenside.comparison": {},
    "queenside.comparison.contenders": {"Contender": _Attributes},
    "queenside.comparison.forecasts": {"Forecast": "Forecast"},
    "queenside.comparison.report": {"Report": _Attributes},
    "queenside.comparison.rows": {"Row": "Row", "Limits": _Attributes},
    "queenside.comparison.standings": {"Speedup": "Speedup", "Standing": _Attributes},
    "queenside.steps": {"Step": "Step"},
    "queenside.user_rule": {"Mistake": "Mistake"},
    never.__module__: {"never": never},
}


class _OldPaths:
    """An import hook, since `pickle` imports the module that it is told of."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _OLD_PATHS else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        for name, value in _OLD_PATHS[module.__name__].items():
            setattr(module, name, getattr(queenside, value) if isinstance(value, str) else value)


def open_old_paths() -> None:
    # First, since an upgrade can leave an old folder behind, which would import as an empty package.
    sys.meta_path.insert(0, _OldPaths())
