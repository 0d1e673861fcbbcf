"""The names in a sentence: code, flags, identifiers and technical words."""

import re

from stilltrue.builtin.corpus import gloss, stems
from stilltrue.builtin.markup.inline import CODE_SPAN, URL

_BARE_NAME = re.compile(
    r"(?<![\w/.-])(?:--[a-z][\w-]+|[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|[a-z]{2,}(?:[A-Z][a-z\d]+)+"
    r"|(?:~|\.)?/[\w.-]+(?:/[\w.-]+)+|[a-z]{2,}(?:\.[a-z][\w-]+){2,})(?<!\.)",
    re.ASCII,
)
_VALUE = re.compile(
    r"\W+|\W?\d[\d\W]*[a-z]{0,3}|true|false|yes|no|on|off|none|null|nil|[\"'].*", re.IGNORECASE
)
_TECHNICAL = frozenset(
    stems(
        """acknowledge address algorithm allocate annotation api archive argument array asynchronous
        atomic attribute authentication backend backup bandwidth batch binary bit block boolean
        branch broker browser bucket buffer build byte cache callback certificate channel chart
        check checkpoint checksum cipher class client cluster code column command commit compile
        compiler component compress concurrent config configuration connection consumer container
        cookie coroutine cpu credential cron cursor daemon database deadlock debug decode delay
        dependency deploy deployment descriptor dictionary directive directory disk dns domain
        driver encode encrypt endpoint environment error event evict exception execute exit expire
        extension failover fetch field file filesystem firewall fixture flag flush fork format
        function garbage gateway handler handshake hash header heap hook host http image immutable
        import index inherit install instance integer interface interpreter interval isolation job
        json kernel key label latency layer leader library limit linker listen lock lockfile log
        login loop manifest memory merge message metadata method metric middleware mode module mount
        mutex namespace network node null object offset operator option overflow package packet
        parameter parse partition password patch path pause payload permission persist pipeline
        plugin pod pointer policy pool port primary probe process producer profile protocol proxy
        query queue rebase redirect regex registry release remote render replica replication
        repository request resolve response restart retry rollback root route row runtime scheduler
        schema scope script secret segment selector serialize server service session setting shard
        shell signal size slot snapshot socket sql stack stderr stdin stdout storage stream string
        style subscriber symlink synchronous syntax table tag tcp template test thread timeout timer
        timestamp tls token topic transaction trigger tuple type udp unicode unit upstream url
        vacuum value variable version volume worker workspace write yaml"""
    )
)


def names_in(text: str) -> list[str]:
    """Code that is more than a value, and what looks like code without its backticks, in order."""
    marked = [(found.start(), found[2].strip()) for found in CODE_SPAN.finditer(text)]
    bare = [(found.start(), found[0]) for found in _BARE_NAME.finditer(without_code(text))]
    return list(dict.fromkeys(name for _, name in sorted(marked + bare) if not _VALUE.fullmatch(name)))


def without_code(text: str) -> str:
    """The text with its code and addresses blanked, so that their words are not taken for prose."""
    for pattern in (CODE_SPAN, URL):
        text = pattern.sub(lambda found: "□" * len(found[0]), text)
    return text


def is_technical(meanings: tuple[str, ...]) -> bool:
    return any(_TECHNICAL.intersection(stems(meaning)) for meaning in meanings[:2])


def technical_words(text: str) -> int:
    return len(_TECHNICAL.intersection(stems(text))) + sum(map(is_technical, set(gloss(text))))


def reads_as_technical(text: str) -> bool:
    """Whether it has code, or a technical word for about every 150 characters at its start."""
    opening = text[:3000]
    return "`" in text or bool(names_in(opening)) or technical_words(opening) * 150 > len(opening)
