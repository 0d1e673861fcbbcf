"""Compares what a document names with what its repository holds."""

import posixpath
import re
from dataclasses import replace

from rapidfuzz.distance import DamerauLevenshtein

from stilltrue.builtin.packages.checks.case import Finding, Stated
from stilltrue.builtin.packages.checks.findings import blanked, judgment_of
from stilltrue.builtin.packages.versions import allows, covers, lowest_allowed, numbers
from stilltrue.builtin.repository.references import (
    PathReference,
    Reference,
    TaskReference,
    VersionReference,
    find_references,
)
from stilltrue.builtin.repository.source import PATH, REQUIREMENT, TASK
from stilltrue.sdk import Edit, Form, Judgment, Query, Search, Statement, Verdict

# What is yet to be made, is gone, is forbidden or is elsewhere need not be in the repository.
_NEED_NOT_EXIST = re.compile(
    r"\b(?:creat|generat|scaffold|produc|emit|output|writ|sav|renam|delet|remov|migrat|upgrad|replac|deprecat)\w*|"
    r"\b(?:add(?:s|ed|ing)?|new|put|place|copy|copied|move[sd]?|touch|mkdir|built|will|would|"
    r"should go|plan\w*|todo|"
    r"future|if|unless|optional\w*|e\.g|example|such as|like|not|no|never|avoid|instead|was|were|used to|old|"
    r"former\w*|legacy|previous\w*|upstream|other repo\w*|another|clone|on the (?:server|host)|container|"
    r"since|until|before|latest|dropped|introduced|released)\b|n't|"
    r"创建|新建|生成|添加|新增|输出|写入|保存|复制|删除|移除|迁移|升级|计划|如果|例如|比如|不要|不再|没有|禁止|以前|曾经|将",
    re.IGNORECASE,
)
_LOCATES = re.compile(
    r"\b(?:lives?|is|are|defined|configured|found|kept|located|stored) (?:in|at|under)\b|"
    r"\b(?:see|entry ?point)\b|"
    r"位于|定义在|配置在|入口|参见|详见",
    re.IGNORECASE,
)
_HOLDS_A_VALUE = re.compile(r"`[^`\s][^`]*`|\d")


def check_repository(statement: Statement, search: Search) -> Judgment | None:
    references = find_references(statement)
    words = re.sub(r"`[^`]*`|\]\([^()]*\)", " ", statement.text)
    is_hedged = _NEED_NOT_EXIST.search(" ".join((words, *statement.topics[1:][-1:]))) is not None
    judged = [_judge(reference, search, locates=bool(_LOCATES.search(words))) for reference in references]
    findings = [finding for finding in judged if finding]
    if not findings:
        return None
    if any(finding.verdict.is_problem for finding in findings):
        if is_hedged:
            return Judgment(
                verdict=Verdict.UNDETERMINED, reason="It names something that need not exist now."
            )
        return judgment_of(statement.quote, findings, "")
    rest = blanked(statement.quote, [finding.span for finding in findings])
    denies = re.search(r"\b(?:no|not|removed|deleted)\b|没有|不存在|已删除", words, re.IGNORECASE)
    if denies or len(findings) < len(judged) or _HOLDS_A_VALUE.search(rest):
        return None
    judgment = judgment_of(statement.quote, [replace(finding, reason="") for finding in findings], "")
    if judgment is None or statement.form is Form.COMMAND:
        return judgment
    return judgment.model_copy(
        update={"reason": "What it names is in the repository; no more was checked.", "indirect": True}
    )


def _judge(reference: Reference, search: Search, *, locates: bool) -> Finding | None:
    if isinstance(reference, TaskReference):
        return _task(reference, _ask(search, TASK, reference.runner, reference.text))
    if isinstance(reference, VersionReference):
        return _version(reference, _ask(search, REQUIREMENT, reference.name))
    assert isinstance(reference, PathReference)
    return _path(reference, _ask(search, PATH, reference.text), locates=locates)


def _ask(search: Search, attribute: str, *terms: str) -> list[Stated]:
    passages = search(Query(attributes=(attribute,), terms=terms))
    return [Stated(each.fact, each) for each in passages if each.fact and each.fact.attribute == attribute]


def _path(reference: PathReference, stated: list[Stated], *, locates: bool) -> Finding | None:
    if not stated:
        return None
    fact, written = stated[0].fact, reference.text
    if fact.value == "present":
        return Finding(verdict=Verdict.ACCURATE, span=reference.span, grounds=stated)
    # A branch, a media type and a package are written with a slash too, and a bare file may be anywhere.
    is_path = written.endswith("/") or "." in posixpath.basename(written)
    is_anchored = fact.value == "absent" and "/" in written.rstrip("/")
    if not (reference.is_used or (locates and is_path) or (is_anchored and (is_path or locates or fact.key))):
        return None
    instead = fact.key and ("./" if written.startswith("./") else "") + fact.key + (
        "/" if written.endswith("/") else ""
    )
    was_moved = fact.key is not None and posixpath.basename(fact.key) == posixpath.basename(
        written.rstrip("/")
    )
    # A link starts from the document's folder, and a common name may belong to another file.
    is_common = re.search(r"(?:^|/)(?:index|main|__init__|utils?|config|README)\.", written)
    is_sure = (was_moved and not is_common) or _is_misspelling(written, instead)
    return _absent(reference, stated, instead, is_sure=is_sure and not reference.is_link)


def _task(reference: TaskReference, stated: list[Stated]) -> Finding | None:
    if stated and stated[0].fact.value == "present":
        return Finding(verdict=Verdict.ACCURATE, span=reference.span, grounds=stated)
    if not stated or not reference.must_be_listed:
        return None
    instead = stated[0].fact.key
    return _absent(reference, stated, instead, is_sure=_is_misspelling(reference.text, instead))


def _absent(reference: Reference, stated: list[Stated], instead: str | None, *, is_sure: bool) -> Finding:
    return Finding(
        verdict=Verdict.WRONG,
        span=reference.span,
        grounds=stated,
        reason=stated[0].passage.text.partition(". ")[0].rstrip(".") + ".",
        edit=Edit(old=reference.text, new=instead, offset=reference.start) if instead else None,
        indirect=bool(instead) and not is_sure,
    )


def _is_misspelling(written: str, actual: str | None) -> bool:
    """A name that is merely similar may do something quite different, so it is only suggested."""
    if actual is None or re.findall(r"\d+", written) != re.findall(r"\d+", actual):
        return False
    first, second = (re.sub(r"[-_:]", "", name.lower()) for name in (written, actual))
    return DamerauLevenshtein.distance(first, second) <= (len(first) > 4)


def _version(reference: VersionReference, stated: list[Stated]) -> Finding | None:
    claimed = reference.text
    lowest = {each: low for each in stated if (low := lowest_allowed(each.fact.value))}
    if agreeing := [each for each, low in lowest.items() if covers(claimed, low)]:
        return Finding(verdict=Verdict.ACCURATE, span=reference.span, grounds=agreeing[:1])
    if not lowest or len(lowest) < len(stated):
        return None
    is_allowed = any(allows(each.fact.value, claimed) for each in stated)
    if is_allowed and not reference.is_minimum:
        return None
    ground, actual = min(lowest.items(), key=lambda entry: numbers(entry[1]))
    return Finding(
        verdict=Verdict.WRONG,
        span=reference.span,
        grounds=[ground],
        reason=f"The repository declares {reference.name} {ground.fact.value}.",
        edit=Edit(old=claimed, new=actual, offset=reference.start),
        # Those who work on a project may need a newer version than those who use it.
        indirect=is_allowed or len({numbers(low)[: len(numbers(claimed))] for low in lowest.values()}) > 1,
    )
