"""Reads the default that a sentence, row or config entry states."""

import re

from stilltrue.builtin.values import Type, Value

_MARKS = r"""[\s`"'*]*"""
_BEFORE = re.compile(
    rf"(?i)(?:\bdefaults?(?: (?:value|setting))?(?: (?:is|to|of|are|is set to))?\s*[:=]?"
    rf"|\bdefault (?:[\w`-]+ ){{1,5}}(?:is|of)(?: set to)?|默认[^\s`，。]{{0,6}}?[是为值：:]*){_MARKS}$"
)
_AFTER = re.compile(
    rf"(?i){_MARKS}(?:\((?:the )?default\)|[,:(]? ?(?:which is |this is |is |as it is )?(?:the|by) default\b|（默认）)"
)
_WORD = re.compile(r"[A-Za-z][\w.-]*\w")
_QUOTED = re.compile(r"""["'][\w./~:-]+["']""")


def stated_defaults(text: str, values: list[Value]) -> list[Value]:
    """The values that the text calls a default, among them plain words such as "off" or a quoted one."""
    words = [Value(Type.NAME, found[0], found.start()) for found in _WORD.finditer(text)]
    taken = {at for value in values for at in range(value.start, value.end)}
    plain = [
        word
        for word in words
        if word.start not in taken and (word.switch is not None or _stands_as_value(text, word))
    ]
    return [
        value
        for value in (*values, *plain)
        if value.type is not Type.FLAG
        and (_BEFORE.search(text[max(0, value.start - 70) : value.start]) or _AFTER.match(text, value.end))
    ]


def _stands_as_value(text: str, word: Value) -> bool:
    before, after = text[: word.start], text[word.end :]
    if _QUOTED.match(text, max(0, word.start - 1)):
        return True
    return bool(
        re.search(r"(?i)(?:\(default|default ?[:=]|默认值?[:：]) ?$", before)
        and re.match(r" ?(?:[)\].;]|$)", after)
    )
