"""Keeps evidence about one product from deciding a claim about another."""

import re

from stilltrue.builtin.corpus import stems, synonyms
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.builtin.values import holds

_CAPITALISED = re.compile(
    r"^[a-z]+(?:-[a-z]+)+|(?<![\w`./-])[A-Z][a-z]+[A-Za-z]*(?![A-Za-z0-9_`/-])", re.ASCII
)
_INFLECTED = re.compile(r"\w{3}(?:ly|ing|ed|wise|ever|where)$")
_BEFORE_A_VERB = re.compile(
    r"(?:'s|,| [A-Z]| (?:\w+ly |also |only |still )?(?:[a-z]+s|will|can|did|had)\b|\s*[^\x00-\x7f])"
)


def proper_names(claim: Claim) -> list[str]:
    """The words of the claim that may name a product. One that opens it does if a verb follows."""
    prose = re.sub(r"`[^`]*`", "`", claim.text)
    columns = " ".join(claim.statement.columns)
    names = [subject.name for subject in claim.statement.subjects if holds(prose, subject.name)]
    for word in _CAPITALISED.finditer(prose):
        opens = not re.search(r"[\w,`)] $", prose[: word.start()])
        is_ordinary = not stems(word[0]) or synonyms(stems(word[0])[0]) or _INFLECTED.search(word[0])
        if not (
            is_ordinary or holds(columns, word[0]) or (opens and not _BEFORE_A_VERB.match(prose, word.end()))
        ):
            names.append(word[0])
    return list(dict.fromkeys(names))


def guest(claim: Claim) -> str | None:
    """The product that the claim is about, if that is not the one that its document is about."""
    statement = claim.statement
    leading = [name for name in proper_names(claim) if claim.text.lower().startswith(name.lower())]
    listed = {subject.name.lower() for subject in statement.subjects}
    names = [name for name in leading if claim.is_chinese or name.lower() in listed or "-" in name]
    return next((name for name in names if not holds(" ".join(statement.topics[:1]), name)), None)


def is_home(claim: Claim, excerpt: Excerpt) -> bool:
    """Whether its page documents one of the claim's subjects, as far as the page's names tell."""
    page = re.sub(r"\W", "", f"{excerpt.passage.product} {' '.join(excerpt.headings[:1])}").lower()
    return any(re.sub(r"\W", "", subject.name).lower() in page for subject in claim.statement.subjects)
