"""A scrolling pane of text that is laid out for its width."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from textual.binding import BindingType
from textual.message import Message
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style

from stilltrue.tui.actions import bindings
from stilltrue.tui.text import BLANK, Layout, Line
from stilltrue.tui.widgets.lines import LineView


class Pane(LineView):
    ALLOW_SELECT = True
    BINDINGS: ClassVar[list[BindingType]] = bindings("move")

    class Rewrapped(Message):
        """The lines were laid out for another width."""

    def __init__(self, layout: Layout = lambda width: (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = ()
        self._layout_for = layout
        self._laid_out_for = 0

    @property
    def text(self) -> str:
        return "\n".join(line.plain for line in self.lines)

    def show(self, layout: Layout, *, from_top: bool = False) -> None:
        self._layout_for = layout
        self._lay_out()
        if from_top:
            self.scroll_to(y=0, animate=False, immediate=True)

    def reveal(self, top: int, bottom: int) -> None:
        """Bring these lines to the middle, unless they are in view."""
        if not self.scroll_offset.y <= top < bottom <= self.scroll_offset.y + self.size.height:
            margin = max(self.size.height - (bottom - top), 0) // 2
            self.scroll_to(y=max(top - margin, 0), animate=False, immediate=True, force=True)

    def on_resize(self) -> None:
        self.set_length(len(self.lines))
        if self._text_width != self._laid_out_for:
            self._lay_out()
            self.post_message(self.Rewrapped())

    @property
    def _text_width(self) -> int:
        # Room is kept for the scroll bar, so that its coming and going moves no word.
        return self.size.width - self.styles.scrollbar_size_vertical - 1

    def _lay_out(self) -> None:
        before, self._laid_out_for = self._in_view(), self._text_width
        self.lines = self._layout_for(self._text_width) if self._text_width > 0 else ()
        self.set_length(len(self.lines))
        for y, (old, new) in enumerate(zip_longest(before, self._in_view(), fillvalue=BLANK)):
            if not old.is_same(new):
                self.refresh_line(y + self.scroll_offset.y)

    def _in_view(self) -> Sequence[Line]:
        return self.lines[self.scroll_offset.y : self.scroll_offset.y + self.size.height]

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        line = self.lines[index] if index < len(self.lines) else BLANK
        if self.text_selection and (span := self.text_selection.get_span(index)):
            selected = Style.from_styles(self.screen.get_component_styles("screen--selection"))
            line = line.stylize(selected, span[0], len(line) if span[1] == -1 else span[1])
        return self.drawn((line.plain, *line.spans), lambda: self.strip_of(line)).apply_offsets(0, index)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(self.text), "\n"

    def action_down(self) -> None:
        self.scroll_relative(y=1, animate=False)

    def action_up(self) -> None:
        self.scroll_relative(y=-1, animate=False)

    def action_page_down(self) -> None:
        self.scroll_page_down(animate=False)

    def action_page_up(self) -> None:
        self.scroll_page_up(animate=False)

    def action_top(self) -> None:
        self.scroll_home(animate=False)

    def action_bottom(self) -> None:
        self.scroll_end(animate=False)
