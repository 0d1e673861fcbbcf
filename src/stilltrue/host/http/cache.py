"""Replies on disk, one file each: a line with the format and a checksum, a line of JSON, the body."""

import contextlib
import hashlib
import json
import os
from datetime import datetime
from pathlib import Path

from stilltrue.model.errors import StilltrueError
from stilltrue.model.http import Response
from stilltrue.system.atomic import write_atomically

_FORMAT = b"stilltrue-http 1 "


class DiskCache:
    """Files are replaced whole, so processes can share it. One that cannot be read is a miss."""

    def __init__(self, folder: Path, max_bytes: int) -> None:
        self._folder = folder
        self._max_bytes = max_bytes
        self._grew = False

    def load(self, key: str) -> Response | None:
        try:
            stamp, _, record = (self._folder / key).read_bytes().partition(b"\n")
        except OSError:
            return None
        if stamp != _stamp(record):
            return None
        head, _, content = record.partition(b"\n")
        fields = json.loads(head)
        return Response(
            url=fields["url"],
            status=fields["status"],
            headers=fields["headers"],
            content=content,
            fetched_at=datetime.fromisoformat(fields["fetched_at"]),
        )

    def save(self, key: str, reply: Response, secrets: list[str]) -> None:
        """Keeps nothing that echoes a key. A full disk only costs a download next time."""
        fields = {
            "url": reply.url,
            "status": reply.status,
            "headers": dict(reply.headers),
            "fetched_at": reply.fetched_at.isoformat(),
        }
        record = json.dumps(fields).encode() + b"\n" + reply.content
        if len(record) > self._max_bytes or any(secret.encode() in record for secret in secrets):
            return
        with contextlib.suppress(StilltrueError, OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._folder / key, _stamp(record) + b"\n" + record)
            self._grew = True

    def prune(self) -> None:
        """Drop the oldest entries until the rest fit."""
        if not self._grew:
            return
        with contextlib.suppress(OSError), os.scandir(self._folder) as entries:
            total = 0
            for entry in sorted(entries, key=lambda entry: entry.stat().st_mtime, reverse=True):
                total += entry.stat().st_size
                if total > self._max_bytes:
                    Path(entry.path).unlink(missing_ok=True)


def _stamp(record: bytes) -> bytes:
    return _FORMAT + hashlib.sha256(record).hexdigest().encode()
