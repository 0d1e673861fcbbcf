"""`stilltrue completion SHELL`."""

import argparse
from pathlib import Path

from stilltrue.cli.main import build_parser
from stilltrue.cli.output import PASSED, emit

_PATH_NAMES = {"FILE", "PATH", "DIR", "BUNDLE", "CONCEPT", "FOLDER"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(args: argparse.Namespace) -> int:
    import shtab

    parser = build_parser()
    _complete_paths(parser, shtab.FILE)
    emit(shtab.complete(parser, args.shell))
    return PASSED


def _complete_paths(parser: argparse.ArgumentParser, completer: object) -> None:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for subparser in action.choices.values():
                _complete_paths(subparser, completer)
        elif action.type is Path or action.metavar in _PATH_NAMES:
            action.complete = completer  # type: ignore[attr-defined]
