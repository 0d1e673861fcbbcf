"""The ways into the TUI. Each imports only the screen that it opens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stilltrue.model.errors import StilltrueError
from stilltrue.tui.app import StilltrueApp
from stilltrue.tui.page import Page

if TYPE_CHECKING:
    from stilltrue.app.session import Session


def watch(sessions: Sequence[Session], *, review: bool) -> None:
    """Run the sessions one after another, and close them. One that had failed raises its error here."""
    from stilltrue.tui.run.live import RunQueue
    from stilltrue.tui.run.review import ReviewScreen

    queue = RunQueue(sessions, review=review)
    _show(ReviewScreen(queue))
    if failure := next((run.failure for run in queue.runs if run.failure), None):
        raise failure


def _show(page: Page) -> None:
    app = StilltrueApp(page)
    app.run(mouse=app.settings.mouse)
    if app.return_code:
        raise StilltrueError("The TUI stopped on a bug. Please report the above; --no-tui works meanwhile.")
