"""What is yet to be made, is gone, is forbidden or is elsewhere need not be in the repository."""

import re

from stilltrue.builtin.repository.references import Reference, VersionReference
from stilltrue.sdk import Statement

_LEADS_UP = re.compile(
    r"\b(?:creat|generat|scaffold|produc[ei]|emit|output|renam|delet|remov|migrat|upgrad|replac|deprecat)\w*|"
    r"\b(?:writ(?:es?|ten)|sav(?:e[sd]?|ing)|add(?:s|ed|ing)?|new|put|place|copy|copied|move[sd]?|touch|mkdir|"
    r"will|would|should go|plan\w*|todo|future|if|unless|optional\w*|e\.g|example|such as|like|not|no|never|"
    r"avoid|instead of|rather than|was|were|used to|old|former\w*|legacy|previous\w*|upstream|another|clone|"
    r"other repo\w*)\b|n't|"
    r"创建|新建|生成|添加|新增|输出|写入|保存|复制|删除|移除|迁移|升级|计划|如果|例如|比如|不要|不再|没有|禁止|"
    r"以前|曾经|将",
    re.IGNORECASE,
)
_FOLLOWS = re.compile(
    r"\b(?:created?|generated|written|built|removed|deleted|renamed|replaced|gone|ignored|gitignored|optional|"
    r"new|planned|todo|will|was|were|no longer|not (?:yet|exist|committed|checked)|if (?:it|present|any)|"
    r"repo(?:sitory)?|on the (?:server|host)|in the (?:container|image))\b|n't exist|"
    r"创建|新建|生成|删除|移除|不存在|可选|仓库",
    re.IGNORECASE,
)
_HISTORY = re.compile(r"\b(?:since|until|before|latest|dropped|introduced|released)\b|最新|起", re.IGNORECASE)
_CODE = re.compile(r"`[^`]*`|\]\([^()]*\)")
_CLAUSE_END = re.compile(r"[;；。]| — ")
_WORDS_BEFORE, _WORDS_AFTER = 10, 7


def prose_in(text: str) -> str:
    """The text with its code and link targets blanked out."""
    return _CODE.sub(lambda found: " " * len(found[0]), text)


def is_hedged(statement: Statement, reference: Reference) -> bool:
    prose = prose_in(statement.quote)
    lead_in = prose_in(statement.text).rpartition(":")[0] if ":" not in prose else ""
    if _LEADS_UP.search(" ".join((lead_in, *statement.topics[1:][-1:]))):
        return True
    if isinstance(reference, VersionReference):
        return bool(_LEADS_UP.search(prose) or _HISTORY.search(prose))
    before = _CLAUSE_END.split(prose[: reference.span[0]])[-1].split()[-_WORDS_BEFORE:]
    after = _CLAUSE_END.split(prose[reference.span[1] :])[0].split()[:_WORDS_AFTER]
    return bool(_LEADS_UP.search(" ".join(before)) or _FOLLOWS.search(" ".join(after)))
