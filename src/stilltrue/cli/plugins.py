"""`stilltrue plugins`, and `stilltrue plugins new`."""

import argparse
import json
from pathlib import Path
from typing import Any

from stilltrue.cli.flags import add_plugin_flags
from stilltrue.cli.output import FINDINGS, PASSED, emit, warn
from stilltrue.model.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")
    add_plugin_flags(parser)
    new = parser.add_subparsers(dest="action", metavar="ACTION").add_parser(
        "new", help="write an installable plugin package, with tests"
    )
    new.add_argument("name", metavar="NAME", help="in lower case, such as team-wiki")
    new.add_argument("--kind", required=True, choices=("source", "category", "actor"))
    new.add_argument(
        "--out", type=Path, default=Path(), metavar="DIR", help="where to put the package's folder"
    )


def run(args: argparse.Namespace) -> int:
    return _new(args) if args.action == "new" else _list(args)


def _new(args: argparse.Namespace) -> int:
    import shlex
    import sys

    from stilltrue.app.scaffold import write_plugin

    folder = shlex.quote(str(write_plugin(args.name, args.kind, args.out).absolute()))
    python = shlex.quote(sys.executable)
    print(printable(f"Wrote {folder}. Install it beside stilltrue, and run its tests:"))
    print(printable(f"  {python} -m pip install -e {folder} pytest\n  {python} -m pytest {folder}"))
    return PASSED


def _list(args: argparse.Namespace) -> int:
    from stilltrue.app.plugins import describe_plugins, load_plugins
    from stilltrue.config.layers import load_layers
    from stilltrue.host.discovery import AUDIT_GROUP, CHECK_GROUP

    layers = load_layers()
    registry = load_plugins([CHECK_GROUP, AUDIT_GROUP], layers, args.plugin, third_party=not args.no_plugins)
    for warning in layers.warnings:
        warn(warning)
    document = describe_plugins(registry)
    if args.format == "json":
        emit(json.dumps(document, ensure_ascii=False, indent=2))
    else:
        print(printable("\n".join(line for plugin in document["plugins"] for line in _lines(plugin))))
    return FINDINGS if registry.problems else PASSED


def _lines(plugin: dict[str, Any]) -> list[str]:
    title = " ".join(filter(None, [plugin["name"], plugin["version"], f"({plugin['origin']})"]))
    if plugin["error"]:
        return [title, f"  not loaded: {plugin['error']}"]
    added = plugin["contributions"]
    return [title, *(f"  {each['kind']:<13} {each['name']:<16} {each['summary']}".rstrip() for each in added)]
