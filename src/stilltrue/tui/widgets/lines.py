"""The base of the widgets that draw only the lines in view, however many there are."""

from collections.abc import Callable, Hashable

from rich.segment import Segment
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from stilltrue.tui.text import BLANK


class LineView(ScrollView, can_focus=True, inherit_bindings=False):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._titles = BLANK, BLANK
        self._strips: LRUCache[Hashable, Strip] = LRUCache(1024)

    @property
    def line_width(self) -> int:
        return self.scrollable_content_region.width

    def set_length(self, lines: int) -> None:
        # Each change lays the screen out again, so all lengths that need no scrolling count as one.
        self.virtual_size = Size(0, max(lines, self.size.height))

    def set_titles(self, title: Content, subtitle: Content = BLANK) -> None:
        """Setting a title draws the whole widget again, so that is done only for another title."""
        if not (title.is_same(self._titles[0]) and subtitle.is_same(self._titles[1])):
            self._titles = title, subtitle
            self.border_title, self.border_subtitle = title, subtitle or None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def drawn(self, key: Hashable, draw: Callable[[], Strip]) -> Strip:
        key = key, self.line_width
        if (strip := self._strips.get(key)) is None:
            strip = self._strips[key] = draw()
        return strip

    def strip_of(self, line: Content, style: Style | None = None) -> Strip:
        base = self.visual_style if style is None else self.visual_style + style
        pieces = line.render(base, end="", parse_style=self._parsed)
        strip = Strip([Segment(text, each.rich_style) for text, each in pieces], line.cell_length)
        return strip.adjust_cell_length(self.line_width, base.rich_style)

    def _parsed(self, style: str | Style) -> Style:
        return self.app.stylesheet.parse_style(style)
