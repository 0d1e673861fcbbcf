"""A flowchart of concepts, grouped by folder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from stilltrue.model.concepts import Tier, Trust
from stilltrue.model.text import one_line, printable

MOST_EDGES = 500
"""Mermaid's default limit."""

_STYLES = {
    Tier.HUMAN_REVIEWED: "fill:#d9f2e6,stroke:#12805c,color:#1b2230",
    Tier.MACHINE_CONFIRMED: "fill:#dce9ff,stroke:#2b6fdb,color:#1b2230",
    Tier.UNVERIFIED: "fill:#f1f3f6,stroke:#6d7789,color:#1b2230",
    "stale": "stroke:#cf3b2e,stroke-width:3px",
}


def render_mermaid(concepts: Sequence[Trust], today: datetime) -> str:
    """Links are solid arrows, and sources dotted ones."""
    nodes = {trust.id: f"n{number}" for number, trust in enumerate(concepts)}
    folders = defaultdict(list)
    for trust in concepts:
        folders[trust.id.rpartition("/")[0]].append(f'{nodes[trust.id]}["{_label(trust)}"]')
    lines = [f"%% Trust as of {today:%Y-%m-%d}", *folders.pop("", ())]
    for number, (folder, members) in enumerate(folders.items()):
        lines += [f'subgraph f{number}["{_text(folder)}"]', *(f"  {member}" for member in members), "end"]
    lines += _edges(concepts, nodes)
    for name, style in _STYLES.items():
        styled = [nodes[each.id] for each in concepts if name in (each.tier, each.stale and "stale")]
        if styled:
            word = name.partition("-")[0]
            lines += [f"classDef {word} {style}", f"class {','.join(styled)} {word}"]
    return "flowchart LR\n" + "".join(f"  {line}\n" for line in lines)


def _edges(concepts: Sequence[Trust], nodes: Mapping[str, str]) -> Iterator[str]:
    for trust in concepts:
        arrows = dict.fromkeys(trust.concept.links, "-->") | dict.fromkeys(trust.concept.rests_on, "-.->")
        for other, arrow in arrows.items():
            if other in nodes and other != trust.id:
                yield f"{nodes[trust.id]} {arrow} {nodes[other]}"


def _label(trust: Trust) -> str:
    states = [trust.tier, trust.stale and "stale", trust.changed_since_verified and "changed"]
    title = trust.concept.title or trust.id.rpartition("/")[2]
    return f"{_text(title)}<br>{', '.join(state for state in states if state)}"


def _text(words: str) -> str:
    """Mermaid reads HTML, Markdown and its own directives in a label, so punctuation becomes entities."""
    return re.sub(r"[^\w ,./()'-]", lambda found: f"#{ord(found[0])};", one_line(printable(words), 60))
