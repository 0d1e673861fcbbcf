"""The help screen and the footer, both read from the action table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from textual.content import Content

from stilltrue.tui.actions import SCOPES, Action, shown_keys
from stilltrue.tui.text import Line, clickable, fit, heading, joined, muted, plain, spread, wrap

Legend = Sequence[tuple[Content, str]]
_ALWAYS = ("help", "close")
_KEY_COLUMN, _NAME_COLUMN = 17, 17


def help_lines(scopes: Sequence[str], legend: Legend, keymap: Mapping[str, str], width: int) -> list[Line]:
    lines: list[Line] = []
    for title, group in groupby((SCOPES[scope] for scope in scopes), lambda scope: scope.title):
        lines += heading(title, width)
        for action in (action for scope in group for action in scope.actions):
            keys = joined((plain(key, "bold $primary") for key in shown_keys(action.name, keymap)), ", ")
            first, *rest = _entry(keys, plain(action.summary), width - _NAME_COLUMN)
            lines += [spread(first, muted(action.name), width), *rest]
    lines += _entry(plain("tab", "bold $primary"), plain("Move the focus to the next pane"), width)
    if legend:
        lines += heading("Signs", width)
        lines += [line for sign, meaning in legend for line in _entry(sign, plain(meaning), width)]
    lines += heading("Your own keys", width)
    lines += wrap(
        plain('Set them in your settings by the names on the right:\n\n[tui.keys]\naccept = "A,ctrl+a"'),
        width,
    )
    return lines[1:]


def _entry(term: Content, meaning: Content, width: int) -> list[Line]:
    return wrap(meaning, width, fit(term, max(_KEY_COLUMN, term.cell_length + 1)))


def footer_line(actions: Iterable[Action], keymap: Mapping[str, str], width: int) -> Line:
    """Help and the way out are always there. The rest are in table order, as many as fit."""
    hints = {
        action.name: clickable(
            plain(shown_keys(action.name, keymap)[0], "bold $primary") + plain(f" {action.footer}"),
            f"screen.{action.name}",
        )
        for action in actions
        if action.footer
    }
    right = joined((hints.pop(name) for name in _ALWAYS), "  ")
    fitting = list(hints.values())
    while fitting and joined([*fitting, right], "  ").cell_length > width:
        fitting.pop()
    return spread(joined(fitting, "  "), right, width)
