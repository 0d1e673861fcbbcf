"""Rewording a claim in place, with the change shown as it is typed."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from stilltrue.tui.dialogs import Dialog, paragraph
from stilltrue.tui.text import word_diff, wrap
from stilltrue.tui.widgets.bar import Bar


class Reword(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("ctrl+j,shift+enter", "break_line", priority=True),
    ]
    KEYS: ClassVar[dict[str, str]] = {"enter": "verify and use", "ctrl+j": "new line", "esc": "cancel"}

    def __init__(self, quote: str, wording: str) -> None:
        super().__init__("Reword")
        self._quote = quote
        self._area = TextArea(wording, compact=True, highlight_cursor_line=False)
        self._diff = Bar(id="diff")

    def body(self) -> ComposeResult:
        yield Bar(
            paragraph("Your wording is verified on its own. Delete it all to remove the claim."), id="text"
        )
        yield self._area
        yield self._diff

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)
        self.on_text_area_changed()

    def on_text_area_changed(self) -> None:
        diff = word_diff(self._quote, self._area.text)
        self._diff.show(lambda width: wrap(diff, width))

    def action_break_line(self) -> None:
        self._area.insert("\n")

    def action_submit(self) -> None:
        self.dismiss(self._area.text)
