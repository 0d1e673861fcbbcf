"""Finds links, footnotes and headings in a body, without parsing all of it.

A full Markdown parser would take a hundred times as long as the rest of the audit. This looks for the few
characters that matter, and only then asks whether they stand in code. A property test compares the two.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

_NOT_LOCAL = r"(?!<?(?:[A-Za-z][A-Za-z0-9+.-]{0,31}:|//|#))"
_ANGLED = r"<(?P<angled>[^<>\n]{1,2000}+)>"
_BARE = r"(?P<bare>(?:[^\s()\\<]|\\.|\([^\s()]{0,200}+\)){1,2000}+)"
_TITLE = r"""(?:\s++(?:"[^"]{0,999}+"|'[^']{0,999}+'|\([^()]{0,999}+\)))?"""
# An inline link, or a definition of one. A single pattern means a single pass over the body.
_LINK = re.compile(
    rf"\](?:(?P<inline>\()\s*+|:[ \t]*+){_NOT_LOCAL}(?:{_ANGLED}|{_BARE}){_TITLE}(?(inline)\s*+\)|[ \t]*$)",
    re.MULTILINE,
)
_DEFINED_LABEL = re.compile(r" {0,3}\[([^\[\]^][^\[\]]*)")
_LABEL_USE = re.compile(r"\[([^\[\]]{1,999}+)\](?![:(])")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]{1,200}+)\](:?)")
_HEADING = re.compile(r"\n {0,3}(#{1,6})[ \t]+([^\n]*)")
_BACKTICKS = re.compile(r"(````*)(.*)")
_ANY_FENCE = re.compile(r"(````*|~~~~*)(.*)")
_MARKER = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_CONTAINERS = re.compile(rf"(?:[ \t>]|{_MARKER})*+")
_UNQUOTED_LINE = re.compile(r"\n(?![ \t]*>)")
_NEW_BLOCK = rf"[ \t]*+(?:\n|[|#]|```|~~~|{_MARKER})"
_CODE_SPAN = re.compile(rf"\\.|(`++)(?:[^`\n]++|\n(?!{_NEW_BLOCK})|(?!\1(?!`))`++){{0,200}}+\1|`+")
_FIRST_LINE = rf"(?<=\n)\n(?![ \t])|\n {{0,3}}(?:\||{_MARKER})"
_CLOSED_TEXT = r"[^`\\\[]++|`[^`]++`(?!`)|\[(?=[^\]]*+\])"
_PLAIN_START = re.compile(rf"(?:{_FIRST_LINE})(?:{_CLOSED_TEXT})*+\[[^`\\\]]*+")
_HOLDS_INDENTED_TEXT = re.compile(rf" {{0,3}}(?:{_MARKER}|\[\^|<|!!!|\?\?\?|===|:)")
_INDENTS = ("    ", "\t")
_LOOK_BACK = 4000
_LONGEST_PLAIN_LINE = 600
_MOST_BRACKETS = 16


def is_local(destination: str) -> bool:
    """Whether it is neither a URL nor a bare fragment."""
    return re.match(_NOT_LOCAL, destination) is not None


class Body:
    """Offsets count in the whole file's text, of which the body is the part from `start`."""

    def __init__(self, text: str, start: int = 0) -> None:
        self.text = text
        self.start = start
        self._item = (start, False)
        self._quote_end = 0
        self._block = (0, 0)
        self._block_code: list[int] = []

    def links(self) -> Iterator[tuple[int, str]]:
        """The offset and text of each local destination."""
        for found in _LINK.finditer(self.text, self.start):
            closing, group = found.start(), "bare" if found["bare"] else "angled"
            if not found["inline"]:
                is_link = self.is_prose(closing) and self._defines_a_used_label(closing)
            elif self._is_plainly_a_link(closing):
                is_link = not self.is_fenced_or_commented(closing)
            else:
                is_link = self.is_prose(closing) and self._is_opened(closing)
            if is_link:
                yield found.start(group), found[group]

    def footnote_marks(self) -> set[tuple[str, str]]:
        """Each label with `:` or nothing after it, code included. It tells quickly if all is in order."""
        return set(_FOOTNOTE.findall(self.text, self.start)) if "^" in self.text else set()

    def footnotes(self) -> Iterator[tuple[int, str, bool]]:
        """The offset and label of each footnote mark, and whether it starts a definition."""
        for found in _FOOTNOTE.finditer(self.text, self.start):
            if self.is_prose(found.start()) and not self._is_escaped(found.start()):
                first = not self.text[self._line_start(found.start()) : found.start()].strip(" >")
                yield found.start(1), found[1], first and bool(found[2])

    def headings(self) -> Iterator[tuple[int, int, str]]:
        """The offset, level and text of each heading."""
        for found in _HEADING.finditer(f"\n{self.text}", self.start):
            if self.is_prose(found.start(1) - 1):
                yield found.start(2) - 1, len(found[1]), found[2].rstrip("# \t")

    def code_blocks(self, start: int, end: int) -> int:
        """How many code blocks begin between two offsets. Indented ones count once, where no fence is."""
        fenced = sum(start <= opening < end for opening in self._fences[::2])
        return fenced or int(any(f"\n{indent}" in self.text[start:end] for indent in _INDENTS))

    def is_prose(self, offset: int) -> bool:
        return not (self.is_fenced_or_commented(offset) or self._in_block_code(offset))

    def is_fenced_or_commented(self, offset: int) -> bool:
        return self._is_fenced(offset) or bisect_right(self._comments, offset) % 2 == 1

    def _is_fenced(self, offset: int) -> bool:
        return bisect_right(self._fences, offset) % 2 == 1

    def _is_plainly_a_link(self, closing: int) -> bool:
        """Most links stand in the first line of a paragraph, item or row, with nothing tricky before them."""
        newline = self.text.rfind("\n", max(closing - _LONGEST_PLAIN_LINE, 0), closing)
        return newline > 0 and _PLAIN_START.fullmatch(self.text, newline, closing) is not None

    def _is_opened(self, closing: int) -> bool:
        """Whether an opening bracket is left for this one. Escaped ones and those in code do not count."""
        text, earliest = self.text, max(self._block[0], closing - _LOOK_BACK)
        if self._is_escaped(closing):
            return False
        bracket, needed = closing, 1
        for _ in range(_MOST_BRACKETS):
            bracket = max(text.rfind("[", earliest, bracket), text.rfind("]", earliest, bracket))
            if bracket < 0:
                break
            if not self._is_escaped(bracket) and not bisect_right(self._block_code, bracket) % 2:
                needed += 1 if text[bracket] == "]" else -1
                if not needed:
                    return True
        return False

    def _is_escaped(self, offset: int) -> bool:
        if self.text[offset - 1] != "\\":
            return False
        before = self.text[max(offset - _LONGEST_PLAIN_LINE, 0) : offset]
        return (len(before) - len(before.rstrip("\\"))) % 2 == 1

    def _defines_a_used_label(self, closing: int) -> bool:
        label = _DEFINED_LABEL.fullmatch(self.text, self._line_start(closing), closing)
        return label is not None and label[1].casefold() in self._used_labels

    def _line_start(self, offset: int) -> int:
        earliest = max(self.start, offset - _LOOK_BACK)
        return self.text.rfind("\n", earliest, offset) + 1 or earliest

    def _in_block_code(self, offset: int) -> bool:
        """Whether it is in a code span or an indented block. The paragraph's answer is kept."""
        if not self._block[0] <= offset < self._block[1]:
            text, fences = self.text, self._fences
            after = bisect_right(fences, offset)
            earliest = fences[after - 1] if after else self.start
            latest = fences[after] if after < len(fences) else len(text)
            start = text.rfind("\n\n", earliest, offset)
            end = text.find("\n\n", offset, latest)
            self._block = (start + 2 if start >= 0 else earliest, end if end >= 0 else latest)
            self._block_code = self._code_in(*self._block)
        return bool(bisect_right(self._block_code, offset) % 2)

    def _code_in(self, start: int, end: int) -> list[int]:
        text, edges = self.text, []
        start += text.startswith("\n", start)
        if text.startswith(("#", "<h"), start):
            after_heading = text.find("\n", start, end) + 1
            if after_heading and text.startswith(_INDENTS, after_heading):
                start = after_heading
        if text.startswith(_INDENTS, start) and not self._continues_an_item(start):
            edges.append(start)
            while start < end and text.startswith(_INDENTS, start):
                start = text.find("\n", start, end) + 1 or end
            edges.append(start)
        if text.find("`", start, end) >= 0:
            edges += [
                edge for span in _CODE_SPAN.finditer(text, start, end) if span[1] for edge in span.span()
            ]
        return edges

    def _continues_an_item(self, offset: int) -> bool:
        """Whether indented text belongs to a list item or the like. It looks back to the last answer only."""
        earliest, answer = self._item if self._item[0] <= offset else (self.start, False)
        for line in reversed(self.text[earliest:offset].split("\n")):
            if line.strip() and not line.startswith(_INDENTS):
                answer = line[0] == " " or bool(_HOLDS_INDENTED_TEXT.match(line))
                break
        self._item = offset, answer
        return answer

    @cached_property
    def _fences(self) -> list[int]:
        """Where fenced blocks start and end, in turn."""
        text = self.text
        edges: list[int] = []
        marks = _ANY_FENCE if "~" in text and "~~~" in text else _BACKTICKS
        mark = marks.search(text, self.start)
        while mark:
            line, end = self._fence_line(mark.start()), mark.end()
            if line is not None and not (mark[1][0] == "`" and "`" in mark[2]):
                end = self._fence_end(mark, line, marks)
                edges += line, end
            mark = marks.search(text, end)
        return edges

    def _fence_line(self, mark: int) -> int | None:
        """The start of a mark's line, if only indentation and list or quote markers precede it."""
        if self.text[mark - 1] == "\n":
            return mark
        line = self._line_start(mark)
        return line if _CONTAINERS.fullmatch(self.text, line, mark) else None

    def _fence_end(self, opening: re.Match[str], line: int, marks: re.Pattern[str]) -> int:
        text, indent = self.text, opening.start() - line
        latest = self._end_of_quote(line) if indent and ">" in text[line : opening.start()] else len(text)
        mark = opening
        while found := marks.search(text, mark.end(), latest):
            mark = found
            if mark[1].startswith(opening[1]) and not mark[2].strip():
                closing_line = self._fence_line(mark.start())
                if closing_line is not None and mark.start() - closing_line < indent + 4:
                    return min(mark.end() + 1, len(text))
        return latest

    def _end_of_quote(self, line: int) -> int:
        if line >= self._quote_end:
            unquoted = _UNQUOTED_LINE.search(self.text, line)
            self._quote_end = unquoted.start() if unquoted else len(self.text)
        return self._quote_end

    @cached_property
    def _comments(self) -> list[int]:
        text = self.text
        edges: list[int] = []
        block = self._block, self._block_code
        start = text.find("<!--", self.start) if "!" in text else -1
        while start >= 0 and (end := text.find("-->", start)) >= 0:
            while 0 <= start < end and (self._is_fenced(start) or self._in_block_code(start)):
                start = text.find("<!--", start + 4)
            if 0 <= start < end:
                edges += start, end
                start = text.find("<!--", end)
        self._block, self._block_code = block
        return edges

    @cached_property
    def _used_labels(self) -> set[str]:
        uses = _LABEL_USE.finditer(self.text, self.start)
        return {use[1].casefold() for use in uses if self.is_prose(use.start())}
