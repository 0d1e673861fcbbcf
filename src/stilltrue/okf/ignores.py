"""Ignore rules in git's syntax.

Importing a library for this takes as long as a small audit. Here a pattern is compiled only once a folder
holds a name that it could match. A property test holds the results to git's own.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

IGNORE_FILES = (".gitignore", ".okfignore")
_TOKEN = r"(?:^|(?<=/))\*\*+(?:/|$)|\*+|\?|\[[!^]?+\]?+[^\]]*\]|\\?."
_WILDCARD = re.compile(r"\[.*\]|[*?/\\]")
_MOST_STARS = 8


class Rule(NamedTuple):
    pattern: str
    literal: str
    """Text that every path which it matches must hold."""
    ignores: bool
    only_folders: bool
    below: int
    """The length of the path from the root to the rule's folder, with its slash."""
    above: str
    """The path from the rule's folder down to the root, for a rule from outside the bundle."""


def parse_rules(lines: Iterable[str], *, below: str = "", above: str = "") -> list[Rule]:
    rules = []
    for line in lines:
        trimmed = line.rstrip(" ")
        written = f"{trimmed} " if trimmed.endswith("\\") and trimmed != line else trimmed
        pattern = written.removeprefix("!").removesuffix("/")
        # Matching time grows with a power of the number of stars.
        if pattern and not line.startswith("#") and pattern.replace("**", "*").count("*") <= _MOST_STARS:
            literal = max(_WILDCARD.split(pattern), key=len)
            anchored = pattern.removeprefix("/") if "/" in pattern else f"**/{pattern}"
            rules.append(Rule(anchored, literal, written[0] != "!", written[-1] == "/", len(below), above))
    return rules


def live_rules(rules: Sequence[Rule], folder: str, names: Iterable[str]) -> list[Rule]:
    """The rules that could match one of a folder's entries."""
    listing = "/".join((folder, *names)) if rules else ""
    return [rule for rule in rules if rule.literal in listing or rule.literal in rule.above]


def is_ignored(rules: Sequence[Rule], path: str, *, is_folder: bool) -> bool:
    """The last rule that matches decides. The caller has already asked about the folders above."""
    for rule in reversed(rules):
        if (is_folder or not rule.only_folders) and _compiled(rule.pattern)(rule.above + path[rule.below :]):
            return rule.ignores
    return False


@cache
def _compiled(pattern: str) -> Callable[[str], object]:
    try:
        return re.compile(re.sub(_TOKEN, _translated, pattern), re.DOTALL).fullmatch
    except re.error:
        return lambda _: None


def _translated(found: re.Match[str]) -> str:
    token = found[0]
    if token.startswith("**") and found.string[: found.start()][-1:] in ("", "/"):
        if token.endswith("/"):
            return "(?:[^/]+/)*"
        if found.end() == len(found.string):
            return ".+"
    if token[0] in "*?":
        return "[^/]" if token == "?" else "[^/]*"
    if token[0] == "[" and len(token) > 2:
        negated = token[1] in "!^"
        members = "".join(c if c == "-" else re.escape(c) for c in token[1 + negated : -1])
        return f"(?!/)[{'^' * negated}{members}]"
    return re.escape(token[-1])
