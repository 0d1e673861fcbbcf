"""A document's markup, as far as the engine needs it: what it cites, and whether an edit leaves it whole."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from operator import itemgetter

from markdown_it import MarkdownIt
from markdown_it.token import Token

from stilltrue.engine.patching import Patch, patched
from stilltrue.model.documents import Document, Markup

_URL = re.compile(r"https?://[!#-&*-;=?-Z\\^_a-z~]+(?:\([\w%-]*\)[\w/%#-]*)?")
_STRAY_MARKUP = re.compile(r"`|\*\*|(?<![\w\s])\*|\*(?=\w)|\]\(|~~")
_RST_TABLE_RULE = re.compile(r"^\s*(?:\+[-=+]{3,}\+|=+(?: +=+)+)\s*$", re.MULTILINE)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


@lru_cache(maxsize=2)
def _parsed(text: str) -> Sequence[Token]:
    return _parser().parse(text)


def _inline(tokens: Sequence[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or ())


def cited_urls(document: Document) -> list[str]:
    """Links in prose. An address in a command or a code span is an example, and is never fetched."""
    if document.markup is Markup.RST:
        prose = re.sub(r"``.*?``|^(?: {3,}|\t).*", "", document.text, flags=re.MULTILINE)
        found = _URL.findall(prose)
    else:
        found = []
        for token in _inline(_parsed(document.text)):
            if token.type == "link_open" and re.match("https?://", address := str(token.attrs["href"])):
                found.append(address)
            elif token.type == "text":
                found += _URL.findall(token.content)
    return list(dict.fromkeys(url.rstrip(".,;:!?") for url in found))


def structure_fault(document: Document, patch: Patch, *, removal: bool) -> str | None:
    """How a patch would break the markup around it, if it would."""
    lead, start, end = _surroundings(document, patch)
    stretch = document.text[start:end]
    before = lead + stretch
    after = lead + patched(stretch, [Patch(patch.start - start, patch.end - start, patch.new)])
    if document.markup is Markup.MARKDOWN:
        return _markdown_fault(before, after, removal=removal)
    if after.count("\n") > before.count("\n"):
        return "it adds lines"
    if document.markup is Markup.RST:
        if (after.count("`") - before.count("`")) % 2:
            return "it leaves markup unclosed"
        if _RST_TABLE_RULE.search(before) and len(after) != len(before):
            return "it shifts the columns of a table"
    return None


def _markdown_fault(before: str, after: str, *, removal: bool) -> str | None:
    old, new = _parser().parse(before), _parser().parse(after)
    old_blocks, new_blocks = ([(token.type, token.tag, token.info) for token in side] for side in (old, new))
    remaining = iter(old_blocks)
    if not (all(block in remaining for block in new_blocks) if removal else old_blocks == new_blocks):
        return "it changes the blocks around it"
    # A parser drops surplus cells without a word, so count the separators.
    in_table = any(token.type == "table_open" for token in old)
    if in_table and not removal and _separators(before) != _separators(after):
        return "it changes the cells of a table"
    if _hazards(new) - _hazards(old):
        return "it leaves markup unclosed, or adds HTML or an image"
    return None


def _separators(text: str) -> int:
    return len(re.findall(r"(?<!\\)\|", text))


def _hazards(tokens: Sequence[Token]) -> Counter[str]:
    found: Counter[str] = Counter()
    for token in _inline(tokens):
        if token.type in ("html_inline", "image"):
            found[token.type] += 1
        elif token.type == "text":
            found.update(_STRAY_MARKUP.findall(token.content))
    return found


def _surroundings(document: Document, patch: Patch) -> tuple[str, int, int]:
    """The blocks that a patch touches, and a table's header. Parsing only those keeps screening linear."""
    blocks = _blocks(document.text, document.markup)
    start, lead = blocks[bisect_right(blocks, patch.start, key=itemgetter(0)) - 1]
    last = bisect_right(blocks, max(patch.start, patch.end - 1), key=itemgetter(0))
    return lead, start, blocks[last][0] if last < len(blocks) else len(document.text)


@lru_cache(maxsize=2)
def _blocks(text: str, markup: Markup) -> list[tuple[int, str]]:
    """Where each top-level block, list item and table row starts, and what must precede it to parse alone."""
    blocks = [(0, "")]
    if markup is not Markup.MARKDOWN:
        return blocks + [(found.end(), "") for found in re.finditer(r"\n\s*\n", text)]
    lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    header = ""
    for token in _parsed(text):
        if token.map is None:
            continue
        start = lines[token.map[0]]
        if (token.type, token.level) == ("tbody_open", 1):
            header = text[blocks[-1][0] : start]
        elif token.level == 0 or (token.type, token.level) == ("list_item_open", 1):
            header = ""
            blocks.append((start, ""))
        elif header and token.type == "tr_open":
            blocks.append((start, header))
    return blocks
