"""The document, with its claims marked where they stand."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import overload

from stilltrue.engine.ledger import Row
from stilltrue.tui.run.signs import verdict_sign
from stilltrue.tui.text import HIGHLIGHT, Line, Span, line_breaks, marked, muted, plain, wrap

_GUTTER = len("✗ ") + len(" │ ")


class _Geometry:
    """Where each line of a text starts: in the text, and on the screen."""

    def __init__(self, text: str, width: int) -> None:
        self.lines = text.removesuffix("\n").split("\n")
        self.digits = len(str(len(self.lines)))
        room = max(width - self.digits - _GUTTER, 2)
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.tops = [0, *accumulate(len(line_breaks(plain(line).plain, room)) + 1 for line in self.lines)]


_geometry = lru_cache(maxsize=4)(_Geometry)


class DocumentLines(Sequence[Line]):
    """Styles a line only when it is asked for, so a long document costs no more than a short one."""

    def __init__(self, text: str, width: int, rows: Iterable[Row] = (), current: Row | None = None) -> None:
        self._geometry, self._width, self._current = _geometry(text, width), width, current
        self._styled: dict[int, list[Line]] = {}
        self._rows: dict[int, list[Row]] = {}
        for row in rows:
            for number in range(self._line_at(row.claim.start), self._line_at(row.claim.end - 1) + 1):
                self._rows.setdefault(number, []).append(row)

    def __len__(self) -> int:
        return self._geometry.tops[-1]

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        index = range(len(self))[index]
        number = bisect_right(self._geometry.tops, index) - 1
        if number not in self._styled:
            self._styled[number] = self._style(number)
        return self._styled[number][index - self._geometry.tops[number]]

    def extent(self, row: Row) -> tuple[int, int]:
        """The first screen line of a claim, and the one after its last."""
        return self._screen_line_at(row.claim.start), self._screen_line_at(row.claim.end - 1) + 1

    def _line_at(self, offset: int) -> int:
        return min(bisect_right(self._geometry.starts, offset), len(self._geometry.lines)) - 1

    def _screen_line_at(self, offset: int) -> int:
        number, geometry = self._line_at(offset), self._geometry
        line = geometry.lines[number]
        breaks = line_breaks(plain(line).plain, max(self._width - geometry.digits - _GUTTER, 2))
        column = len(plain(line[: offset - geometry.starts[number]]))
        return geometry.tops[number] + bisect_right(breaks, column)

    def _style(self, number: int) -> list[Line]:
        geometry, rows = self._geometry, self._rows.get(number, [])
        line, start = geometry.lines[number], geometry.starts[number]
        spans: list[Span] = [(0, len(line), "$muted")] if self._rows else []
        spans += [(row.claim.start - start, row.claim.end - start, self._style_of(row)) for row in rows]
        current = next((row for row in rows if self._is_current(row)), None)
        foremost = current or max(rows, key=lambda row: row.verdict.is_problem, default=None)
        sign = verdict_sign(foremost)[:2] if foremost else plain("  ")
        bar = plain(" ┃ ", "$primary") if current else plain(" │ ", "$border-blurred")
        first = sign + muted(f"{number + 1:>{geometry.digits}}") + bar
        return wrap(marked(line, spans), self._width, first, plain(" " * (geometry.digits + 2)) + bar)

    def _is_current(self, row: Row) -> bool:
        return self._current is not None and row.id == self._current.id

    def _style_of(self, row: Row) -> str:
        return f"$foreground {HIGHLIGHT}" if self._is_current(row) else "$foreground"
