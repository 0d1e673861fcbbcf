"""Takes inline markup out of the way, keeping backticks, which tell code from prose."""

import re

# Each match is blanked except for its group `keep`.
_MARKUP = [
    re.compile(pattern)
    for pattern in (
        r"(?<!`)`(?:#\d+|\w{7,40}) <[^<>`]*>`__?:?",
        r"(?<!`)`(?P<keep>[^`<>]+)<[^<>`]*>`__?",
        r":(?:issue|pr|user):`[^`]*`",
        r"\[#?\d+\]\([^()\s]*\)|\(#\d+\)|(?<![\w&])#\d{2,}\b",
        r"(?<=:`)(?P<keep>[^`<>]+)<[^<>`]*>(?=`)",
        r":(?:ref|doc|term):`(?P<keep>[^`]*)`",
        r"(?::[a-z]+){1,2}:(?=`)",
        r"!?\[(?P<keep>[^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\](?![\w`]))",
        r"(?<![`\"'=\w])<?https?://[^\s<>`)，。]*[^\s<>`).,，。]>?",
        r"</?(?:a|b|i|p|br|em|strong|span|sup|kbd|div|nobr)\b[^<>]*>|<!--.*?-->",
        r"\*\*(?=\S)(?P<keep>[^*]+)\*\*",
        r"(?<![\w*`])\*(?=\w)(?P<keep>[^*`]+)\*(?![\w*])",
        r"(?<![\w`])_(?=[A-Za-z])(?P<keep>[^_`]+)_(?!\w)",
        r"(?m)^[ \t]*(?:>[ \t]?)+",
        r"\A\s*(?:[-*+]|\d{1,2}[.)])[ \t]",
        r"\\(?=[_*|<>\[\]])",
    )
]
_CODE_TAG = re.compile(r"<code\b[^<>]*>(?P<code>[^<>]*)</code>")
_DOUBLE_TICKS = re.compile(r"(?<!`)``([^`]+)``(?!`)")


def masked(text: str) -> str:
    """The text with its markup turned to spaces, so that a span in it is a span in the original."""
    for pattern in _MARKUP:
        text = pattern.sub(_blanked, text)
    text = _CODE_TAG.sub(lambda tag: f"`{tag['code']}`".rjust(len(tag[0]) - 6).ljust(len(tag[0])), text)
    return _DOUBLE_TICKS.sub(r" `\1` ", text).replace("\n", " ").replace("’", "'")


def readable(text: str) -> str:
    """Plain words on one line, as a model reads best."""
    return re.sub(r" (?=[,.;:)](?: |$))", "", " ".join(masked(text).replace("`", "").split()))


def _blanked(found: re.Match[str]) -> str:
    if "keep" not in found.re.groupindex:
        return " " * len(found[0])
    return (" " * (found.start("keep") - found.start()) + found["keep"]).ljust(len(found[0]))
