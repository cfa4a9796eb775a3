"""Check and time solvers, on any task.

`line_up` turns what the caller names into entries. In the referee, `schedule` runs each through `timers`.
`forecasts`, `advice`, `mistakes` and `speedups` draw conclusions from the rows, and `report` shows them.
"""
