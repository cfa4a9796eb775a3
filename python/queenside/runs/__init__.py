"""Long counts: the plan's units, kept in a checkpoint, spread over an executor, and audited.

`running` drives a count, here or through `dispatching`, and gathers subtotals in a `ledger`.
A checkpoint is `records` (its format), `database` and `lock` (getting at it), `reading` and
`writing`. The manual is docs/long-counts.md.
"""

from queenside.runs.clusters import connect
from queenside.runs.describing import describe
from queenside.runs.running import count_in_units

__all__ = ["connect", "count_in_units", "describe"]
