"""Which commands a query speaks of."""

import re

from stilltrue.builtin.packages.identity import subjects_in_question
from stilltrue.builtin.subjects.known import known
from stilltrue.sdk import Query

_WORD = r"[a-z][a-z0-9_+-]*"
_COMMAND = re.compile(rf"(?:(?<![\w`])`|^\$ |\| )(?:sudo )?({_WORD})(?: ({_WORD}))?(?=[ `]|$)", re.MULTILINE)
_WITH_FLAG = re.compile(rf"(?<![\w.-])({_WORD})(?: ({_WORD}))? --?[a-zA-Z]")
_REFERENCE = re.compile(rf"\b({_WORD}(?:\.conf)?)\([158]\)")


def commands_in(query: Query) -> list[tuple[str, ...]]:
    """Each as a program, or as a program and its subcommand."""
    text = query.text
    # A lone word in backticks is a command only where no other product is under discussion.
    about = [subject for subject in subjects_in_question(query) if not known().is_runtime(subject.name)]
    spoken = [found for found in _COMMAND.finditer(text) if not about or " " in text[found.end(1) :][:1]]
    spoken += _WITH_FLAG.finditer(text)
    commands = [words for found in spoken for words in ((found[1], found[2]), (found[1],)) if all(words)]
    commands += [(name,) for name in _REFERENCE.findall(text)]
    for subject in about:
        product = known().product(subject)
        programs = product.commands if product else ()
        named = [program for program in programs if re.search(rf"\b{re.escape(program)}\b", text)]
        commands += [(program,) for program in named or programs[:1] or (subject.name,)]
    return list(dict.fromkeys(commands))
