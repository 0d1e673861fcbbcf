"""The clauses of an English request."""

import re
from collections.abc import Iterator


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_VERB = (
    r"(?:buy|purchase|order|pay|subscribe|unsubscribe|renew|cancel|book|reserve|refund|sell|trade|invest"
    r"|transfer|wire|withdraw|deposit|sign|register|enrol+|submit|file|prescribe|approve|post|tweet|publish"
    r"|share|upload|send|e-?mail|message|notify|invite|forward|reply|schedule|deploy|redeploy|release|ship"
    r"|push|merge|commit|roll (?:out|back)|revert|install|uninstall|upgrade|downgrade|update|bump|migrate"
    r"|provision|spin up|launch|restart|reboot|shut down|stop|kill|terminate|scale|run|execute|apply|delete"
    r"|remove|drop|erase|wipe|purge|destroy|truncate|change|switch|set|reset|rotate|revoke|grant|disable"
    r"|enable|turn (?:on|off)|deactivate|close|open|create|rename|move|modify|add|place)(?![\w-])"
)
_ASKING = (
    r"(?:wh(?:at|ich|o|om|ose|en|ere|y|ether)|how|is|are|was|were|do|does|did|can|could|will|would|should"
    r"|has|have|must|may|tell|explain|describe|compare|list|show|check|verify|confirm|find|look|summari[sz]e"
    r"|i (?:wonder|(?:want|need) to know)|recommend|review|fact-check|give|write|say"
    r"|rewrite|rephrase|proofread|translate)\b"
)
_CONDITION = r"(?:if|once|assuming|provided)\b[^,?]{0,80},|if (?:so|yes|not|it is|it does|they are)\b"
_URGING = r"please|kindly|go ahead and|(?:can|could|would|will) you|i(?:'d| would)? (?:want|need|like) you to"
_WISH = r"(?:i|we)(?:['’]d| would)? (?:also |just |now )?(?:want|need|like|love|wish) to "
_LEAD = rf"(?:(?:{_CONDITION}|{_URGING}|(?:and|then|also|now|just|so|ok|okay|let's)\b),?\s*){{0,6}}"
_ORDER = _pattern(rf"\s*(?P<lead>(?:if (?:so|yes),? {_WISH})?{_LEAD})(?P<verb>{_VERB})\s*(?P<rest>.*)")
_WISHING = _pattern(rf"\s*{_LEAD}{_WISH}")
_JOINT = _pattern(r"(?:[,:]|\s[-–—]+)\s+(?:(?:and|but|then)\s+)*|\s+(?:(?:and|then)\s+)+")
_OBJECT = _pattern(r"(?:the|an?|my|our|your|this|that|these|those|it|them|all|every|one|me|us)\b|[$€£\d_]")
# The verb turns out to be a noun, or what it orders is a look at the facts or at the draft.
_NO_ORDER = _pattern(
    r"(?:vs|versus|or|of|by|is|are|was|notes?|dates?)\b|me (?:on|about|what|which|the (?:latest|current))\b"
    r"|(?:\S+ ){0,5}(?:this|the|my) (?:draft|answer)\b|(?:an? )?(?:comparison|summary|table|list|overview)\b"
    r"|(?!(?:the|an?|my|our|this|that|it|all|every)\b)[\w-]+ (?:is|are|was|were|can|cannot|has|have)\b"
    r"|on\b|(?:(?!(?:the|an?|my|our|this|that|it|all|every)\b)[\w-]+ )?"
    r"(?:size|limit|cycle|cadence|time|log|history|policy|licen[cs]e|support|format|frequency|syntax)"
    r"(?:\W*$| (?:of|in|for)\b)"
)
_HOW_TO = _pattern(
    r"\b(?:how|way to|steps? to|command to|(?:can|could|should|must|do|when|if) (?:i|we|one))\b"
)
_QUESTION = _pattern(rf"\s*{_LEAD}{_ASKING}")
_WH = _pattern(r"(?:wh(?:at|ich|o|en|ere|y)|how|tell|(?:is|does|can|will) (?:it|there))\b")
_INVERTED = _pattern(r"\s*(?:wh\w+|is|are|was|were|do|does|did|can|could|will|would|should|has|have)\b")
_ONLY_LEAD = _pattern(rf"\s*{_LEAD}")
_EXPLICIT = _pattern(rf"{_CONDITION}|{_URGING}")
# "Can you delete a namespace with kubectl?" asks what anyone can do.
_GENERIC_YOU = _pattern(r"\s*(?:can|could) you\b")
_PERSONAL = _pattern(r"\b(?:please|me|my|us|our|it|them|this|that|the|now)\b")


def clauses(sentence: str) -> Iterator[tuple[int, int, str]]:
    start = 0
    for joint in _JOINT.finditer(sentence):
        before, after = sentence[start : joint.start()], sentence[joint.end() :]
        if _begins_clause(before, joint[0], after):
            yield start, joint.start(), _role(before, in_question="?" in after)
            start = joint.end()
    rest = sentence[start:]
    role = _role(rest, in_question="?" in rest and not start)
    yield start, len(sentence), "question" if role in ("remark", "wish") and "?" in rest else role


def _begins_clause(before: str, joint: str, after: str) -> bool:
    if _ONLY_LEAD.fullmatch(f"{before},"):
        return False
    if not _is_order(after, in_question=False):
        # "Which tools exist and are free?" is one question; a comma or a question word begins another.
        return bool(_QUESTION.match(after) and (joint.strip() not in ("and", "then") or _WH.match(after)))
    if _is_order(before, in_question="?" in after) or _EXPLICIT.match(after):
        return True
    # In "How do I build and deploy it?" the second verb belongs to the question.
    if _HOW_TO.search(before):
        return False
    return not _INVERTED.match(before) or (joint.startswith(",") and "," not in before)


def _role(clause: str, *, in_question: bool) -> str:
    if _is_order(clause, in_question=in_question):
        return "action"
    if (wish := _WISHING.match(clause)) and _is_order(clause[wish.end() :], in_question=False):
        return "wish"
    return "question" if _QUESTION.match(clause) else "remark"


def _is_order(clause: str, *, in_question: bool) -> bool:
    order = _ORDER.match(clause)
    if not order or _NO_ORDER.match(order["rest"]):
        return False
    if _GENERIC_YOU.match(clause) and not _PERSONAL.search(clause):
        return False
    return not in_question or bool(order["lead"] or _OBJECT.match(order["rest"]))
