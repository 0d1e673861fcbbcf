"""The failures that the layer treats differently. To a plugin each is a `SourceUnavailable`."""

from stilltrue.host.http.request import Request
from stilltrue.model.errors import SourceUnavailable


class Unreachable(SourceUnavailable):
    """No connection was made, and the next attempt would fare no better."""


class Interrupted(SourceUnavailable):
    """The reply broke off or made no sense. Worth another try."""


class TooLarge(SourceUnavailable):
    def __init__(self, request: Request) -> None:
        super().__init__(
            f"{request.public_url} is too large: the limit is {request.max_bytes:,} bytes. "
            "Download it yourself and name it with --evidence."
        )
