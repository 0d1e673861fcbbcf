"""One HTML file that holds its own script, style and data."""

import base64
import hashlib
import html
import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from string import Template
from typing import Any

from stilltrue.model.text import printable

_SCRIPTS = ("trust.js", "markdown.js", "layout.js", "map.js", "panel.js", "main.js")


def render_page(title: str, concepts: Sequence[Mapping[str, Any]]) -> str:
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    style = _asset("page.css")
    data = json.dumps({"schema": 1, "concepts": concepts}, ensure_ascii=False, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        title=html.escape(printable(title)),
        # The browser runs this script alone, and fetches nothing.
        policy=f"default-src 'none'; script-src '{_digest(script)}'; style-src '{_digest(style)}'",
        style=style,
        script=script,
        # Without `<`, no text can end the script element or open a comment in it.
        data=data.replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
