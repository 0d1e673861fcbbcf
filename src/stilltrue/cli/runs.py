"""The arguments of `stilltrue runs`."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(dest="verb", metavar="VERB")
    parser.set_defaults(verb="list", limit=20, format="text")

    add = verbs.add_parser("list", help="list the stored runs, the latest first").add_argument
    add("--limit", type=_count, default=20, metavar="N", help="list at most N (default: 20); 0 lists all")
    add("--format", choices=("text", "json"), default="text", help="text (default) or json")

    for verb, summary in (
        ("show", "print a run's report again"),
        ("resume", "go on with a run that was stopped, or review a finished one"),
    ):
        add = verbs.add_parser(verb, help=summary).add_argument
        add(
            "run",
            nargs="?",
            default="last",
            metavar="RUN",
            help="its id, or either end of that (default: last)",
        )
        add("--format", default="text", metavar="F", help="text (default), json, sarif or github")
        add("-v", "--verbose", action="store_true", help="show every claim, not only the problems")
        if verb == "resume":
            add("--no-tui", action="store_true", help="print plain output, on a terminal too")

    add = verbs.add_parser(
        "prune", help="delete stored runs; by default those older than 30 days"
    ).add_argument
    add("runs", nargs="*", metavar="RUN", help="delete these")
    add("--older-than", type=_count, metavar="DAYS", help="delete those not touched for this long")
    add("--keep", type=_count, metavar="N", help="spare the latest N")
    add("--all", action="store_true", help="delete every run")
    add("--dry-run", action="store_true", help="only say what would be deleted")


def run(args: argparse.Namespace) -> int:
    from stilltrue.cli.stored_runs import VERBS

    return VERBS[args.verb or "list"](args)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)
