"""A few lines that are as tall as they need to be: titles, the stepper, the status, the footer."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from stilltrue.tui.text import BLANK, Layout


class Bar(Widget):
    ALLOW_SELECT = False

    def __init__(self, layout: Layout = lambda width: (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._layout_for = layout
        self._shown = BLANK
        self.auto_links = False

    def show(self, layout: Layout) -> None:
        self._layout_for, lines = layout, layout(self.size.width)
        if not self._shown.is_same(Content("\n").join(lines)) or len(lines) != self.size.height:
            self.refresh(layout=len(lines) != self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._layout_for(width))

    def render(self) -> Content:
        self._shown = Content("\n").join(self._layout_for(self.size.width))
        return self._shown
