"""The arguments of `stilltrue ask`."""

import argparse

from stilltrue.cli.flags import add_run_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("question", metavar="QUESTION", help="in English or Chinese, in quotes")
    add("--draft", metavar="FILE", help="a draft answer to check and minimally edit; - for stdin")
    add("--explain", action="store_true", help="show the ledger below the answer")
    add_run_flags(parser)


def run(args: argparse.Namespace) -> int:
    from stilltrue.cli.asking import answer_question

    return answer_question(args)
