"""Applies span patches. Every other character stays as it was."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from stilltrue.model.claims import Candidate
from stilltrue.model.edits import Edit


@dataclass(frozen=True, order=True)
class Patch:
    start: int
    end: int
    new: str

    @classmethod
    def of(cls, claim: Candidate, edit: Edit) -> "Patch":
        start = claim.start + edit.offset
        return cls(start, start + len(edit.old), edit.new)

    def overlaps(self, other: "Patch") -> bool:
        # Two insertions at one place have no order, so they count too.
        return self.start == other.start or (self.start < other.end and other.start < self.end)


def patched(text: str, patches: Iterable[Patch]) -> str:
    pieces, at = [], 0
    for patch in sorted(patches):
        if patch.start < at:
            raise ValueError(f"patches overlap at {patch.start}")
        pieces += [text[at : patch.start], patch.new]
        at = patch.end
    return "".join([*pieces, text[at:]])


def patched_keeping_line_ends(raw: str, patches: Iterable[Patch]) -> str:
    """Apply patches that count in `\\n` line ends to a text that has its own, even mixed ones."""
    pairs = [found.start() - index for index, found in enumerate(re.finditer("\r\n", raw))]
    line_end = re.compile("\r\n|\r|\n")

    def moved(patch: Patch) -> Patch:
        start, end = (at + bisect_left(pairs, at) for at in (patch.start, patch.end))
        nearest = line_end.search(raw, start) or line_end.search(raw)
        return Patch(start, end, patch.new.replace("\n", nearest[0] if nearest else "\n"))

    return patched(raw, map(moved, patches))


def smallest_change(old: str, new: str) -> Edit:
    """The edit from one wording to another, trimmed to whole words."""
    before, after = (re.findall(r"[0-9A-Za-z_]+|.", text, re.DOTALL) for text in (old, new))
    shortest = min(len(before), len(after))
    head = next((at for at in range(shortest) if before[at] != after[at]), shortest)
    tail = next((at for at in range(shortest - head) if before[-1 - at] != after[-1 - at]), shortest - head)
    return Edit(
        old="".join(before[head : len(before) - tail]),
        new="".join(after[head : len(after) - tail]),
        offset=len("".join(before[:head])),
    )
