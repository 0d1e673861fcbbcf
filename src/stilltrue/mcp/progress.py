"""Runs blocking work for a tool, with progress reports and cancellation."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import TypeVar

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

from stilltrue.app.session import Session
from stilltrue.engine.view import RunView
from stilltrue.model.errors import Cancelled, StilltrueError
from stilltrue.model.events import ClaimAssessed, Event, Progressed, StateEntered

Result = TypeVar("Result")


async def in_thread(work: Callable[[], Result]) -> Result:
    try:
        return await asyncio.to_thread(work)
    except (StilltrueError, OSError) as error:
        raise ToolError(str(error)) from error


async def run_session(context: Context, make: Callable[[], Session]) -> RunView:
    session = await in_thread(make)
    loop = asyncio.get_running_loop()
    messages: asyncio.Queue[str | None] = asyncio.Queue()

    def on_event(event: Event) -> None:
        if message := _message(event):
            loop.call_soon_threadsafe(messages.put_nowait, message)

    def execute() -> None:
        try:
            with session, suppress(Cancelled):
                session.execute()
        finally:
            loop.call_soon_threadsafe(messages.put_nowait, None)

    session.listen(on_event)
    running = asyncio.ensure_future(in_thread(execute))
    try:
        # The protocol wants a number that only grows, and the total is not known in advance.
        steps = count(1)
        while (message := await messages.get()) is not None:
            await context.report_progress(next(steps), message=message)
        await running
    finally:
        session.cancel()
    return session.view


def _message(event: Event) -> str | None:
    match event:
        case StateEntered():
            return event.state
        case ClaimAssessed():
            return f"{event.claim_id}: {event.assessment.verdict}"
        case Progressed():
            return f"{event.task}: {event.done / event.total:.0%}" if event.total else event.task
    return None
