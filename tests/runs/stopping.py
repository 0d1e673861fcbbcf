import threading
from contextlib import suppress
from pathlib import Path

from stilltrue.app.check import CheckSession
from stilltrue.app.options import Options
from stilltrue.app.runs import keep
from stilltrue.model.errors import Cancelled
from stilltrue.model.events import ClaimAssessed

LEFT_TO_VERIFY = {"The payload limit is 512 KB.", "The timeout is 30 seconds."}
"""The claim that was held, and the repair of another."""


def kept_check():
    session = CheckSession.open(Path("post.md"), Options())
    keep(session)
    return session


def held_run(script):
    """A stored check that is under way, with only its claim about the payload left to verify."""
    script.holding = "payload"
    script.held.clear()
    session, assessed = kept_check(), threading.Semaphore(0)
    session.listen(lambda event: isinstance(event, ClaimAssessed) and assessed.release())

    def execute():
        with suppress(Cancelled):
            session.execute()

    threading.Thread(target=execute, daemon=True).start()
    assert all(assessed.acquire(timeout=120) for _ in range(4))
    assert script.held.wait(120)
    return session


def stopped_run(script):
    session = held_run(script)
    session.cancel()
    script.holding = None
    script.verified.clear()
    return session
