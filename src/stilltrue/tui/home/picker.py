"""Picks a path: type a part of its name, or the whole of it."""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from stilltrue.tui.dialogs import Choice, Dialog, paragraph
from stilltrue.tui.home.finding import folder_meant, typed_path
from stilltrue.tui.text import flat, muted, spread
from stilltrue.tui.widgets.bar import Bar
from stilltrue.tui.widgets.table import Column, Table

Finder = Callable[[Path], Iterable[Choice[Path]]]
NO_PATH = Path(os.devnull)
"""What the picker gives when the user wants none."""


class PathPicker(Dialog[Path]):
    """Choices with a hint come first. With `none`, the first row is a way to pick nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
        Binding("tab", "complete", priority=True),
    ]
    KEYS: ClassVar[dict[str, str]] = {"↑↓": "move", "tab": "complete", "enter": "choose", "esc": "cancel"}

    def __init__(self, title: str, text: str, find: Finder, *, none: str = "") -> None:
        super().__init__(title)
        self._text, self._find, self._none = text, find, none
        self._input = Input(placeholder="Part of a name, or a path", compact=True)
        self.table: Table[Choice[Path]] = Table(
            [Column("", self._line)], lambda each: each.value, header=False
        )
        self.table.can_focus = False
        self._found: dict[Path, list[Choice[Path]]] = {}
        self._searches: list[threading.Thread] = []
        self._settled = False

    def body(self) -> ComposeResult:
        yield Bar(paragraph(self._text), id="text")
        yield self._input
        yield self.table

    def on_mount(self) -> None:
        self._show()
        self.set_interval(0.1, self._show_news)

    def on_input_changed(self) -> None:
        self._show()
        self.table.move_to(0)

    def _show_news(self) -> None:
        if not self._settled:
            at_top = not self.table.cursor
            self._show()
            if at_top:
                self.table.move_to(0)

    def _show(self) -> None:
        typed = self._input.value.strip()
        folder, words = folder_meant(typed)
        if folder not in self._found:
            self._start_search(folder)
        self._settled = not any(search.is_alive() for search in self._searches)
        wanted = words.casefold().split()
        found = [
            each for each in self._found[folder][:] if all(word in each.label.casefold() for word in wanted)
        ]
        found.sort(key=lambda each: (not each.hint, len(each.value.parts)))
        first = self._first_choices(typed)
        self.table.placeholder = "Nothing here matches." if self._settled else "Looking…"
        self.table.show([*first, *(each for each in found if not first or each.value != first[0].value)])

    def _first_choices(self, typed: str) -> list[Choice[Path]]:
        if not typed:
            return [Choice(NO_PATH, self._none)] if self._none else []
        path = typed_path(typed)
        if not os.path.exists(path):  # noqa: PTH110
            return []
        return [Choice(path, str(path), muted("this folder" if path.is_dir() else "this file"))]

    def _start_search(self, folder: Path) -> None:
        found = self._found[folder] = []

        def search() -> None:
            for choice in self._find(folder):
                found.append(choice)

        self._searches.append(threading.Thread(target=search, daemon=True))
        self._searches[-1].start()

    def _line(self, choice: Choice[Path]) -> Content:
        return spread(flat(choice.label), choice.hint, self.table.line_width - 3)

    def action_step(self, by: int) -> None:
        self.table.move_to(self.table.cursor + by)

    def action_complete(self) -> None:
        if (choice := self.table.current) and choice.value != NO_PATH:
            self._input.value = str(choice.value) + os.sep * choice.value.is_dir()
            self._input.action_end()

    def on_input_submitted(self) -> None:
        self._show_news()
        self.table.action_open()

    def on_table_chosen(self) -> None:
        if self.table.current:
            self.dismiss(self.table.current.value)
