"""Drives the TUI by keys, and reads what is on the screen."""

import asyncio
import time
from contextlib import asynccontextmanager
from pathlib import Path

from textual.events import Paste
from textual.notifications import Notify

from stilltrue.app.check import CheckSession
from stilltrue.app.options import Options
from stilltrue.app.runs import keep
from stilltrue.tui.app import StilltrueApp
from stilltrue.tui.run.live import RunQueue
from stilltrue.tui.run.review import ReviewScreen

SMALL, WIDE = (80, 24), (140, 40)
PATIENCE = 120
"""Seconds. Only a failing test waits that long."""
TODAY = "2026-06-01T00:00:00Z"


class User:
    def __init__(self, pilot, told=()):
        self.pilot, self.app, self.told = pilot, pilot.app, told

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def pane(self):
        """All of the detail pane, however far it is scrolled, on one line."""
        return " ".join(self.app.pages[-1].detail.text.split())

    @property
    def rows(self):
        return [row.id for row in self.app.pages[-1].table.items]

    @property
    def current(self):
        return self.app.pages[-1].table.current.id

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.settle()

    async def answer(self, text):
        await self.paste(text)
        await self.press("enter")

    async def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(line.index(words), y))
        await self.settle()

    async def settle(self):
        """Until all is handled and drawn. The pilot guesses that from CPU time, wrongly under load."""
        deadline, calm = time.monotonic() + PATIENCE, 0
        while calm < 2 and self.app.return_code is None:
            assert time.monotonic() < deadline, self.screen
            await self.pilot.pause(0)
            calm = 0 if self._has_work() else calm + 1

    def _has_work(self):
        screen = self.app.screen
        queued = any(node.message_queue_size for node in (self.app, *screen.walk_children(with_self=True)))
        return queued or screen._callbacks or screen._layout_required

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline and not self.app.crash, self.screen
            await asyncio.sleep(0.02)
        await self.settle()

    async def sees(self, words):
        await self.until(lambda: words in self.screen)

    async def is_told(self, words):
        await self.until(lambda: any(words in each for each in self.told))

    async def sees_it_close(self):
        await self.until(lambda: self.app.return_code is not None)
        assert self.app.return_code == 0


@asynccontextmanager
async def using(page, size=SMALL):
    app, told = StilltrueApp(page), []

    def note(message):
        """A notification expires, and a slow machine could miss it."""
        if isinstance(message, Notify):
            told.append(message.notification.message)

    try:
        async with app.run_test(size=size, message_hook=note) as pilot:
            user = User(pilot, told)
            await user.settle()
            yield user
    finally:
        if app.crash:
            raise app.crash


def check_of(name="post.md", **options):
    session = CheckSession.open(Path(name), Options(today=TODAY, **options))
    keep(session)
    return session


def watching(*sessions, review=False):
    return ReviewScreen(RunQueue(sessions or [check_of()], review=review))


@asynccontextmanager
async def reviewing(*sessions, size=SMALL):
    async with using(watching(*sessions, review=True), size) as user:
        await user.sees("your review")
        yield user


def copy_text():
    path = Path("verification/post/article-verified.md")
    return path.read_text(encoding="utf-8") if path.exists() else None
