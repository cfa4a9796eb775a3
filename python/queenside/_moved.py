"""Module paths of the first release. Programs import from them and pickles name them, so they still work."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType

#: Each old module, and its names. A name is a public one, or `module:name` for a private one.
OLD_MODULES = {
    "backtracking": "backtrack",
    "board": "Board",
    "cli": "_cli:main",
    "comparison": "",
    "comparison.comparing": "compare",
    "comparison.contenders": "Command _compare.report.saved:Contender",
    "comparison.forecasts": "Forecast",
    "comparison.report": "_compare.report.saved:Report",
    "comparison.results": "Comparison",
    "comparison.rows": "Row _compare.report.saved:Limits",
    "comparison.standings": "Speedup _compare.report.saved:Standing",
    "counting": "count",
    "display": "Gallery gallery",
    "display.galleries": "Gallery gallery",
    "errors": "CheckpointError ParseError",
    "machine": "info",
    "methods": "METHODS",
    "runs": "",
    "runs.auditing": "AuditReport audit",
    "search": "solutions solutions_array solve",
    "search_stats": "Stats stats",
    "steps": "Step",
    "tracing": "Trace trace",
    "user_rule": "Mistake",
}

#: Public modules whose code is in a private folder, so that `from queenside.problems import sudoku` works.
_ALIASES = {"problems": "queenside._problem.problems"}


class _OldModules:
    """An import hook, which makes an old module when it is first asked for."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, old_name = name.partition(".")
        if package != "queenside" or not (old_name in OLD_MODULES or old_name in _ALIASES):
            return None
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        from importlib import import_module

        short_name = module.__name__.partition(".")[2]
        if short_name in _ALIASES:
            sys.modules[module.__name__] = import_module(_ALIASES[short_name])
        for entry in OLD_MODULES.get(short_name, "").split():
            home, _, name = entry.rpartition(":")
            setattr(module, name, getattr(import_module(f"queenside.{home}".rstrip(".")), name))


def install() -> None:
    # First, since an upgrade can leave an old folder behind, which would import as an empty package.
    sys.meta_path.insert(0, _OldModules())
