"""A run: an append-only list of events, and whoever listens to it."""

import threading
from collections.abc import Callable, Iterable

from stilltrue.engine.view import RunView
from stilltrue.model.errors import Cancelled
from stilltrue.model.events import (
    Event,
    HostContacted,
    LimitRecorded,
    Noted,
    Progressed,
    RunCancelled,
    TokensUsed,
)

Listener = Callable[[Event], None]
"""Called in order, from whichever thread emits, with the run's lock held. It must not block."""


class Run:
    """Also the `Reporter` that plugins are given."""

    def __init__(self, earlier: Iterable[Event] = ()) -> None:
        self.events = list(earlier)
        self.view = RunView(self.events)
        self._listeners: list[Listener] = []
        self._lock = threading.RLock()
        self._cancelled = threading.Event()

    def listen(self, listener: Listener, *, replay: bool = False) -> None:
        with self._lock:
            for event in self.events if replay else ():
                listener(event)
            self._listeners.append(listener)

    def emit(self, event: Event) -> None:
        with self._lock:
            # Threads that were left behind must not write to a run that has been stopped.
            if self._cancelled.is_set():
                return
            if not isinstance(event, Progressed):
                event = event.model_copy(update={"seq": len(self.events) + 1})
                self.events.append(event)
                self.view.apply(event)
            for listener in self._listeners:
                listener(event)

    def cancel(self) -> None:
        with self._lock:
            if not self.view.finished:
                self.emit(RunCancelled())
            self._cancelled.set()

    def stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def progress(self, task: str, done: float = 0, total: float | None = None) -> None:
        self.stop_if_cancelled()
        self.emit(Progressed(task=task, done=done, total=total))

    def limit(self, text: str) -> None:
        if text not in self.view.limits:
            self.emit(LimitRecorded(text=text))

    def note(self, text: str) -> None:
        if text not in self.view.notes:
            self.emit(Noted(text=text))

    def contact(self, host: str) -> None:
        if host not in self.view.hosts:
            self.emit(HostContacted(host=host))

    def tokens(self, sent: int, received: int) -> None:
        self.emit(TokensUsed(sent=sent, received=received))
