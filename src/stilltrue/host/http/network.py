"""From a request to its final reply: redirects, retries and turns."""

import contextlib
import json
import threading
from collections.abc import Callable

from stilltrue.host.http.failures import Interrupted, Unreachable
from stilltrue.host.http.pacing import Pace, asked_wait, in_words, is_throttled
from stilltrue.host.http.request import Request
from stilltrue.model.errors import SourceUnavailable
from stilltrue.model.http import Response
from stilltrue.model.http_settings import HttpSettings
from stilltrue.model.text import one_line

_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 8
_SECONDS_LEFT_ALONE = 30


class Network:
    def __init__(self, settings: HttpSettings, send: Callable[[Request], Response]) -> None:
        self._settings = settings
        self._send = send
        self._paces: dict[tuple[str, str, int], Pace] = {}
        self._closed = threading.Event()

    def fetch(self, request: Request) -> Response:
        hop = request
        for _ in range(_MOST_REDIRECTS + 1):
            reply = self._with_retries(hop)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            hop = hop.redirected(reply.status, reply.headers["location"])
        raise SourceUnavailable(f"{request.public_url} redirects more than {_MOST_REDIRECTS} times.")

    def close(self) -> None:
        """Wakes the threads that wait for a turn."""
        self._closed.set()

    def _with_retries(self, request: Request) -> Response:
        settings = self._settings
        pace = self._paces.setdefault(request.origin, Pace(request.host, settings, self._closed))
        for attempt in range(settings.retries + 1):
            asked = None
            with pace.turn(request.method):
                try:
                    reply = self._send(request)
                except Unreachable as error:
                    pace.refuse(_SECONDS_LEFT_ALONE, str(error))
                    raise
                except Interrupted as error:
                    problem = str(error)
                else:
                    if reply.status < 500 and reply.status != 408 and not is_throttled(reply):
                        return reply
                    asked = asked_wait(reply)
                    problem = _problem(request, reply, asked)
                if asked and asked > settings.max_wait:
                    pace.refuse(asked, problem)
                    break
                if asked or attempt < settings.retries:
                    pace.pause(settings.backoff * 2**attempt if asked is None else asked)
        raise SourceUnavailable(problem)


def _problem(request: Request, reply: Response, wait: float | None) -> str:
    state = "is throttling requests: rate limit reached" if is_throttled(reply) else "is failing"
    reason = one_line(request.hide_secrets(_stated_reason(reply)), 120)
    when = f"in {in_words(wait)}" if wait and wait >= 1 else "later"
    return f"{request.host} {state} (HTTP {reply.status}{reason and f': {reason}'}). Try again {when}."


def _stated_reason(reply: Response) -> str:
    """The server's own words, which tell a spent quota from a busy moment."""
    found: object = None
    with contextlib.suppress(ValueError, RecursionError):
        found = json.loads(reply.content)
    while isinstance(found, dict):
        found = next((found[key] for key in ("error", "detail", "message", "code") if key in found), None)
    return found if isinstance(found, str) else ""
