"""The little Markdown that edits read and write."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from stilltrue.model.text import one_line, printable

LINK = re.compile(
    r"\[(?P<label>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\]"
    r"\((?:<(?P<angled>[^<>]*)>|(?P<bare>(?:[^\s()]|\([^\s()]*\))+))(?:\s+\"[^\"]*\")?\)"
)
HEADING = re.compile(r"(?P<level>#{1,6})[ \t]+(?P<title>.*\S)")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")


def lines_of(text: str) -> list[str]:
    """Lines with their own ends. Unlike `str.splitlines`, only CR and LF end one."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def prose_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The lines outside fenced code and HTML comments, without their ends, and their positions."""
    closer: re.Pattern[str] | None = None
    for position, line in enumerate(lines):
        if closer:
            closer = None if closer.search(line) else closer
        elif fence := _FENCE.match(line):
            closer = re.compile(rf"^\s*{fence[1]}+\s*$")
        elif line.lstrip().startswith("<!--") and "-->" not in line:
            closer = re.compile("-->")
        else:
            yield position, line.rstrip("\r\n")


def target_of(link: re.Match[str]) -> str:
    return link["bare"] or link["angled"]


def inline(text: str) -> str:
    """The text on one line, where it can open no link, footnote or tag. Simple code spans stay."""
    return re.sub(
        r"(`[^`\[\]\\]+`)|[\[\]\\<`]", lambda found: found[1] or f"\\{found[0]}", one_line(printable(text))
    )


def link(label: str, path: str) -> str:
    return f"[{inline(label)}]({link_target(path)})"


def link_target(path: str) -> str:
    return re.sub(r"[\s()<>#?%:\\\"]", lambda found: quote(found[0]), path)


def with_block(text: str, lines: list[str], newline: str) -> str:
    """The text, a blank line, then the lines."""
    while text.strip() and not text.endswith(newline * 2):
        text += newline
    return text + "".join(line + newline for line in lines)


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower())[:60].strip("-")


def source_id(resource: str) -> str:
    """A footnote label from the last part of a path or address."""
    name = re.split(r"[#?]", resource)[0].rstrip("/").rpartition("/")[2]
    return slug(re.sub(r"\.[a-z]{1,4}$", "", name)) or "source"


def unused(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. It is taken from then on."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}-{number}"
    taken.add(candidate)
    return candidate
