"""Finds values in an edit that its evidence does not hold."""

import re
from collections.abc import Iterable, Iterator

from stilltrue.model.claims import Form, Statement
from stilltrue.model.edits import Action, Edit
from stilltrue.model.evidence import Evidence

_TOKEN = re.compile(r"-{0,2}[0-9A-Za-z_/~$@](?:[0-9A-Za-z_./:@+-]|(?<=\d),(?=\d{3}))*")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS)}
_HAN_NUMBER = re.compile(r"[二两三四五六七八九十百千万亿][一二两三四五六七八九十百千万亿零]*")
_HAN_DIGITS = dict(zip("二两三四五六七八九十", map(str, (2, 2, 3, 4, 5, 6, 7, 8, 9, 10)), strict=True))
# Grammar that a replacement may need, and units that a source may write as a symbol.
_FREE_WORDS = re.compile(
    r"(?:does|doesn|cannot|never|only|longer|have|been|were|will|that|with|from|since|than|and|are|but|can"
    r"|did|don|for|has|isn|its|not|the|was)"
)
_UNIT_SYMBOLS = {
    "millisecond": "ms",
    "second": "s",
    "minute": "m",
    "hour": "h",
    "day": "d",
    "kilobyte": "k",
    "megabyte": "m",
    "gigabyte": "g",
    "kb": "k",
    "mb": "m",
    "gb": "g",
}
_STEM_LENGTH = 4


def ungrounded(statement: Statement, edit: Edit, evidence: Iterable[Evidence], also: str = "") -> list[str]:
    """The new values that stand neither in the evidence, nor in `also`, nor in the claim already."""
    sources = " ".join([also, *map(_words_of, evidence)])
    known = _forms(sources) | _forms(statement.quote)
    stems = {form[:_STEM_LENGTH] for form in known}
    # Whole tokens of the edited claim are examined, so that adding a digit to a number counts too.
    edited = edit.applied_to(statement.quote)
    missing = []
    for token in _TOKEN.finditer(edited):
        touched = token.start() <= edit.offset + len(edit.new) and edit.offset <= token.end()
        word = token[0].rstrip(".:,")
        if not touched or _is_known(word, known):
            continue
        in_code = statement.form in (Form.COMMAND, Form.CONFIG) or edited.count("`", 0, token.start()) % 2
        if (
            in_code
            or _is_value(word, edited[: token.start()])
            or (edit.action is Action.REPLACE and not _is_free(word.lower(), known, stems))
        ):
            missing.append(word)
    for number in _HAN_NUMBER.findall(edit.new):
        if number not in sources + statement.quote and _HAN_DIGITS.get(number) not in known:
            missing.append(number)
    return missing


def _words_of(item: Evidence) -> str:
    return " ".join([item.quote, *item.headings, item.version or "", str(item.date or ""), item.location])


def _normal(token: str) -> str:
    token = token.lower().rstrip(".:,/").replace(",", "")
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


def _is_free(word: str, known: set[str], stems: set[str]) -> bool:
    symbol = _UNIT_SYMBOLS.get(word.removesuffix("s"))
    abbreviated = symbol is not None and bool({symbol, f"{symbol}b", f"{symbol}ib"} & known)
    return len(word) < 3 or abbreviated or bool(_FREE_WORDS.fullmatch(word)) or word[:_STEM_LENGTH] in stems
