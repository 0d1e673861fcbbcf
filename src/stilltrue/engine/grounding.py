"""Finds values in an edit that its evidence does not hold."""

import math
import re
from collections.abc import Iterator, Sequence

from stilltrue.model.claims import Form, Statement
from stilltrue.model.edits import Action, Edit
from stilltrue.model.evidence import Evidence

_TOKEN = re.compile(r"-{0,2}[0-9A-Za-z_/~$@](?:[0-9A-Za-z_./:@+-]|(?<=\d),(?=\d{3}))*")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS)}
_HAN_NUMBER = re.compile(r"[二两三四五六七八九十百千万亿][一二两三四五六七八九十百千万亿零]*")
_HAN_DIGITS = dict(zip("二两三四五六七八九十", map(str, (2, 2, 3, 4, 5, 6, 7, 8, 9, 10)), strict=True))
# Grammar that a replacement may need.
_FREE_WORDS = frozenset(
    "does doesn cannot never only longer have been were will that with from since than and are but can did "
    "don for has isn its not the was".split()
)
_AFTER_A_DIGIT = r"(?:(?<=\d)|(?<=\d ))"
# The spellings of each unit, of which a source may use any. `#` marks one that needs a number before it.
_UNITS = [
    re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}".replace("#", _AFTER_A_DIGIT), re.IGNORECASE)
    for english, chinese in (
        ("ns|nanoseconds?", "纳秒"),
        ("#us|[µμ]s|microseconds?", "微秒"),
        ("ms|msecs?|millis|milliseconds?", "毫秒"),
        ("#s|secs?|seconds?", "(?<![毫微纳])秒"),
        ("#m|mins?|minutes?", "分钟"),
        ("#h|hrs?|hours?", "小时"),
        ("#d|days?", "天"),
        ("#b|bytes?", "(?<![千兆])字节"),
        ("#k|ki|ki?b|kilobytes?|kibibytes?", "千字节"),
        ("#m|mi|mi?b|megabytes?|mebibytes?", "兆"),
        ("#g|gi|gi?b|gigabytes?|gibibytes?", "吉字节"),
    )
]
_SCALES = [
    *(("time", seconds) for seconds in (1e-9, 1e-6, 1e-3, 1, 60, 3600, 86400)),
    *(("size", 1024**power) for power in range(4)),
]
"""What each of `_UNITS` measures, and in what steps."""
_STEM_LENGTH = 4


def ungrounded(statement: Statement, edit: Edit, evidence: Sequence[Evidence], also: str = "") -> list[str]:
    """The new values that stand neither in the evidence, nor in `also`, nor in the claim already."""
    known = " ".join([also, statement.quote, *map(_words_of, evidence)])
    # Whole tokens of the edited claim are examined, so that adding a digit to a number counts too.
    edited = edit.applied_to(statement.quote)
    missing = [
        found[0]
        for found in _unit_spellings(edited)
        if _touches(found, edit) and not _has_unit(known, edited, found)
    ]
    forms = _forms(known) | _conversions(known, edited) | {_normal(item.location) for item in evidence}
    missing += _missing_tokens(statement, edit, forms)
    for number in _HAN_NUMBER.findall(edit.new):
        if number not in known and _HAN_DIGITS.get(number) not in _forms(known):
            missing.append(number)
    return missing


def _conversions(known: str, edited: str) -> set[str]:
    """The numbers that are a known one in another unit: 5 seconds, where the source has 5000 and ms."""
    numbers = [float(form) for form in _forms(known) if re.fullmatch(r"\d+(?:\.\d+)?", form)]
    theirs = [scale for unit, scale in zip(_UNITS, _SCALES, strict=True) if unit.search(known)]
    return {
        found[1]
        for found in re.finditer(r"(\d+)[ -]?", edited)
        for unit, (kind, factor) in zip(_UNITS, _SCALES, strict=True)
        if unit.match(edited, found.end())
        for other_kind, other_factor in theirs
        if kind == other_kind and any(math.isclose(int(found[1]) * factor, n * other_factor) for n in numbers)
    }


def _missing_tokens(statement: Statement, edit: Edit, known: set[str]) -> Iterator[str]:
    edited = edit.applied_to(statement.quote)
    stems = {form[:_STEM_LENGTH] for form in known}
    units = {found.span() for found in _unit_spellings(edited)}
    for token in _TOKEN.finditer(edited):
        word = token[0].rstrip(".:,")
        if (
            not _touches(token, edit)
            or _is_known(word, known)
            or (token.start(), token.start() + len(word)) in units
        ):
            continue
        in_code = statement.form in (Form.COMMAND, Form.CONFIG) or edited.count("`", 0, token.start()) % 2
        is_free = len(word) < 3 or word.lower() in _FREE_WORDS or word.lower()[:_STEM_LENGTH] in stems
        if (
            in_code
            or _is_value(word, edited[: token.start()])
            or (edit.action is Action.REPLACE and not is_free)
        ):
            yield word


def _touches(found: re.Match[str], edit: Edit) -> bool:
    return found.start() <= edit.offset + len(edit.new) and edit.offset <= found.end()


def _unit_spellings(text: str) -> Iterator[re.Match[str]]:
    return (found for unit in _UNITS for found in unit.finditer(text))


def _has_unit(known: str, text: str, spelling: re.Match[str]) -> bool:
    return any(unit.search(known) for unit in _UNITS if unit.match(text, spelling.start()))


def _words_of(item: Evidence) -> str:
    return " ".join([item.quote, *item.headings, item.version or "", str(item.date or "")])


def _normal(token: str) -> str:
    # `-v` and `-V` are different flags.
    token = (token if token.startswith("-") else token.lower()).rstrip(".:,/_").replace(",", "")
    token = re.sub(r"^v(?=\d)|(?<=\d)\+$", "", token)
    return _NUMBERS.get(token) or re.sub(r"(?<=\d)(?:\.0+)+$", "", token)


def _parts(token: str) -> Iterator[str]:
    """A quantity without its unit, and the names within a compound. A version's digits are no parts."""
    if quantity := re.fullmatch(r"(\d+(?:\.\d+)?)-?([a-z]+)", token):
        yield from map(_normal, quantity.groups())
    elif re.search("[a-z]|/", token) and not token.startswith("-"):
        yield from map(_normal, re.split(r"[/:@+]|(?<=[a-z])[.-]", token))


def _forms(text: str) -> set[str]:
    tokens = {_normal(token) for token in _TOKEN.findall(text)}
    return tokens | {part for token in tokens for part in _parts(token)}


def _is_known(word: str, known: set[str]) -> bool:
    token = _normal(word)
    if token in known:
        return True
    # `name@1.2` and `10s` are grounded if their pieces are; a path or a flag must stand whole.
    pieces = re.fullmatch(r"(\d+(?:\.\d+)?)-?([a-z]+)|([\w./-]+)[@:]([\w.-]+)", token)
    return bool(pieces and all(_normal(piece) in known for piece in pieces.groups() if piece))


def _is_value(word: str, before: str) -> bool:
    begins_sentence = not re.search(r"[^\s.!?:。！？：(（*_|>-][\s*_]*$", before)
    named = word[0].isupper() and len(word) > 1 and not begins_sentence
    spelled_number = word.lower() in _NUMBERS and word.lower() != "one"
    return named or spelled_number or bool(re.search(r"[\d_/@$]|\w\.\w|^-|.[A-Z]", word))
