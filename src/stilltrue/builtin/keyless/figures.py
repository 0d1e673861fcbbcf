"""Judges a value of the claim against the values that excerpts give for the same thing."""

from collections.abc import Iterator
from dataclasses import replace

from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.case import Case, Lead
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.defaults import stated_defaults
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.repairs import replacing
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Type, Value
from stilltrue.sdk import Stance

_LEAST_FIT = 0.3
_MOST_READ = 3


def check_value(case: Case, value: Value) -> Finding | None:
    ranked = sorted(_candidates(case, value), key=lambda entry: -entry[0].fit)
    ranked = [entry for entry in ranked if entry[0].fit >= max(_LEAST_FIT, ranked[0][0].fit - 0.35)]
    agreeing = [entry for entry in ranked if any(map(value.same_as, entry[1]))]
    differing = [entry for entry in ranked if entry not in agreeing]
    findings = []
    for lead, offered in (*agreeing[:2], *differing[:_MOST_READ]):
        findings.append(_read(case, value, lead, offered))
        if findings[-1].stance is Stance.SUPPORTS and findings[-1].strength > ranked[0][0].fit + 0.3:
            break
    return strongest(findings)


def _candidates(case: Case, value: Value) -> Iterator[tuple[Lead, list[Value]]]:
    claim = case.claim
    for lead in case.leads(without=value):
        if lead.fit < 0.15:
            return
        excerpt = lead.excerpt
        offered = [other for other in excerpt.values if _could_replace(claim, value, other, excerpt)]
        bonus = _bearing(claim, value, excerpt)
        if claim.states_default:
            defaults = [
                d for d in stated_defaults(excerpt.text, excerpt.values) if d in offered or _is_word(value, d)
            ]
            if defaults and _is_its_entry(claim, value, excerpt):
                bonus += 0.25
                offered = (
                    offered
                    if len(defaults) > 1
                    or (value.amount is not None and len(offered) > 1 and excerpt.passage.shape == "prose")
                    else defaults
                )
            else:
                offered += [default for default in defaults if default not in offered]
        if offered:
            yield replace(lead, fit=lead.fit + bonus), offered


def _is_word(value: Value, default: Value) -> bool:
    return value.type is default.type is Type.NAME and (value.switch is None) == (default.switch is None)


def _could_replace(claim: Claim, value: Value, other: Value, excerpt: Excerpt) -> bool:
    if value.same_as(other):
        return True
    if not value.comparable_to(other) or any(other.same_as(own) for own in claim.values):
        return False
    if value.type is Type.NAME:
        return _shape(value) == _shape(other)
    if value.type is Type.VERSION:
        return other.type is Type.VERSION or other.in_code
    if bool(value.units) != bool(other.units):
        return (not other.units and other in stated_defaults(excerpt.text, excerpt.values)) or (
            (value.alone or claim.statement.columns != ()) and not value.units
        )
    return other.type is value.type and (
        other.alone or not other.in_code or bool(cues.DEFAULT.search(excerpt.text))
    )


def _shape(name: Value) -> tuple[bool, ...]:
    return name.text.isupper(), name.switch is None, name.text[0].isdigit(), name.alone or name.text.isupper()


def _is_its_entry(claim: Claim, value: Value, excerpt: Excerpt) -> bool:
    options = [option for option in claim.options if option != value.text]
    return any(_same_option(option, owner) for option in options for owner in excerpt.owners)


def _same_option(one: str, other: str) -> bool:
    one, other = (name.lstrip("-").lower() for name in (one, other))
    return one == other or one.endswith(f".{other}") or other.endswith(f".{one}")


def _bearing(claim: Claim, value: Value, excerpt: Excerpt) -> float:
    """How much more or less the excerpt counts than its words alone suggest."""
    bearing = 0.0
    says_default = bool(cues.DEFAULT.search(f"{excerpt.text} {excerpt.label}"))
    if claim.states_default:
        bearing += 0.1 if says_default else -0.1
    for bound, other in ((cues.MINIMUM, cues.MAXIMUM), (cues.MAXIMUM, cues.MINIMUM)):
        if bound.search(claim.text) and not other.search(claim.text):
            bearing += 0.08 if bound.search(excerpt.text) else -0.15 * bool(other.search(excerpt.text))
    if not says_default and (excerpt.is_code or cues.EXAMPLE.search(excerpt.text)):
        bearing -= 0.3 if claim.states_default else 0.1
    options = [option for option in claim.options if option != value.text]
    if options and not any(map(excerpt.mentions, options)):
        bearing -= 0.2 if excerpt.owners else 0.05
    return bearing


def _read(case: Case, value: Value, lead: Lead, offered: list[Value]) -> Finding:
    """The swap test: is the claim borne out as it stands, or with the excerpt's value in its place?"""
    excerpt = lead.excerpt
    stated = case.scores(excerpt)
    same = next(filter(value.same_as, offered), None)
    support = Finding(
        Stance.SUPPORTS,
        excerpt,
        lead.fit + 0.1 + 0.4 * stated.entailment - 0.3 * stated.contradiction,
        "The source gives the same value.",
        same and same.text,
    )
    rivals = list({other.text: other for other in offered if not value.same_as(other)}.values())
    if same and (stated.contradiction < 0.5 or not rivals):
        return support
    findings = []
    for rival in sorted(rivals, key=lambda rival: -_nearness(case.claim, value, excerpt, rival))[:2]:
        repair = replacing(case.claim, value, rival)
        swapped = case.scores(excerpt, repair)
        if same and swapped.entailment < 0.6:
            continue
        strength = lead.fit + 0.4 * swapped.entailment - 0.5 * swapped.contradiction
        strength += 0.15 * (stated.contradiction - swapped.contradiction) - 0.1 * (len(rivals) > 1)
        reason = f"The source gives {rival.text}, not {value.text}."
        findings.append(Finding(Stance.CONTRADICTS, excerpt, strength, reason, rival.text, repair))
    return max(findings, key=lambda finding: finding.strength, default=support)


def _nearness(claim: Claim, value: Value, excerpt: Excerpt, rival: Value) -> float:
    """How many of the words beside the claim's value stand beside the rival too."""
    from stilltrue.builtin.keyless.terms import terms_of, vocabulary

    beside = vocabulary(excerpt.text[max(0, rival.start - 30) : rival.end + 25])
    return sum(term.found_in(beside) for term in terms_of(claim.text)) + (value.amount == rival.amount)
