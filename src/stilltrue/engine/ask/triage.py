"""Tells what a request asks from what it orders."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stilltrue.engine.ask import requests_en, requests_zh
from stilltrue.model.text import one_line

_SENTENCE_END = re.compile(r"(?<=[.?!;])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)\s+|(?<=[。？！；])\s*|\n+")
_CODE = re.compile(r"`[^`]*`|“[^”]*”|\"[^\"]*\"")
_HAN = re.compile(r"[\u3400-\u9fff]")
_ENGLISH_OPENING = re.compile(
    r"\s*(?:wh(?:at|ich|o|en|ere|y)|how|is|are|does|do|can|should) [a-z`]", re.IGNORECASE
)
_CHINESE_ASKING = re.compile("[吗呢]$|什么|多少|哪|是否")
_CONNECTIVE = re.compile(r"^(?:if (?:so|yes),? |并且?|然后|如果是(?:的话)?[，,]?就?)", re.IGNORECASE)
_EDGES = " ,;，；、"
_COURTESY = re.compile(
    r"\W*(?:(?:hi|hello|hey)(?: there)?|(?:many )?thanks?(?: you)?(?: a lot| in advance)?|please"
    r"|你好|您好|谢谢你?|多谢|感谢)\W*",
    re.IGNORECASE,
)
# In "Polish locale support?" and "翻译功能支持哪些语言？" the verb is a noun.
_ASKS_AFTER_ALL = re.compile(r"(?i)^(?!please|can you|could you|h(?:i|ello)\W*$).*\?$|什么|多少|哪|是否")
_NO_FACT = re.compile(
    r"(?:please |can you |could you )?(?:(?:hi|hello|thanks|thank you)(?: there)?\W*$"
    r"|(?:say|write|draft|compose|give me|tell me)\b.{0,40}"
    r"\b(?:poem|haiku|joke|story(?! of)|greeting|hello(?! world)|thanks|thank-you|limerick|slogan|toast)\b"
    r"|(?:say|write|compose) (?:me )?an? (?:[a-z-]+ ?){1,3}\W*$"
    r"|(?:rewrite|rephrase|reword|proofread|translate|shorten|polish)\b)"
    r"|(?:你好|您好|谢谢)\W*$|(?:请|帮我){0,2}(?:[写讲].{0,20}(?:诗|笑话|故事|问候|祝福"
    r"|感谢)|翻译|润色|改写)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Request:
    parts: tuple[str, ...]
    """What is asked, one question each, with any remarks that lead up to it."""
    actions: tuple[str, ...]
    chinese: bool
    afterthought: str = ""
    """Remarks that follow the last question. They may hold a condition of it."""

    @property
    def is_factual(self) -> bool:
        return not all(_NO_FACT.match(part) and not _ASKS_AFTER_ALL.search(part) for part in self.parts)


def triage(text: str) -> Request:
    parts: list[str] = []
    actions: list[str] = []
    remarks_from: int | None = None
    for start, end, role in _with_wishes_settled(list(_clauses(text))):
        if role == "remark" and _COURTESY.fullmatch(text[start:end]):
            continue
        if role == "remark":
            remarks_from = start if remarks_from is None else remarks_from
            continue
        if role == "action":
            actions.append(_CONNECTIVE.sub("", _trimmed(text[start:end])).rstrip(".?!。？！"))
        else:
            parts.append(_as_question(_trimmed(text[start if remarks_from is None else remarks_from : end])))
        remarks_from = None
    # Remarks that lead up to no question are a claim to be checked, unless they explain an order.
    afterthought = _trimmed(text[remarks_from:]) if parts and remarks_from is not None else ""
    if not parts and not actions:
        parts.append(one_line(text))
    return Request(tuple(dict.fromkeys(parts)), tuple(actions), _is_chinese(text), afterthought)


def _with_wishes_settled(clauses: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """A wish such as "I want to buy it" explains a question. Where there is none, it is an order."""
    meant = "remark" if any(role == "question" for *_, role in clauses) else "action"
    return [(start, end, meant if role == "wish" else role) for start, end, role in clauses]


def _is_chinese(text: str) -> bool:
    """A short Chinese question may be mostly English names, so it is told by its lack of English grammar."""
    prose = _CODE.sub("", text)
    return bool(_HAN.search(prose)) and not _ENGLISH_OPENING.match(prose)


def _as_question(part: str) -> str:
    """One that was cut from a longer sentence gets its question mark back."""
    if part.endswith(tuple(".?!。？！")):
        return part
    return part + ("?" if _ENGLISH_OPENING.match(part) else "？" * bool(_CHINESE_ASKING.search(part)))


def _trimmed(clause: str) -> str:
    return one_line(clause).strip(_EDGES)


def _clauses(text: str) -> Iterator[tuple[int, int, str]]:
    """The span of each clause, and whether it is a `question`, an `action`, a `wish` or a `remark`."""
    # Code and quotations are blanked, so that nothing in them splits a clause or gives an order.
    blanked = _CODE.sub(lambda found: "_" * len(found[0]), text)
    ends = [found.end() for found in _SENTENCE_END.finditer(blanked)]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        sentence = blanked[start:end]
        grammar = requests_zh if _is_chinese(sentence) else requests_en
        for first, last, role in grammar.clauses(sentence):
            if re.search(r"\w", sentence[first:last]):
                yield start + first, start + last, role
