"""The application: settings, themes and the stack of screens."""

import os
from pathlib import Path
from typing import Any, ClassVar

from textual import work
from textual.app import App
from textual.binding import BindingType
from textual.theme import BUILTIN_THEMES

from stilltrue.config.layers import load_layers
from stilltrue.config.sections import load_section
from stilltrue.config.tui import TuiSettings
from stilltrue.model.text import counted, did_you_mean, printable
from stilltrue.tui.actions import bindings, checked_keymap
from stilltrue.tui.clipboard import copy
from stilltrue.tui.page import Page
from stilltrue.tui.themes import DEFAULT_THEME, load_themes, remembered_theme


class StilltrueApp(App[None], inherit_bindings=False):
    TITLE = "stilltrue"
    CSS_PATH = Path(__file__).with_name("styles.tcss")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = bindings("app")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(self, first: Page) -> None:
        # In this mode Textual answers NO_COLOR with the terminal's own colours, not with greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self._first_page = first
        self.crash: Exception | None = None
        self.settings = load_section(load_layers(), TuiSettings, "tui")
        self.keymap, self._warnings = checked_keymap(self.settings.keys)
        self._use_themes()

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def _use_themes(self) -> None:
        themes, warnings = load_themes()
        self._warnings += warnings
        if (named := self.settings.theme) and named not in themes:
            self._warnings.append(f"[tui]: there is no theme `{named}`. {did_you_mean(named, themes)}")
        for theme in themes.values():
            self.register_theme(theme)
        wishes = (self.settings.theme, remembered_theme(), DEFAULT_THEME)
        self.theme = next((name for name in wishes if name and name in themes), self.theme)
        for name in BUILTIN_THEMES.keys() - {*themes, self.theme}:
            self.unregister_theme(name)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"muted": "#929cb0"}

    def on_mount(self) -> None:
        self.set_keymap(self.keymap)
        self.push_screen(self._first_page)
        for warning in self._warnings:
            self.notify(warning, severity="warning", timeout=12)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every local variable. The command line words it instead."""
        self.crash = self.crash or getattr(error, "error", error)
        self.panic()

    def notify(self, message: str, **options: Any) -> None:
        """Messages quote documents and paths, so none is read as markup."""
        options["markup"] = False
        super().notify(printable(message), **options)

    def copy(self, text: str) -> None:
        copy(self, text)
        self.notify(f"Copied {counted(len(text), 'character')}.", timeout=2)

    async def action_interrupt(self) -> None:
        if text := self.screen.get_selected_text() or getattr(self.focused, "selected_text", ""):
            self.copy(text)
            self.clear_selection()
        else:
            await self.action_quit()

    async def action_quit(self) -> None:
        # Asked twice, it asks nothing more: there must always be a way out.
        if any(worker.group == "quit" for worker in self.workers):
            self.exit()
        else:
            self._quit_politely()

    @work(group="quit")
    async def _quit_politely(self) -> None:
        for page in reversed(self.pages):
            if not await page.may_close():
                return
        self.exit()
