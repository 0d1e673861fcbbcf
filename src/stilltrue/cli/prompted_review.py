"""`--review` without the TUI: one question for each problem claim."""

import sys

from rich.console import Console

from stilltrue.app.check import CheckSession
from stilltrue.engine.ledger import Row
from stilltrue.model.errors import StilltrueError
from stilltrue.model.text import printable
from stilltrue.reports import phrases
from stilltrue.reports.check_text import render_claim


def review_by_prompts(session: CheckSession) -> None:
    console = Console(stderr=True, highlight=False, markup=False, emoji=False)
    rows = phrases.problems(session.view)
    try:
        for row in rows:
            for line in render_claim(session.view, row):
                console.print(line)
            _settle(session, row)
    except EOFError:
        # Silence is no consent, not even to an edit that would have been automatic.
        for row in phrases.problems(session.view):
            if row.decision is None:
                session.reject(row.id)


def _settle(session: CheckSession, row: Row) -> None:
    choices = ["[a]ccept"] * (row.proposal is not None) + ["[k]eep as it is", "re[w]ord", "[d]ismiss"]
    while True:
        try:
            match _ask(f"{', '.join(choices)}? ").lower()[:1]:
                case "a" | "y":
                    return session.accept(row.id)
                case "k" | "n":
                    return session.reject(row.id)
                case "w" if wording := _ask("New wording: "):
                    return session.reword(row.id, wording)
                case "d":
                    return session.dismiss(row.id, _ask("Reason: "))
        except StilltrueError as error:
            print(printable(str(error)), file=sys.stderr)


def _ask(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    return input().strip()
