"""Reads who is known, from CODEOWNERS as GitHub and GitLab write it, or from a plain list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from stilltrue.sdk import StilltrueError, decode

_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
_COMMENT = re.compile(r"(?:^|\s)#.*")
# A GitLab section's title, or a path, in which a space may be escaped.
_SECTION_OR_PATH = re.compile(r"\s*(?:\^?\[[^\]]*\](?:\[\d+\])?(?=\s|$)|(?:\\.|\S)+)")


@dataclass
class Roster:
    path: Path
    people: set[str] = field(default_factory=set)
    teams: set[str] = field(default_factory=set)

    def add(self, owner: str) -> None:
        name = owner.casefold().removeprefix("human:").removeprefix("@")
        if name.startswith("team:") or "/" in name:
            name = name.removeprefix("team:")
            self.teams |= {name, name.rpartition("/")[2]}
        else:
            self.people.add(name)


def read_roster(named: Path | None, folders: Sequence[Path]) -> Roster:
    found = (folder / place for folder in folders for place in _PLACES if (folder / place).is_file())
    path = named or next(found, None)
    if path is None or not path.is_file():
        raise StilltrueError(f"there is no {path or 'CODEOWNERS'}; add one, or set `roster` to a list of ids")
    roster = Roster(path)
    for owner in _owners(decode(path.read_bytes(), str(path)).text, has_paths=path.name == "CODEOWNERS"):
        roster.add(owner)
    return roster


def _owners(text: str, *, has_paths: bool) -> Iterator[str]:
    for line in text.splitlines():
        line = _COMMENT.sub("", line)
        yield from (_SECTION_OR_PATH.sub("", line, count=1) if has_paths else line).split()
