"""Writes a new plugin package from the templates."""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

from stilltrue.app.plugins import load_plugins
from stilltrue.config.layers import Layers
from stilltrue.host.discovery import AUDIT_GROUP, CHECK_GROUP
from stilltrue.model.errors import StilltrueError
from stilltrue.system.atomic import write_atomically

_USAGE = {
    "source": 'stilltrue check post.md   # try it on "The staging database listens on port 5432."',
    "category": 'stilltrue check post.md   # try it on "The status 404 means Forbidden."',
    "actor": "stilltrue audit BUNDLE   # try it on a concept verified by `ticket:oops`",
}


def write_plugin(name: str, kind: str, parent: Path) -> Path:
    """The new package's folder."""
    name = name.removeprefix("stilltrue-").replace("_", "-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 40:
        raise StilltrueError(f"{name!r} cannot name a plugin. Use a few lower-case words, as in team-wiki.")
    built_in = load_plugins([CHECK_GROUP, AUDIT_GROUP], Layers(), third_party=False)
    if any(spec.name == name for plugin in built_in.plugins for spec in plugin.specs):
        raise StilltrueError(f"`{name}` is the name of something built in. Choose another.")
    folder = parent / f"stilltrue-{name}"
    if folder.exists():
        raise StilltrueError(f"{folder} exists already. Choose another name, or another --out.")
    module = f"stilltrue_{name.replace('-', '_')}"
    group = AUDIT_GROUP if kind == "actor" else CHECK_GROUP
    values = {"name": name, "module": module, "kind": kind, "group": group, "usage": _USAGE[kind]}
    for template, path in {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{kind}.py": f"src/{module}/__init__.py",
        f"test_{kind}.py": f"tests/test_{module}.py",
    }.items():
        text = files(__package__).joinpath("templates", f"{template}.template").read_text("utf-8")
        write_atomically(folder / path, Template(text).substitute(values))
    return folder
