"""Slow work, kept off the thread that draws."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from stilltrue.model.errors import Cancelled

Result = TypeVar("Result")


async def in_thread(work: Callable[[], Result]) -> Result:
    """Unlike `asyncio.to_thread` it uses a daemon, so quitting never waits for a slow source or model."""
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Cancelled:
            future.set_exception(asyncio.CancelledError())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
