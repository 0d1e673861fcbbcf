"""Span patches: the only way in which a text changes."""

from enum import StrEnum

from stilltrue.model.base import Frozen


class Action(StrEnum):
    REPLACE = "replace"
    DATE_STAMP = "date-stamp"
    QUALIFY = "qualify"
    REFRAME = "reframe"
    ADD_COUNTERPOINT = "add-counterpoint"
    REMOVE = "remove"


class Edit(Frozen):
    """Puts `new` in place of `old`, which stands `offset` characters into the claim's quote."""

    action: Action = Action.REPLACE
    old: str
    new: str
    offset: int

    def fits(self, quote: str) -> bool:
        return 0 <= self.offset <= len(quote) and quote.startswith(self.old, self.offset)

    def applied_to(self, quote: str) -> str:
        return quote[: self.offset] + self.new + quote[self.offset + len(self.old) :]
