"""The `Http` that plugins are given: the cache in front of the network."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stilltrue.host.http.cache import DiskCache
from stilltrue.host.http.failures import TooLarge
from stilltrue.host.http.guard import Guard, PrivateAddress, Resolver, system_resolver
from stilltrue.host.http.network import Network
from stilltrue.host.http.pacing import in_words
from stilltrue.host.http.request import HIDDEN, Request
from stilltrue.model.errors import SourceUnavailable
from stilltrue.model.http import Response
from stilltrue.model.http_settings import HttpSettings

if TYPE_CHECKING:
    import httpx

    from stilltrue.host.http.wire import Wire

Listener = Callable[[str], None]

_MISSING = (404, 410)
_CACHED = (200, 203, *_MISSING)
# What is missing now may be published at any moment.
_MISSING_MAX_AGE = 3600
_VALIDATORS = {"etag": "if-none-match", "last-modified": "if-modified-since"}


def _ignore(_: str) -> None:
    pass


class HttpClient:
    """One for each run, safe for many threads.

    `on_contact` hears each host once, `on_limit` of expired copies that had to do,
    and `on_note` the age of the fresh copies that an offline run used.
    """

    def __init__(
        self,
        settings: HttpSettings,
        *,
        cache_dir: Path,
        offline: bool = False,
        on_contact: Listener = _ignore,
        on_limit: Listener = _ignore,
        on_note: Listener = _ignore,
        resolver: Resolver = system_resolver,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._settings = settings
        self._offline = offline
        self._listeners = {"contact": on_contact, "limit": on_limit, "note": on_note}
        self._guard = Guard(settings.allow_hosts, resolver)
        self._transport = transport
        self._cache = DiskCache(cache_dir / "replies", settings.cache_bytes)
        self._network = Network(settings, self._send)
        self._wire: Wire | None = None
        self._lock = threading.Lock()
        self._under_way: dict[tuple[str, int], Future[Response]] = {}
        self._told: set[tuple[str, str]] = set()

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
        request = self._request(url, headers, trusted).to(url, params)
        request = replace(request, max_bytes=max_bytes or request.max_bytes)
        return self._shared(request, self._settings.max_age if max_age is None else max_age)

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
        request = self._request(url, {"content-type": "application/json", **(headers or {})}, trusted).to(url)
        request = replace(
            request, method="POST", body=dumps(json).encode(), timeout=timeout or request.timeout
        )
        return self._fetch(request) if max_age is None else self._shared(request, max_age)

    async def aget(self, url: str, **options: Any) -> Response:
        import asyncio

        return await asyncio.to_thread(self.get, url, **options)

    async def apost(self, url: str, **options: Any) -> Response:
        import asyncio

        return await asyncio.to_thread(self.post, url, **options)

    def close(self) -> None:
        self._network.close()
        if self._wire:
            self._wire.close()
        self._cache.prune()

    def _request(self, url: str, headers: Mapping[str, str] | None, trusted: bool) -> Request:
        return Request(
            method="GET",
            url=url,
            headers={name.lower(): value.strip() for name, value in (headers or {}).items()},
            body=None,
            trusted=trusted,
            timeout=self._settings.timeout,
            max_bytes=self._settings.max_bytes,
        )

    def _shared(self, request: Request, max_age: float) -> Response:
        """Threads that ask the same thing at the same time get one reply."""
        key = (request.key, request.max_bytes)
        mine: Future[Response] = Future()
        if (first := self._under_way.setdefault(key, mine)) is mine:
            try:
                mine.set_result(self._through_cache(request, max_age))
            except BaseException as error:
                mine.set_exception(error)
            del self._under_way[key]
        return first.result()

    def _through_cache(self, request: Request, max_age: float) -> Response:
        kept = self._cache.load(request.key)
        if kept is None or len(kept.content) > request.max_bytes:
            return self._keep(request, self._fetch(request))
        host = request.host
        age = (datetime.now(UTC) - kept.fetched_at).total_seconds()
        if 0 <= age < (min(max_age, _MISSING_MAX_AGE) if kept.status in _MISSING else max_age):
            if self._offline:
                self._tell("note", host, f"Offline: used a copy from {host}, cached {in_words(age)} ago.")
            return kept
        try:
            return self._keep(request, self._revalidate(request, kept))
        except (PrivateAddress, TooLarge):
            raise
        except SourceUnavailable as error:
            cause = "The run is offline." if self._offline else error
            self._tell(
                "limit", host, f"Used an expired copy from {host}, cached {in_words(age)} ago. {cause}"
            )
            return kept

    def _revalidate(self, request: Request, kept: Response) -> Response:
        conditions = {asks: kept.headers[name] for name, asks in _VALIDATORS.items() if name in kept.headers}
        if request.method != "GET" or kept.status in _MISSING:
            conditions = {}
        reply = self._fetch(replace(request, headers={**request.headers, **conditions}))
        return replace(kept, fetched_at=reply.fetched_at) if reply.status == 304 else reply

    def _keep(self, request: Request, reply: Response) -> Response:
        confidential = request.secrets and "no-store" in reply.headers.get("cache-control", "")
        if reply.status in _CACHED and not confidential:
            self._cache.save(request.key, reply, request.secrets)
        return reply

    def _fetch(self, request: Request) -> Response:
        if self._offline:
            raise SourceUnavailable(
                f"The run is offline, and the cache lacks what was needed from {request.host}. "
                "Run once without --offline."
            )
        reply = self._network.fetch(request)
        if reply.status < 400:
            return reply
        # Services quote a rejected key back, and sources quote the service.
        content = reply.content
        for secret in request.secrets:
            content = content.replace(secret.encode(), HIDDEN.encode())
        return replace(reply, content=content)

    def _send(self, request: Request) -> Response:
        from stilltrue.host.http.wire import Wire

        with self._lock:
            self._wire = self._wire or Wire(
                self._settings, self._guard, lambda host: self._tell("contact", host, host), self._transport
            )
        return self._wire.send(request)

    def _tell(self, kind: str, host: str, text: str) -> None:
        with self._lock:
            if (kind, host) in self._told:
                return
            self._told.add((kind, host))
        self._listeners[kind](text)
