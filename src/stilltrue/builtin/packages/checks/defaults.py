"""`f(x=...)` defaults to 5; `--jobs` defaults to 1."""

import ast
import re
from collections.abc import Iterator

from stilltrue.builtin.packages.checks.case import Case, Finding, Stated, verdict_of
from stilltrue.builtin.packages.versions import covers
from stilltrue.builtin.subjects.known import known, package_name
from stilltrue.builtin.subjects.libraries import DISTRIBUTIONS
from stilltrue.sdk import Attribute, Edit, Subject

_LITERAL = r"""True|False|None|-?\d+(?:\.\d+)?|"[^"`]*"|'[^'`]*'"""
_SHORTHANDS = {
    "CALLEE": r"`@?(?P<callee>[A-Za-z_][\w.]*)(?:\(\.{0,3}\))?`",
    "PARAMETER": r"`(?P<parameter>[a-z_]\w*)=?`(?: ?(?:keyword argument|parameter|argument|option|参数))?",
    "CALL": r"`(?P<callee>[A-Za-z_][\w.]*)\((?:\.\.\., )?(?P<parameter>[a-z_]\w*)(?:=(?:\.\.\.|…)?)?\)`",
    "FLAG": r"`(?:[a-z][\w-]* )?(?P<flag>--[a-z][\w-]*)`(?: ?(?:option|flag|选项|参数))?",
    "DEFAULTS": r"(?: defaults to| has a default (?:value )?of| ?的?默认值?(?:是|为)) ?",
    "VALUE": rf"(?P<tick>`)?(?P<value>{_LITERAL}|(?<=`)[\w.-]+)(?(tick)`)(?P<unit> ?(?:seconds?|秒))?"
    r"(?= ?[.,;(|，。；（]| and | so | but |$)(?![.,]\d)",
    "SETTING": rf"`(?P<parameter>[a-z_]\w*)=(?P<value>{_LITERAL})`(?P<unit>)",
}
_FRAMES = tuple(
    re.compile(re.sub("|".join(_SHORTHANDS), lambda word: _SHORTHANDS[word[0]], frame), re.ASCII)
    for frame in (
        r"CALLDEFAULTSVALUE",
        r"(?:[Tt]he )?default (?:value )?(?:of|for) CALL is VALUE",
        r"(?:[Tt]he )?PARAMETER (?:of|in|on|to|for) CALLEEDEFAULTSVALUE",
        r"(?:[Tt]he )?default (?:value )?(?:of |for )?(?:the )?PARAMETER (?:of|in|on|for) CALLEE is VALUE",
        r"CALLEE(?:['’]s | ?[的中] ?)PARAMETERDEFAULTSVALUE",
        r"(?:[Ii]n|[Oo]n|[Ff]or) CALLEE, (?:the )?PARAMETERDEFAULTSVALUE",
        r"CALLEE(?:DEFAULTS| ?默认使用 ?)SETTING",
        r"CALLEE (?:uses|has|sets) SETTING by default",
        r"[Bb]y default,? CALLEE (?:uses|has|sets) SETTING",
        r"(?:[Tt]he )?FLAGDEFAULTSVALUE",
        r"(?:[Tt]he )?default (?:value )?(?:of|for) FLAG is VALUE",
    )
)
_UNIT_RATIOS = {60, 1000, 1024, 3600, 100}


def check_defaults(case: Case) -> Iterator[Finding]:
    """It reads the quote itself, since the backticks are what mark the names."""
    quote = re.sub(r"\s", " ", case.wording.quote)
    for found in (found for frame in _FRAMES for found in frame.finditer(quote)):
        subject = _owner(case, found)
        if subject is None or (case.dated and not subject.version):
            continue
        if flag := found.groupdict().get("flag"):
            stated = case.facts(Attribute.OPTION_DEFAULT, subject, flag)
        else:
            stated = case.facts(Attribute.PARAMETER_DEFAULT, subject, found["callee"], found["parameter"])
        if subject.version:
            stated = [each for each in stated if covers(subject.version, each.fact.version or "")]
        if stated and (finding := _judge(found, stated)):
            yield finding


def _owner(case: Case, found: re.Match[str]) -> Subject | None:
    subjects = [each for each in case.wording.statement.subjects if not known().is_runtime(each.name)]
    module, dot, _ = (found.groupdict().get("callee") or "").partition(".")
    if not (dot and module.islower()):
        return subjects[0] if subjects else None
    name = package_name(DISTRIBUTIONS.get(module, module), "pypi")
    same = [each for each in subjects if each.name == name and each.ecosystem in ("pypi", None)]
    return Subject(name=name, ecosystem="pypi", version=same[0].version) if same else None


def _judge(found: re.Match[str], stated: list[Stated]) -> Finding | None:
    newest = [each for each in stated if each.fact.version == stated[0].fact.version]
    if len({each.fact.value for each in newest}) > 1:
        return None
    grounds = [each for each in newest if each.passage.source == newest[0].passage.source]
    claimed, actual = _value(found["value"]), _value(grounds[0].fact.value)
    holds = _same(claimed, actual)
    if not holds and not _contradicts(claimed, actual):
        return None
    edit = Edit(old=found["value"], new=_written(actual, found["value"]), offset=found.start("value"))
    return Finding(
        verdict=verdict_of(holds),
        span=found.span(),
        grounds=grounds[::-1],
        reason=""
        if holds
        else f"In the code of version {grounds[0].fact.version}, the default is {actual!r}.",
        edit=None if holds else edit,
        # The claim may be about the older release that is installed, or count in another unit than the code.
        indirect=not holds
        and (
            (bool(found["unit"]) and not re.search(r"timeout|delay|interval|expir|second", found[0]))
            or any(_same(claimed, _value(each.fact.value)) for each in stated)
        ),
    )


def _value(written: str) -> object:
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(written, written))
    except (ValueError, SyntaxError):
        return written


def _same(claimed: object, actual: object) -> bool:
    if isinstance(claimed, bool) != isinstance(actual, bool):
        return False
    return claimed == actual or str(claimed).lower() == str(actual).lower()


def _contradicts(claimed: object, actual: object) -> bool:
    """A default of None often stands for one that is worked out later, so it contradicts nothing."""
    if isinstance(claimed, bool) or isinstance(actual, bool):
        return isinstance(claimed, bool) and isinstance(actual, bool)
    if isinstance(claimed, int | float) and isinstance(actual, int | float):
        small, large = sorted((abs(claimed), abs(actual)))
        return not small or large / small not in _UNIT_RATIOS
    if claimed is None:
        return isinstance(actual, int | float | str) and bool(actual)
    is_constant_name = isinstance(claimed, str) and (claimed.isupper() or "." in claimed)
    return (
        isinstance(claimed, str)
        and isinstance(actual, str)
        and actual not in ("", "auto")
        and not is_constant_name
    )


def _written(value: object, like: str) -> str:
    if isinstance(value, str):
        mark = like[0] if like[0] in "\"'" else '"' if like == "None" else ""
        return f"{mark}{value}{mark}"
    if isinstance(value, float) and value.is_integer() and "." not in like:
        return str(int(value))
    return str(value).lower() if like in ("true", "false") else str(value)
