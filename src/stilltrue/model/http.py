"""The HTTP layer as a plugin sees it: cached, limited, guarded, and silent when offline."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol


@dataclass(frozen=True, kw_only=True)
class Response:
    url: str
    """Where the body came from, after redirects."""
    status: int
    headers: Mapping[str, str]
    """Names are in lower case."""
    content: bytes
    fetched_at: datetime
    """When the server last vouched for this body."""

    def json(self) -> Any:
        return json.loads(self.content)


class Http(Protocol):
    """Returns any reply that is an answer, 404 included, and raises `SourceUnavailable` when there is none.

    There is none from a server that is down, slow, throttling, or still failing after retries.
    `trusted` says that the address comes from the user's own settings, so it may be a private one.
    """

    def get(
        self,
        url: str,
        *,
        params: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        max_age: float | None = None,
        max_bytes: int | None = None,
        trusted: bool = False,
    ) -> Response:
        """`max_age` is for how many seconds a cached reply is fresh."""

    def post(
        self,
        url: str,
        *,
        json: object,
        headers: Mapping[str, str] | None = None,
        max_age: float | None = None,
        timeout: float | None = None,
        trusted: bool = False,
    ) -> Response:
        """The reply is cached only if `max_age` is given."""

    async def aget(
        self,
        url: str,
        *,
        params: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        max_age: float | None = None,
        max_bytes: int | None = None,
        trusted: bool = False,
    ) -> Response:
        """`get`, for async plugins."""

    async def apost(
        self,
        url: str,
        *,
        json: object,
        headers: Mapping[str, str] | None = None,
        max_age: float | None = None,
        timeout: float | None = None,
        trusted: bool = False,
    ) -> Response:
        """`post`, for async plugins."""
