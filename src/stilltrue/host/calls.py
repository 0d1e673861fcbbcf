"""Calls into plugin code that may hang."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar, cast

from stilltrue.model.errors import StilltrueError

Result = TypeVar("Result")


class TimedOut(StilltrueError):
    pass


class Call(Generic[Result]):
    """Starts at once on a daemon thread, which a hung plugin may keep without holding up the exit."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._result: Result | None = None
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            self._result = work()
        except SystemExit as stop:
            self._error = RuntimeError(f"it called exit({stop.code!r})")
        except BaseException as error:
            self._error = error

    def result(self, timeout: float | None) -> Result:
        self._thread.join(timeout)
        if self._thread.is_alive():
            raise TimedOut(f"no answer within {timeout:g} s")
        if self._error:
            raise self._error
        return cast("Result", self._result)
