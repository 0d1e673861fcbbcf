"""The table of removals. A verdict quotes its line, since that is where the fact was read."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from stilltrue.sdk import Fact, Passage, Query

REMOVAL = "kubernetes-api-removal"
_PATH = Path(__file__).with_name("removals.csv")


@dataclass(frozen=True)
class Removal:
    api: str
    kinds: tuple[str, ...]
    release: str
    replacement: str | None
    same_fields: bool

    @classmethod
    def of(cls, line: str) -> "Removal":
        api, kinds, removed, replacement, fields = line.split(",")
        successor = replacement.removeprefix("use ") if replacement.startswith("use ") else None
        return cls(api, tuple(kinds.split()), removed.split()[-1], successor, fields == "same fields")


@cache
def table() -> list[Passage]:
    passages = []
    for number, line in enumerate(_PATH.read_text("utf-8").splitlines()[1:], 2):
        removal = Removal.of(line)
        fact = Fact(subject="kubernetes", attribute=REMOVAL, key=removal.api, value=removal.release)
        passages.append(
            Passage(location=str(_PATH), line=number, text=line, version=removal.release, fact=fact)
        )
    return passages


class RemovalTable:
    def search(self, query: Query) -> list[Passage]:
        if REMOVAL not in query.attributes:
            return []
        return [passage for passage in table() if passage.fact and passage.fact.key in query.terms]
