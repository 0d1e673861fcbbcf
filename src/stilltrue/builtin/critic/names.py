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
        """acknowledge address algorithm allocate annotation api archive argument array asynchronous atomic
    attribute authentication backend backup bandwidth batch binary bit block boolean branch broker browser bucket
    buffer build byte cache callback certificate channel checkpoint checksum cipher class client cluster column
    command commit compile compiler compress concurrent config configuration connection consumer container cookie
    coroutine cpu credential cursor daemon database deadlock debug decode dependency deploy deployment descriptor
    dictionary directive directory disk dns domain driver encode encrypt endpoint environment error evict
    exception execute exit expire extension failover fetch field file filesystem firewall fixture flag flush
    fork function garbage gateway handler handshake hash header heap hook host http image immutable import index
    inherit install instance integer interface interpreter isolation json kernel key label latency layer leader
    library linker listen lock lockfile log login loop memory merge message metadata method metric middleware
    module mount mutex namespace network node null object offset operator option package packet parameter parse
    partition password patch path payload permission persist pipeline plugin pod pointer policy pool port primary
    probe process producer protocol proxy query queue rebase redirect registry regex release remote replica
    replication repository request resolve response restart retry rollback root route row runtime scheduler
    schema scope script secret segment serialize server service session setting shard shell signal slot snapshot
    socket sql stack stdin stdout stderr storage stream string subscriber symlink synchronous syntax table tag
    tcp template thread timeout timestamp tls token topic transaction trigger tuple udp unicode upstream url
    vacuum variable version job code overflow profile check test type mode limit size format value timer unit event style render component volume worker workspace write yaml"""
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
