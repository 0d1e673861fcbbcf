"""Shares work among the processor's cores, by forking: a pool would take longer to start than it saves."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_PER_WORKER = 250
_MOST_WORKERS = 8


def in_shares(work: Callable[[Sequence[Item]], Result], items: Sequence[Item]) -> list[Result]:
    """The results of `work` on consecutive shares of the items. A worker that fails has its share redone."""
    count = min(len(items) // _ITEMS_PER_WORKER, _MOST_WORKERS, _cores())
    if count < 2:
        return [work(items)]
    import pickle

    first, *shares = [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]
    workers = [_start(work, share) for share in shares]
    try:
        results = [work(first)]
        for share, worker in zip(shares, workers, strict=True):
            try:
                results.append(pickle.load(worker[1]) if worker else work(share))
            except (EOFError, pickle.UnpicklingError):
                results.append(work(share))
        return results
    finally:
        for worker in filter(None, workers):
            _stop(*worker)


def _cores() -> int:
    """One, unless forking is safe: it is not on macOS or Windows, or beside other threads."""
    threading = sys.modules.get("threading")
    if sys.platform != "linux" or (threading and threading.active_count() > 1):
        return 1
    return len(os.sched_getaffinity(0))


def _start(work: Callable[[Sequence[Item]], object], share: Sequence[Item]) -> tuple[int, BinaryIO] | None:
    import pickle

    reading, writing = os.pipe()
    try:
        process = os.fork()
    except OSError:
        os.close(reading)
        os.close(writing)
        return None
    if process:
        os.close(writing)
        return process, os.fdopen(reading, "rb")
    try:
        os.close(reading)
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(pickle.dumps(work(share), pickle.HIGHEST_PROTOCOL))
    finally:
        os._exit(0)


def _stop(process: int, pipe: BinaryIO) -> None:
    import contextlib
    import signal

    pipe.close()
    # A host program that ignores SIGCHLD has no child left to wait for.
    with contextlib.suppress(ProcessLookupError, ChildProcessError):
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
