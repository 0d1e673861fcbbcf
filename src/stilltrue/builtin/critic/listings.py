"""The lines of a code block: which are commands, which are settings, and which comments state a fact."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stilltrue.builtin.markup import Block
from stilltrue.sdk import Form

_SHELLS = frozenset(
    "bash sh shell zsh fish console shell-session shellsession terminal powershell ps1 cmd bat".split()
)
_CONFIGS = frozenset(
    """conf config cfg cnf ini toml yaml yml properties env dotenv nginx apache apacheconf haproxy
    caddy caddyfile dockerfile docker containerfile systemd service gitconfig ssh sshconfig
    ssh-config ssh_config hcl terraform tf json jsonc json5 redis editorconfig""".split()
)
_UNTOLD = frozenset(["", "text", "txt", "plain", "plaintext", "none"])
_EVERYDAY = frozenset(
    "cd ls cat echo mkdir cp mv rm touch source pwd vi vim nano exit clear fi done then do else".split()
)
_PROMPT = re.compile(
    r"(?:\([\w.-]+\) )?(?:\[?[\w.-]+@[\w.:~/ -]+\]?[$#]|[$%❯]|PS[^>]{0,60}>|[\w.:-]{1,30}>)\s+(?=\S)"
)
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#+|//|;(?=\s)|--(?=\s[A-Za-z]+\s))\s*")
_COMMAND = re.compile(r"(?:sudo |[A-Z_]+=\S* )*([a-z][\w.+-]*|[A-Z][a-z]+-[A-Z]\w+)\s+\S")
_FLAG = re.compile(r"\s--?[A-Za-z]")
_SETTING = re.compile(r"(?:- )?\"?([A-Za-z_][\w./-]*)\"?(?:\s*[=:]\s*|\s+)(?![\s{\[|>]*$)\S")
_STATEMENT = re.compile(r"(?:SET|ALTER SYSTEM|PRAGMA|CONFIG SET|SHOW)\s", re.IGNORECASE)
_OWN_KEYS = frozenset(
    "name image description title author version id email label labels app value path url".split()
)
_LONGEST = 1000


@dataclass(frozen=True)
class CodeLine:
    offset: int
    text: str
    form: Form
    is_claim: bool
    name: str = ""
    """The setting or program that the line is about."""


def code_lines(block: Block) -> Iterator[CodeLine]:
    """Every line, with a continued command as one. A comment comes apart from its code, as prose."""
    language = next(iter(re.findall(r"[\w+-]+", block.language)), "")
    lines = [
        (found.start(1), found[1].rstrip())
        for found in re.finditer(r"^[ \t]*(?:> )*((?:.*\\\n)*.+)", block.text, re.M)
    ]
    has_prompts = language in _SHELLS | _UNTOLD and any(_PROMPT.match(text) for _, text in lines)
    comments: list[tuple[int, str]] = []
    for offset, text in lines:
        prompt = _PROMPT.match(text) if has_prompts else None
        skipped = prompt.end() if prompt else 0
        code = text[skipped:]
        if (comment := _COMMENT.search(code)) and not any(
            code.count(mark, 0, comment.start()) % 2 for mark in "\"'"
        ):
            comments.append((offset + skipped + comment.end(), code[comment.end() :]))
            code = code[: comment.start()].rstrip()
        if not code:
            continue
        is_output = has_prompts and not prompt
        form, name = (
            (None, "") if is_output or len(code) > _LONGEST else _reading(code, "sh" if prompt else language)
        )
        yield from (CodeLine(at, words, Form.PROSE, not is_output, name) for at, words in comments if words)
        comments.clear()
        yield CodeLine(offset + skipped, code, form or Form.COMMAND, form is not None, name)


def _reading(code: str, language: str) -> tuple[Form | None, str]:
    command, setting = _COMMAND.match(code), _SETTING.match(code)
    if (
        _STATEMENT.match(code)
        and language in {"sql", "mysql", "psql", "pgsql", "sh", *_UNTOLD, *_CONFIGS}
        and not _FLAG.search(code)
    ):
        return Form.CONFIG, ""
    if language in _SHELLS or (language in _UNTOLD and command and _FLAG.search(code)):
        if variable := re.fullmatch(r"(?:export )?([A-Z][A-Z\d_]+)=\S+", code):
            return Form.CONFIG, variable[1]
        is_plain = not command or command[1] in _EVERYDAY
        return (None, "") if is_plain or not command else (Form.COMMAND, command[1])
    if not setting or setting[1].lower() in _OWN_KEYS:
        return None, ""
    looks_set = (
        len(code.split()) <= 4
        and code[0].isalpha()
        and re.search(r"[=_.-]|\s(?:yes|no|on|off|true|false|\d+)\b", code)
    )
    if language in _CONFIGS or (language in _UNTOLD and looks_set and "(" not in code):
        return Form.CONFIG, setting[1]
    return None, ""
