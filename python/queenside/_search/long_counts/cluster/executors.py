"""One face for a Dask client and for any other executor."""

from __future__ import annotations

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from queenside import _native
from queenside._search.long_counts.cluster import tasks
from queenside._support import arguments

CONNECT_SECONDS = 30
ABANDON_SECONDS = 1


class Workers(NamedTuple):
    submit: Callable[..., Future[Any]]
    #: How many tasks are known to run at once.
    slots: int
    #: Raises if no result can come any more.
    check: Callable[[], None] = lambda: None
    #: Stops a count's running tasks, where they can be reached.
    abandon: Callable[[str], None] = tasks.abandon


def workers_of(executor: object) -> Workers:
    distributed = sys.modules.get("distributed")
    if distributed is not None and isinstance(executor, distributed.Client):
        return _dask_workers(executor)
    if not isinstance(executor, Executor):
        raise arguments.wrong_type("executor", "a concurrent.futures.Executor or a Dask Client", executor)
    # No executor has to tell its size. Without it, the pace finds out.
    slots = getattr(executor, "_max_workers", None)
    return Workers(executor.submit, slots if isinstance(slots, int) else _native.available_threads())


def _dask_workers(client: Any) -> Workers:
    """Dask's own executor waits for the scheduler at each cancellation, and can lose an error."""
    import asyncio

    def check() -> None:
        if client.status != "running":
            raise ConnectionError("the Dask client has no connection to its scheduler")

    async def outcome(task: Any) -> object:
        return await task

    def submit(function: Callable[..., object], *values: object) -> Future[object]:
        task = client.submit(function, *values, pure=False)
        future = asyncio.run_coroutine_threadsafe(outcome(task), client.loop.asyncio_loop)
        future.add_done_callback(lambda _: task.release())
        return future

    async def tell_workers(count_id: str) -> None:
        await client.run(tasks.abandon, count_id, on_error="ignore")

    def abandon(count_id: str) -> None:
        with suppress(Exception):  # tasks that do not hear of it soon end by themselves
            check()
            asyncio.run_coroutine_threadsafe(tell_workers(count_id), client.loop.asyncio_loop).result(
                ABANDON_SECONDS
            )

    if client.status == "running" and client.asynchronous:
        raise arguments.bad_value("executor must be a blocking Dask Client, not one with asynchronous=True")
    check()
    return Workers(submit, sum(client.nthreads().values()), check, abandon)


def _within(seconds: float, action: Callable[[], Any]) -> Any:
    """Dask's own timeout does not cover a server that accepts a connection and then says nothing."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(action())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()  # a pool's thread would hold up the exit
    if not wait([outcome], seconds).done:
        raise TimeoutError
    return outcome.result()


@contextmanager
def connect(address: str, timeout: float | None = None) -> Iterator[object]:
    """A client of the Dask scheduler at `address`. Closing it leaves the cluster running."""
    seconds = (
        CONNECT_SECONDS if timeout is None else min(arguments.seconds("timeout", timeout), CONNECT_SECONDS)
    )
    if not address.strip():
        raise arguments.bad_value("the scheduler's address is empty; write it as tcp://HOST:8786")
    try:
        import distributed
    except ImportError:
        raise ImportError("a cluster needs Dask: install queenside with its `dask` extra") from None
    client_of: Any = distributed.Client
    try:
        client = _within(seconds, lambda: client_of(address, timeout=seconds, set_as_default=False))
    except ValueError as error:
        raise arguments.bad_value(
            f"{arguments.shown(address)} is not an address such as tcp://HOST:8786: {error}"
        ) from None
    except OSError:
        kind = TimeoutError if seconds == timeout else ConnectionError
        raise kind(f"no Dask scheduler answered at {address} within {seconds:g} s") from None
    except KeyboardInterrupt as error:
        error.args = (f"{str(error) or 'interrupted'}; no Dask scheduler answered at {address}",)
        raise
    # Dask logs a traceback when it loses its scheduler. The command says so in one line.
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with client:
            yield client
    finally:
        logger.setLevel(level)
