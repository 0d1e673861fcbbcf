"""Words that an author reports without asserting them. Correcting those would falsify the report."""

import re

from stilltrue.model.claims import Claim
from stilltrue.model.documents import Document
from stilltrue.model.edits import Edit

# A quoted value, such as "30s", is no quotation: one needs several words.
_QUOTED = re.compile(
    r'~~.+?~~|"(?:[^"\s]+\s+){3,}[^"\s]+"|“(?:(?:[^”\s]+\s+){3,}[^”]+|[^”\s]{8,})”|「[^」]{8,}」', re.DOTALL
)
_CALLOUT = re.compile(
    r"[>\s*_]*(?:\[!|note|tip|warning|important|caution|注意|注[:：]|提示|说明|警告)", re.IGNORECASE
)
_DISOWNED = re.compile(
    r"\b(?:myths?|misconceptions?)\b|^\W*(?:before|wrong|bad|incorrect|false)\W*$|误区|谣言|错误的?(?:说法|示例|写法)",
    re.IGNORECASE,
)
_DATED_ASIDE = re.compile(
    r"[(（][^()（）]*(?:\b(?:from|in|as of)\b[^()]*\b20\d\d\b|20\d\d ?年)[^()（）]*[)）]"
)


def is_reported(document: Document, claim: Claim, edit: Edit) -> bool:
    """Whether an edit falls in a quotation, a dated note, or what the text presents as false."""
    statement = claim.statement
    prose = re.sub(r"`[^`]*`", lambda code: "x" * len(code[0]), claim.quote)
    if any(found.start() < edit.offset < found.end() for found in _QUOTED.finditer(prose)):
        return True
    if _DATED_ASIDE.search(prose) or any(map(_DISOWNED.search, (statement.lead_in, *statement.topics[-1:]))):
        return True
    return _in_block_quote(document.text, claim.start)


def _in_block_quote(text: str, at: int) -> bool:
    first = None
    start = text.rfind("\n", 0, at) + 1
    while text[start : start + 4].lstrip(" ").startswith(">"):
        first = start
        if start == 0:
            break
        start = text.rfind("\n", 0, start - 1) + 1
    return first is not None and not _CALLOUT.match(text, first)
