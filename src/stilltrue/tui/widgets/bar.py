"""A few lines that are as tall as they need to be: titles, the stepper, the status, the footer."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from stilltrue.tui.text import Layout


class Bar(Widget):
    ALLOW_SELECT = False

    def __init__(self, layout: Layout = lambda width: (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._layout_for = layout
        self.auto_links = False

    @property
    def text(self) -> str:
        return self.render().plain

    def show(self, layout: Layout) -> None:
        self._layout_for = layout
        self.refresh(layout=len(layout(self.size.width)) != self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._layout_for(width))

    def render(self) -> Content:
        return Content("\n").join(self._layout_for(self.size.width))
