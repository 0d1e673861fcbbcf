"""Judges "added, deprecated or removed in version N" by changelogs, directives and tables."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from stilltrue.builtin.keyless.case import Case, Lead
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.cues import EVENTS, PAST, Event, event_in
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.repairs import replacing
from stilltrue.builtin.keyless.safeguards import has_other_owner
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Type, Value, find_values, holds
from stilltrue.sdk import Stance

_ANY_EVENT = re.compile("|".join(wording.pattern for wording in EVENTS.values()), re.IGNORECASE)
_MOST_READ = 150
_BARE = 40
_LOOSE = (Event.ADDED, Event.CHANGED)
_CONNECTIVES = frozenset(
    [
        "in",
        "since",
        "version",
        "release",
        "from",
        "as",
        "of",
        "with",
        "until",
        "to",
        "by",
        "and",
        "or",
        "the",
        "at",
        "before",
        "after",
        "for",
    ]
)
_LINK = re.compile(
    r"(?i)[\s:`]*(?:[a-z]+[\s:`]+){0,2}?(?:(?:in|since|as of|from|with|release|version|of|the|for|于"
    r"|在)[\s:`]+){0,3}(?:[a-z]+ (?:version )?)?|[于在自从：: ]*"
)


def release_named(claim: Claim) -> Value | None:
    """The product's own version, as against that of a runtime or protocol which it mentions."""
    products = {word.lower() for subject in claim.statement.subjects[:1] for word in subject.name.split()}
    for version in (
        value for value in claim.figures if value.type is Type.VERSION and value not in claim.defaults
    ):
        before = re.search(r"((?:[A-Za-z][\w.-]* ?){0,2})$", claim.text[: version.start].rstrip("` "))
        words = before[1].lower().split() if before else []
        is_named = bool(products & set(words)) or bool({"version", "release"} & set(words[-1:]))
        if is_named or (
            set(words[-1:]) <= _CONNECTIVES and (event_in(claim.text) or PAST.search(claim.text))
        ):
            return version
    return None


def event_claimed(claim: Claim, version: Value) -> Event | None:
    """The event named nearest to the version, unless the version only says where the claim holds."""
    if (PAST.search(claim.text) and len(claim.figures) + len(claim.defaults) > 1) or (
        len(version.release) == 1 and len(claim.figures) > 1
    ):
        return None
    for clause in re.finditer(r"(?:(?![,;，；]| and | but ).)+", claim.text):
        if clause.start() <= version.start < clause.end() and (event := event_in(clause[0])):
            return event
    is_column = re.search(r"(?i)(?:version|since|release|in|版本): $", claim.text[: version.start])
    return event_in(claim.text) or (Event.ADDED if is_column else None)


def check_release(case: Case, version: Value, event: Event) -> Finding | None:
    case.holding(version.text.lstrip("vV").removesuffix(".x"))
    others = [
        figure for figure in case.claim.figures if figure is not version and figure.type is Type.VERSION
    ]
    findings = []
    entry_fits: dict[tuple[str, ...], float] = {}
    for lead in case.leads(ignoring=_ANY_EVENT)[:_MOST_READ]:
        entry_fit = entry_fits.setdefault(lead.excerpt.entry, lead.fit)
        for stated, release, explicit in events_of(lead.excerpt):
            # A bare "Added in 1.2" is about whatever its entry describes.
            fit = entry_fit if explicit and len(lead.excerpt.text) < _BARE else lead.fit
            if others:
                held = any(other.same_as(value) for other in others for value in lead.excerpt.values)
                fit += 0.2 if held else -0.3
            if any(release.same_as(other) for other in others):
                continue
            findings.append(
                _compared(case, version, event, replace(lead, fit=fit), stated, release, explicit)
            )
    found = [finding for finding in findings if finding]
    if event in _LOOSE and any(f.stance is Stance.SUPPORTS and f.strength > 0.75 for f in found):
        # Later releases go on changing what an earlier one brought.
        best = max(f.strength for f in found if f.stance is Stance.SUPPORTS)
        is_rival = event is Event.ADDED
        found = [f for f in found if f.stance is Stance.SUPPORTS or (is_rival and f.strength > best + 0.05)]
    return strongest(found)


def _compared(
    case: Case, version: Value, event: Event, lead: Lead, stated: Event | None, release: Value, explicit: bool
) -> Finding | None:
    alike = stated is event or (
        Event.CHANGED in (event, stated) and (event is Event.CHANGED or event in _LOOSE)
    )
    # A changelog mentions a feature in many releases, and announces it in the first words of one line.
    claim, excerpt = case.claim, lead.excerpt
    names = claim.commands or [name.text for name in claim.names]
    is_named = any(holds(excerpt.text[:60], name) or excerpt.is_entry_of(name) for name in names)
    is_aside = bool(names) and not is_named and (not explicit or bool(excerpt.owners))
    if version.same_as(release):
        if alike or (stated is None and event in _LOOSE):
            reason = f"The source dates it to {release.text}."
            return Finding(
                Stance.SUPPORTS,
                lead.excerpt,
                lead.fit + 0.1 + 0.1 * alike - 0.35 * is_aside,
                reason,
                release.text,
            )
        return None
    if not alike or stated is None or (stated is Event.CHANGED and event is Event.ADDED and not explicit):
        return None
    reason = f"The source says that it was {stated} in {release.text}, not {version.text}."
    strength = (
        lead.fit
        + 0.1 * explicit
        + (0.1 if stated is event and event not in _LOOSE else -0.05)
        - 0.1 * is_aside
    )
    repair = replacing(case.claim, version, release)
    return Finding(
        Stance.CONTRADICTS,
        lead.excerpt,
        strength,
        reason,
        release.text,
        repair,
        (stated is event or (explicit and is_named and stated is Event.ADDED))
        and not has_other_owner(claim)
        and not case.is_foreign(lead.excerpt)
        and case.unmet(lead.excerpt) < 0.5,
    )


def events_of(excerpt: Excerpt) -> Iterator[tuple[Event | None, Value, bool]]:
    """What happened in which release, and whether the excerpt itself says so or a heading above it."""
    for text in (excerpt.text, excerpt.label):
        for version in (
            value for value in find_values(text, excerpt.passage.product) if value.type is Type.VERSION
        ):
            if event := _event_beside(text, version) or _event_of_sentence(text, version):
                yield event, version, True
    if release := excerpt.release:
        section = next((after for at, after in pairwise(excerpt.headings) if release.text in at), "")
        text = re.sub(r"(?i)will be \w+|(?:scheduled|planned) for \w+", "", excerpt.text)
        is_fix = re.search(r"(?i)fix|\bdoc", f"{section} {text[:12]}")
        yield None if is_fix else event_in(text) or event_in(section), release, False


def _event_of_sentence(text: str, version: Value) -> Event | None:
    """For "the default was changed from a to b in 2.0"."""
    is_dated = re.search(r"\b(?:in|with) (?:version )?$", text[: version.start]) and len(text) < 160
    return event_in(text) if is_dated and " will " not in text else None


def _event_beside(text: str, version: Value) -> Event | None:
    before = text[max(0, version.start - 70) : version.start]
    for event, wording in EVENTS.items():
        if any(_LINK.fullmatch(before[found.end() :]) for found in wording.finditer(before)):
            return (
                event_in(text) or event
                if event is Event.CHANGED and not re.search("(?i)changed", before)
                else event
            )
    after = text[version.end :]
    if re.match(
        r"\+| (?:or|and) (?:later|newer|above|higher)| ?(?:版本)?(?:及|或)?(?:以上|更高|起|开始)", after
    ):
        return Event.ADDED
    return (
        event_in(found[0])
        if (found := re.match(r" ?(?:版本)?(?:中|里|时)?[已被]*\w\w(?<![ -~])", after))
        else None
    )
