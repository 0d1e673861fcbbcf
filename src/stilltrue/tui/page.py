"""What every full screen has: a title, a footer, help, the palette, themes and the plugin list."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial, wraps
from typing import TYPE_CHECKING, ClassVar, Concatenate, ParamSpec, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import Screen

from stilltrue.app.plugins import load_plugins
from stilltrue.config.layers import load_layers
from stilltrue.host.discovery import AUDIT_GROUP, CHECK_GROUP
from stilltrue.host.plugins import Plugin
from stilltrue.model.errors import StilltrueError, describe
from stilltrue.tui.actions import SCOPES, Action, bindings, shown_keys
from stilltrue.tui.background import in_thread
from stilltrue.tui.dialogs import Choice, Dialog, Menu, Reader, SearchMenu
from stilltrue.tui.help import Legend, footer_line, help_lines
from stilltrue.tui.plugins import plugin_lines
from stilltrue.tui.text import BLANK, fit, flat, muted, plain
from stilltrue.tui.themes import remember_theme
from stilltrue.tui.widgets.bar import Bar

if TYPE_CHECKING:
    from stilltrue.tui.app import StilltrueApp

AnyPage = TypeVar("AnyPage", bound="Page")
Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")


def flow(
    steps: Callable[Concatenate[AnyPage, Arguments], Awaitable[None]],
) -> Callable[Concatenate[AnyPage, Arguments], None]:
    """Lets an action wait for dialogs and threads while keys keep working. A failure becomes a message."""

    @wraps(steps)
    def start(page: AnyPage, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> None:
        async def guarded() -> None:
            try:
                await steps(page, *arguments, **named)
            except (StilltrueError, OSError) as error:
                page.complain(error)

        page.run_worker(guarded())

    return start


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bindings("page")
    SCOPES: ClassVar[tuple[str, ...]] = ()
    """The parts of the action table that are its own."""
    LEGEND: ClassVar[Legend] = ()

    def __init__(self) -> None:
        super().__init__()
        self.title_bar, self.footer = Bar(id="title"), Bar(id="footer")

    @property
    def shell(self) -> StilltrueApp:
        return cast("StilltrueApp", self.app)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        yield self.footer

    def body(self) -> ComposeResult:
        yield from ()

    def show_title(
        self, command: Content, subject: str = "", standing: Content = BLANK, *, is_path: bool = True
    ) -> None:
        left, right = (
            plain(" stilltrue ", "bold reverse $primary") + " " + command + " ",
            "  " + standing + " ",
        )

        def line(width: int) -> list[Content]:
            room = max(width - left.cell_length - right.cell_length, 4)
            return [left + fit(flat(subject, "bold"), room, keep_end=is_path) + right]

        self.title_bar.show(line)

    def show_footer(self) -> None:
        actions = [action for action in self.offered() if self.worth_a_hint(action.name)]
        self.footer.show(lambda width: [footer_line(actions, self.shell.keymap, width)])

    def worth_a_hint(self, action: str) -> bool:
        """The footer is short, so it leaves out what would do little just now."""
        return True

    def offered(self) -> list[Action]:
        """The actions that can be done just now."""
        actions = (action for scope in (*self.SCOPES, "page") for action in SCOPES[scope].actions)
        return [action for action in actions if self.check_action(action.name, ())]

    def key_of(self, action: str) -> Content:
        return plain(shown_keys(action, self.shell.keymap)[0], "bold $primary")

    async def ask(self, dialog: Dialog[Answer]) -> Answer | None:
        return await self.app.push_screen_wait(dialog)

    def complain(self, error: BaseException | str) -> None:
        message = str(error) if isinstance(error, StilltrueError | str) else describe(error)
        self.notify(message, severity="error", timeout=12)

    async def may_close(self) -> bool:
        """Asks the user, if closing would lose or stop something."""
        return True

    async def plugins(self) -> Sequence[Plugin]:
        return (await in_thread(lambda: load_plugins([CHECK_GROUP, AUDIT_GROUP], load_layers()))).plugins

    def action_help(self) -> None:
        scopes = (*self.SCOPES, "move", "table", "page", "app")
        self.app.push_screen(
            Reader("Keys and signs", partial(help_lines, scopes, self.LEGEND, self.shell.keymap))
        )

    @flow
    async def action_palette(self) -> None:
        choices = [
            Choice(action.name, action.summary, self.key_of(action.name))
            for action in self.offered()
            if action.name not in ("palette", "back")
        ]
        if name := await self.ask(SearchMenu("Commands", choices)):
            await self.run_action(name)

    @flow
    async def action_plugins(self) -> None:
        await self.ask(Reader("Plugins", partial(plugin_lines, await self.plugins())))

    @flow
    async def action_themes(self) -> None:
        before = self.app.theme
        choices = [
            Choice(name, name, muted("in use" if name == before else ""))
            for name in self.app.available_themes
        ]
        chosen = await self.ask(
            Menu("Theme", choices, current=before, preview=partial(setattr, self.app, "theme"))
        )
        self.app.theme = chosen or before
        if chosen:
            remember_theme(chosen)

    def action_back(self) -> None:
        if self.shell.pages[0] is not self:
            self.action_close()

    @flow
    async def action_close(self) -> None:
        if not await self.may_close():
            return
        if self.shell.pages[0] is self:
            self.app.exit()
        else:
            self.dismiss()
