"""Progress on stderr, for a run without the TUI."""

import sys
from typing import TYPE_CHECKING, Self

from rich.console import Console

from stilltrue.app.session import Session
from stilltrue.model.events import ClaimAssessed, Event, Progressed, RunFinished, StateEntered
from stilltrue.model.text import one_line, printable

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_LARGE_DOWNLOAD = 10_000_000


class ProgressDisplay:
    """Bars on a terminal. In a log, one line for each large download, which is all that explains a wait."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._bars = _bars() if sys.stderr.isatty() else None
        self._tasks: dict[str, TaskID] = {}
        self._announced: set[str] = set()
        self._assessed = {row.id for row in session.view.rows.values() if row.assessment}
        self._active = False

    def __enter__(self) -> Self:
        self._active = True
        self._session.listen(self._on_event)
        return self

    def __exit__(self, *_: object) -> None:
        self._active = False
        self._clear()

    def _on_event(self, event: Event) -> None:
        view = self._session.view
        if not self._active:
            return
        if isinstance(event, Progressed):
            self._show(event.task, event.done, event.total)
        elif isinstance(event, RunFinished) or view.state == "Review":
            self._clear()
        elif isinstance(event, StateEntered | ClaimAssessed) and view.rows:
            self._assessed |= {event.claim_id} if isinstance(event, ClaimAssessed) else set()
            self._show(f"Checking {self._session.name}", len(self._assessed), len(view.rows))

    def _show(self, task: str, done: float, total: float | None) -> None:
        if self._bars is None:
            if total and total > _LARGE_DOWNLOAD and task not in self._announced:
                self._announced.add(task)
                print(printable(task), file=sys.stderr)
            return
        self._bars.start()
        if task not in self._tasks:
            self._tasks[task] = self._bars.add_task(printable(one_line(task, 90)))
        self._bars.update(
            self._tasks[task], completed=done, total=total, visible=total is None or done < total
        )

    def _clear(self) -> None:
        if self._bars is not None and self._bars.live.is_started:
            self._bars.stop()


def _bars() -> "Progress":
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
