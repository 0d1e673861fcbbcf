"""Bytes to text and back, as people really save files."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from stilltrue.model.errors import StilltrueError

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"\x84\x31\x95\x33", "gb18030"),
)
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19]")


class Decoded(NamedTuple):
    raw: str
    """The text with its own line ends."""
    encoding: str = "utf-8"
    mark: bytes = b""

    @property
    def text(self) -> str:
        """The text with `\\n` line ends."""
        return self.raw.replace("\r\n", "\n").replace("\r", "\n")

    def encode(self, raw: str) -> bytes:
        return self.mark + raw.encode(self.encoding)


def decode(data: bytes, name: str = "The file") -> Decoded:
    """Decode so that encoding again gives the same bytes. Raises `StilltrueError` if it is not text."""
    mark, marked = next(((mark, codec) for mark, codec in _MARKS if data.startswith(mark)), (b"", None))
    body = data[len(mark) :]
    for encoding in [marked] if marked else _guesses(body):
        try:
            raw = body.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in raw and len(_BINARY.findall(raw[:8192])) < 8 and raw.encode(encoding) == body:
            return Decoded(raw, encoding, mark)
    raise StilltrueError(f"{name} is binary, or in an encoding that cannot be told. Save it as UTF-8 text.")


def _guesses(body: bytes) -> Iterator[str]:
    if b"\0" in body:
        yield from _unmarked_utf16(body)
        return
    yield "utf-8"
    high = re.findall(rb"[\x80-\xff]+", body)
    # Chinese comes in runs of high bytes; Western accents and quotes stand alone among ASCII.
    if sum(len(run) for run in high) >= 2 * len(high) and max(map(len, high)) >= 4:
        yield from _east_asian(body)
    yield "cp1252"


def _unmarked_utf16(body: bytes) -> Iterator[str]:
    """Its zeros fall on one side of each pair. A stray zero in other text is far rarer than they are."""
    even, odd = body[::2].count(0), body[1::2].count(0)
    is_utf8 = body.decode(errors="replace").encode() == body
    common = max(even, odd) * (10 if is_utf8 else 400) > len(body)
    if common and b"\0\0\0" not in body and max(even, odd) > 3 * min(even, odd):
        yield "utf-16-be" if even > odd else "utf-16-le"


def _east_asian(body: bytes) -> Iterator[str]:
    try:
        body.decode("gb2312")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        if best := from_bytes(body, cp_isolation=["gb18030", "big5", "cp932", "cp1251"]).best():
            yield best.encoding
    yield "gb18030"
