"""Runs every kind of check on a claim, and makes one judgment of what they find."""

import re
from dataclasses import replace
from datetime import date

from stilltrue.builtin.packages.checks.case import Case, Finding
from stilltrue.builtin.packages.checks.dates import DATE, Period, read_period
from stilltrue.builtin.packages.checks.defaults import check_defaults
from stilltrue.builtin.packages.checks.findings import blanked, judgment_of
from stilltrue.builtin.packages.checks.history import check_history
from stilltrue.builtin.packages.checks.installs import check_installs
from stilltrue.builtin.packages.checks.latest import check_latest
from stilltrue.builtin.packages.checks.record import check_licence, check_release_date, check_withdrawal
from stilltrue.builtin.packages.checks.restated import check_restated
from stilltrue.builtin.packages.checks.runtime import check_runtime
from stilltrue.builtin.packages.checks.support import check_support
from stilltrue.builtin.packages.checks.wording import Wording, frames
from stilltrue.sdk import Context, Form, Judgment, Search, Statement

_PROSE_CHECKS = (
    check_latest,
    check_support,
    check_runtime,
    check_licence,
    check_release_date,
    check_withdrawal,
    check_defaults,
    check_history,
    check_installs,
)
_MAX_LENGTH = 1000
_AS_OF = re.compile(
    rf"(?:\b(?:as of|back in|in|on) |截至|截止到?|在|^) ?(?:early |mid-|late )?{DATE}[时底初]?", re.I
)
_UNDATED_PAST = re.compile(
    r"(?:at the |as of (?:the )?)(?:time of )?(?:this )?writing|as I write(?: this)?|撰写本文时|"
    r"写(?:作|这篇文章)时|截至发稿",
    re.IGNORECASE,
)
# Outside the assertion itself, each of these shows that the author does not assert it, or not of today.
_NOT_ASSERTED = re.compile(
    r"[?？]|\b(?:if|unless|when|whether|suppose|assum\w+|imagine|say|says|said|claim\w*|th(?:ink|ought)\w*|told|"
    r"believ\w+|not|never|wrong\w*|false|myth|would|used to|once|then|at the time|ago|last (?:year|month)|"
    r"before|until|previously|originally|e\.g|for example|typo|instead of|fails?)\b|n't|[\"“”]|~~|"
    r"如果|假设|假如|是否|以为|据说|声称|当时|曾经|去年|之前|并非|不是|不要|错误|比如|例如",
    re.IGNORECASE,
)
# These narrow an assertion to a place or a case that no registry knows of.
_NARROWED = re.compile(
    r"\b(?:our|my|we|us|in|on|for|with|within|under|from|by|that|available|compatible)\b|我们|我的|[在对里中上]",
    re.IGNORECASE,
)
_SETTING, _OWNER = frames(r"(?:in|with|在) ?NAMED ?[中里]?[,，]", r"^SUBJECT(?:'s| ?的)")
_CONSEQUENCE = re.compile(r", (?:so|which means|meaning) |，(?:所以|因此)")
_CLAUSE_BREAK = re.compile(r"[;；。]|, (?:so|and|but|which|released|published)\b| so |，(?:所以|因此|但)")
_HARMLESS = re.compile(
    r"\b(?:on (?:pypi|npm)|with (?:pip|uv|npm)|to (?:run|work)|at the moment|in fact|for now|"
    r"by default|for (?:the record|reference)|note that|"
    r"(?:keep|bear) in mind that|remember that|in favou?r of)\b|现在",
    re.IGNORECASE,
)


class TypedClaims:
    def __init__(self, context: Context) -> None:
        self._today = context.today.date()

    def __call__(self, statement: Statement, search: Search) -> Judgment | None:
        quote = statement.quote
        if len(quote) > _MAX_LENGTH:
            return None
        in_code = statement.form in (Form.COMMAND, Form.CONFIG)
        opening = None if in_code else _dating(quote)
        period = read_period(opening["date"]) if opening else None
        case = Case(
            wording=Wording(statement),
            search=search,
            today=self._today,
            dated=period if period and _is_over(period, self._today) else None,
        )
        if restated := list(check_restated(case)):
            return judgment_of(quote, restated, "")
        checks = (check_installs,) if in_code else _PROSE_CHECKS
        findings = [finding for check in checks for finding in check(case)]
        if not findings:
            return None
        time_marks = [found.span() for found in (opening, _UNDATED_PAST.search(quote)) if found]
        rest = blanked(quote, [*time_marks, *_setting(case.wording), *(finding.span for finding in findings)])
        rest = _HARMLESS.sub(lambda found: " " * len(found[0]), rest)
        if not in_code:
            consequence = _CONSEQUENCE.search(rest, max(finding.span[1] for finding in findings))
            if _NOT_ASSERTED.search(rest, 0, consequence.start() if consequence else len(rest)):
                return None
            findings = [finding for finding in findings if not _is_narrowed(finding, rest)]
        if _UNDATED_PAST.search(quote) or _is_under_old_heading(statement, self._today):
            findings = [replace(finding, indirect=finding.verdict.is_problem) for finding in findings]
        return judgment_of(quote, findings, rest)


def _dating(quote: str) -> re.Match[str] | None:
    """A date that opens the sentence or follows "as of" dates all of it. Any other belongs to an event."""
    for found in _AS_OF.finditer(quote):
        if not quote[: found.start()].strip("*_ ") or re.match("as of|截", found[0], re.IGNORECASE):
            return found
    return None


def _is_over(period: Period, today: date) -> bool:
    """This year so far may be long enough for a newer release, so only today itself is not the past."""
    return period.first < today


def _is_under_old_heading(statement: Statement, today: date) -> bool:
    years = re.findall(r"(?<![\d.])20\d\d(?!\d|\.\d)", " ".join(statement.topics))
    return any(int(year) < today.year for year in years)


def _setting(wording: Wording) -> list[tuple[int, int]]:
    """An opening such as "In X 1.2," or "X's" is taken into account, as the subject and its version."""
    found = _SETTING.match(wording.text)
    subject = wording.subject(found) if found else None
    if found and subject and subject == wording.main_subject() and found["named"] in (None, subject.version):
        return [(0, wording.span(found)[1])]
    owner = _OWNER.search(wording.text)
    if (
        owner
        and wording.subject(owner) == wording.main_subject()
        and wording.quote[wording.span(owner)[1] :].lstrip()[:1] == "`"
    ):
        return [wording.span(owner)]
    return []


def _is_narrowed(finding: Finding, rest: str) -> bool:
    start, end = finding.span
    if finding.is_unconditional:
        return False
    clause = _CLAUSE_BREAK.split(rest[:start])[-1] + _CLAUSE_BREAK.split(rest[end:])[0]
    is_part_of_a_name = re.search(r"(?:['’]s|\b(?:the|of|an?))\s+$|的\s*$", rest[:start]) is not None
    return is_part_of_a_name or _NARROWED.search(clause) is not None
