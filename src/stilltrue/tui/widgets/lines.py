"""The base of the widgets that draw only the lines in view, however many there are."""

from textual.content import Content
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual


class LineView(ScrollView, can_focus=True, inherit_bindings=False):
    def on_mount(self) -> None:
        self.auto_links = False

    @property
    def line_width(self) -> int:
        return self.scrollable_content_region.width

    def strip_of(self, line: Content, style: Style | None = None) -> Strip:
        base = self.visual_style if style is None else self.visual_style + style
        strips = Visual.to_strips(self, line, max(line.cell_length, 1), 1, base, apply_selection=False)
        strip = strips[0] if strips else Strip.blank(0)
        return strip.crop_extend(0, self.line_width, base.rich_style)
