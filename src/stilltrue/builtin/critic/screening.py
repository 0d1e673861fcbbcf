"""Whether a sentence asserts something that a source could settle."""

import re
from itertools import pairwise

from stilltrue.builtin.critic import cues
from stilltrue.builtin.critic.names import has_jargon, names_in, technical_words, without_code
from stilltrue.builtin.markup import plain

CLAIM = 2
"""The checkability from which a sentence is a claim. The second look takes one less."""

_NUMBER = re.compile(
    r"\d|\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|twenty|thirty|sixty|hundred"
    r"|thousand|million|twice|half|one (?:second|minute|hour|day|week|year))\b"
    r"|[二两三四五六七八九十百千万][个次秒分天条种份台层倍位小]|一[秒天]|一分钟|一小时",
    re.IGNORECASE | re.ASCII,
)
_PROPER_NAME = re.compile(r"(?<=[^.!?:] )[A-Z][A-Za-z]+|\b[A-Z]{2,}|[\u3400-\u9fff] ?[A-Za-z]{3,}", re.ASCII)
_CLAUSE_BREAK = re.compile(
    r"(?:[;:]|,? [—–-]{1,2})\s+|—|[，；：]|,\s+(?:and|but|so|yet|although|though|while)\s+|,\s+(?=which\b)"
    r"|,?\s+(?:because|since(?! \S*\s?v?\d))\s+|\s*[(（]|[)）]"
)
# What follows one of these is put forward as a fact, however personal the sentence began.
_REPORTED = re.compile(
    r"(?:\b(?:learn(?:ed|t)?|discover(?:ed)?|found out|forg[eo]t|reali[sz]ed?|know|turn(?:s|ed) out) that"
    r"|\bto learn|\b(?:surprised|caught|bit|tripped) (?:me|us)(?: out| up)?(?::| (?:is|was) that)"
    r"|\b(?:in fact|in reality|but actually),?)\s+(?=[^\s.])"
    r"|(?:才知道|其实|实际上|事实上)[，\s]*(?=[^\s。，])"
)
_LEADING_CONDITION = re.compile(
    r"(?:if|when|before|after|once|for|to|while|as)\b[^,]{0,120}, ", re.IGNORECASE
)
_TUTORIAL_WE = re.compile(
    r"\b[Ww]e (?:can|cannot|can't|must|get)\b|(?:[Ii]f|[Ww]hen|[Uu]nless) we\b"
    r"|我们(?:可以|知道)|(?:如果|当)我们"
)
_PAST = re.compile(r"\b(?:was|were|had|took|went|got|ran|saw|did|cut|made|[a-z]{3,}ed)\b")
_STORY = re.compile(r"\b(?:was|were|had|took|went|got|ran|saw|did)\b|了一[遍下层次]|^于是|^后来")
_STATED_DEFAULT = re.compile(
    r"\b(?:the|its) default (?:\w+ ){0,2}(?:of|is) "
    r"(?:□+|\d[\d,.]*(?<![,.])(?: ?(?:[a-z]*(?:second|minute|hour|day|byte)s?|[KkMmGg]i?[Bb]?|m?s)\b|%)?)"
)
_REFERENCE = re.compile(r"(?:[^\[\]`]{0,40}[:：] ?)?(?:\[[^\[\]]+\]\([^()]+\)|<?https?://\S+)\.?")


def checkable_part(
    sentence: str, *, has_name: bool = False, is_technical: bool = True
) -> tuple[int, int, int]:
    """The start and end of what can be checked in a sentence, and how checkable it is (0 is not at all).

    `has_name` says that it names one of the document's subjects, or has a pronoun for some code.
    In a technical document a plain sentence needs less, since "key" and "table" are then technical words.
    """
    prose = without_code(sentence)
    if prose.rstrip("*_\"'”) ").endswith(("?", "？")) or _REFERENCE.fullmatch(sentence):
        return 0, 0, 0
    is_framed = _is_personal(prose) or cues.FALSE_BELIEF.search(prose)
    if is_framed and (frame := _REPORTED.search(prose)) and not _is_personal(prose[frame.end() :]):
        clause = sentence[frame.end() :]
        return frame.end(), len(sentence), _checkability(plain(clause), has_name, is_technical)
    if cues.FALSE_BELIEF.search(prose):
        return 0, 0, 0
    if _is_personal(_TUTORIAL_WE.sub("", prose)):
        return _fact_in_anecdote(sentence, prose)
    return 0, len(sentence), _checkability(plain(sentence), has_name, is_technical)


def _is_personal(prose: str) -> bool:
    return any(cue.search(prose) for cue in (cues.AUTHOR, cues.OPINION, cues.ANECDOTE))


def _fact_in_anecdote(sentence: str, prose: str) -> tuple[int, int, int]:
    """In "we raised it, because `x` defaults to 5", only the last clause is about the product."""
    breaks = [(0, 0), *(found.span() for found in _CLAUSE_BREAK.finditer(prose)), (len(prose), len(prose))]
    runs: list[list[int]] = []
    continues = False
    for (_, start), (end, _) in pairwise(breaks):
        is_general = not _is_personal(prose[start:end])
        if is_general and continues:
            runs[-1][1] = end
        elif is_general:
            runs.append([start, end])
        continues = is_general and prose[end : end + 2].strip()[:1] not in ("(", ")", "（", "）")
    for start, end in runs:
        clause = sentence[start:end]
        if _states_a_rule(plain(clause)):
            start += len(clause) - len(clause.lstrip())
            return start, start + len(clause.strip()), CLAIM + 1
    if stated := _STATED_DEFAULT.search(prose):
        return *stated.span(), CLAIM
    return 0, 0, 0


def _states_a_rule(clause: str) -> bool:
    prose = without_code(clause)
    is_specific = bool("`" in clause or _NUMBER.search(prose) or technical_words(prose) > 1)
    if len(clause) < 8 or not is_specific or cues.EVALUATION.search(prose):
        return False
    if cues.DEFAULT.search(prose) or cues.HISTORY.search(prose):
        return True
    is_story = _PAST.search(prose) or "了" in prose or cues.IMPERATIVE.match(prose)
    acts = cues.BEHAVIOUR.search(prose) or cues.ABSOLUTE.search(prose) or re.search(r"□ [a-z]+s\b", prose)
    return bool(names_in(clause) and acts and not is_story)


def _checkability(text: str, has_name: bool, is_technical: bool) -> int:
    prose = without_code(text)
    has_code = "`" in text or bool(names_in(text))
    has_number = bool(_NUMBER.search(prose))
    has_rule = bool(cues.DEFAULT.search(prose) or cues.HISTORY.search(prose))
    introduces = cues.INTRODUCTION.search(prose) and not (has_number or has_rule)
    if introduces or (cues.ASIDE.search(prose) and not (has_rule and (has_code or has_number))):
        return 0
    behaves = bool(cues.BEHAVIOUR.search(prose))
    if prose.endswith((":", "：")):
        explains = has_code and behaves and not cues.POINTS_AHEAD.search(prose)
        return CLAIM * bool(explains or (has_rule and re.search(r"\d", prose)))
    if _is_advice(prose) and not cues.AUTHORITY.search(prose):
        explains = has_code and bool(cues.CONSEQUENCE.search(prose))
        return CLAIM if explains or (has_rule and (has_code or has_number)) else int(has_code)
    if cues.EVALUATION.search(prose) and not (has_rule or (has_code and has_number)):
        return CLAIM * (has_code and behaves)
    is_story = bool(_STORY.search(prose)) and not has_rule
    terms = technical_words(prose)
    has_figure = bool(re.search(r"\d", prose))
    if not is_technical and not has_code:
        return CLAIM if (has_figure or (terms and has_rule)) and not is_story else int(has_number)
    has_name = has_name or bool(_PROPER_NAME.search(prose))
    anchors = (
        2 * (has_code + has_rule)
        + has_number
        + has_name
        + min(terms, 2)
        + bool(cues.COMPARISON.search(prose))
    )
    is_whole = len(prose.split()) > 3 or (len(prose) > 8 and not prose.isascii())
    # Many technical words are everyday ones too, so one alone needs more to go on.
    is_lone_word = anchors == terms == 1 and not (behaves or has_jargon(prose))
    is_assertion = has_figure or (is_whole and not is_lone_word and bool(anchors or behaves))
    return max(int(is_whole), anchors + is_assertion - 2 * is_story)


def _is_advice(prose: str) -> bool:
    condition = _LEADING_CONDITION.match(prose)
    return bool(
        cues.IMPERATIVE.match(prose, condition.end() if condition else 0) or cues.ADVICE.search(prose)
    )


def announces_own_values(lead_in: str) -> bool:
    """Whether the list or table after this sentence holds the author's settings or measurements."""
    prose = without_code(lead_in)
    return bool(
        cues.AUTHOR.search(prose) and cues.OWN_VALUES.search(prose) and not cues.DEFAULT.search(prose)
    )
