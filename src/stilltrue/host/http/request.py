"""One request, and the keys in it that must go nowhere else."""

import base64
import contextlib
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, unquote, urlencode, urljoin, urlsplit

from stilltrue.model.errors import SourceUnavailable

HIDDEN = "[hidden]"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HARMLESS_HEADERS = frozenset({"accept", "accept-language", "content-type", "range", "user-agent"})
_SECRET_NAME = re.compile(
    r"(?:^|[-_]|api|access)(?:auth|authorization|cookie|credential|key|password|secret|sig|signature|token)$",
    re.IGNORECASE,
)
# A shorter value turns up in ordinary text by chance.
_SHORTEST_SECRET = 8


@dataclass(frozen=True, kw_only=True)
class Request:
    method: str
    url: str = field(repr=False)
    """Without user, password and fragment."""
    headers: Mapping[str, str] = field(repr=False)
    body: bytes | None
    trusted: bool
    timeout: float
    max_bytes: int

    def to(self, url: str, params: Mapping[str, str] | None = None) -> "Request":
        """This request for another address. A user and password in it become a header."""
        try:
            parts = urlsplit(url.strip())
            usable = parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            shown = re.sub(r"(?<=//)[^/]*@|^[^/]*@|\?.*", "", url)[:80]
            raise SourceUnavailable(f"`{shown}` is not a valid http or https address.")
        login, _, netloc = parts.netloc.rpartition("@")
        headers = dict(self.headers)
        if login:
            pair = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
            headers.setdefault("authorization", f"Basic {base64.b64encode(pair.encode()).decode()}")
        query = "&".join(filter(None, (parts.query, urlencode(params or {}))))
        return replace(
            self, url=parts._replace(netloc=netloc, query=query, fragment="").geturl(), headers=headers
        )

    def redirected(self, status: int, location: str) -> "Request":
        """The next hop. Keys and trust stay behind when it leaves the origin."""
        try:
            target = urljoin(self.url, location)
        except ValueError:
            target = location
        hop = self.to(target)
        if self.body is not None and status not in (307, 308):
            hop = replace(hop, method="GET", body=None)
        if hop.origin == self.origin or (self.origin, hop.origin) == _upgrade_of(self.host):
            return hop
        if hop.body is not None:
            raise SourceUnavailable(
                f"{self.host} redirects to {hop.host}, and what was sent is not passed on. "
                "Put the new address in your settings."
            )
        kept = {name: value for name, value in self.headers.items() if name in _HARMLESS_HEADERS}
        return replace(hop, headers=kept, trusted=False).to(target)

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def origin(self) -> tuple[str, str, int]:
        parts = urlsplit(self.url)
        return parts.scheme, self.host, parts.port or _DEFAULT_PORTS[parts.scheme]

    @property
    def key(self) -> str:
        """Equal for requests that may share a reply. What trust fetched, no document's link is given."""
        identity = json.dumps([self.method, self.url, sorted(self.headers.items()), self.trusted])
        return hashlib.sha256(identity.encode() + (self.body or b"")).hexdigest()

    @property
    def public_url(self) -> str:
        """The address less any parameter that holds a key or a signature."""
        parts = urlsplit(self.url)
        kept = [pair for pair in parts.query.split("&") if not _SECRET_NAME.search(pair.partition("=")[0])]
        return parts._replace(query="&".join(kept)).geturl()

    @property
    def secrets(self) -> list[str]:
        named = [*self.headers.items(), *parse_qsl(urlsplit(self.url).query)]
        values = [value.rpartition(" ")[2] for name, value in named if _SECRET_NAME.search(name)]
        scheme, _, login = self.headers.get("authorization", "").partition(" ")
        if scheme == "Basic":
            with contextlib.suppress(ValueError):
                user, _, password = base64.b64decode(login).decode().partition(":")
                values.append(password or user)
        return [value for value in values if len(value) >= _SHORTEST_SECRET]

    def hide_secrets(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        return text


def _upgrade_of(host: str) -> tuple[tuple[str, str, int], ...]:
    return ("http", host, 80), ("https", host, 443)
