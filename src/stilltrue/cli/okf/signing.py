"""`sign`: shows a concept to a person, and asks."""

import argparse
import sys

from stilltrue.app.audit import audit
from stilltrue.app.okf.bundles import concept_file, root_of, trust_of
from stilltrue.app.okf.sign import Signature, prepare_signature, reviewer
from stilltrue.cli.okf.plans import described, show_diff
from stilltrue.cli.output import FINDINGS, PASSED, warn
from stilltrue.model.errors import StilltrueError
from stilltrue.model.text import printable


def sign(args: argparse.Namespace) -> int:
    actor, file = reviewer(args.by), concept_file(args.concept, args.bundle)
    if not args.diff and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise StilltrueError(
            "A person's review must be confirmed at a terminal. Run this in one, with nothing piped. "
            "A script or an agent can use `stilltrue okf reverify --write`."
        )
    result = audit(root_of(file, args.bundle))
    trust = trust_of(result, file)
    signature = prepare_signature(result, trust, actor, stale_after=args.stale_after)
    if args.diff:
        show_diff(signature.plan.diff())
        return PASSED
    if not signature.plan.changes:
        print(printable(f"{actor} has reviewed {trust.id} today already, and no change since is on record."))
        return PASSED
    _show(trust.id, signature)
    if not _confirmed(f"Record that you, {actor}, have reviewed {trust.id} and that it is right? [y/N] "):
        print("Not signed. Nothing was written.")
        return FINDINGS
    signature.plan.apply()
    print(printable(*described(signature.plan)))
    return PASSED


def _show(name: str, signature: Signature) -> None:
    print(printable(f"{name}: {signature.history}\n"))
    if signature.is_diff:
        show_diff(signature.reading)
    else:
        for line in signature.reading.lstrip("\ufeff").replace("\r\n", "\n").rstrip().split("\n"):
            print(f"  │ {printable(line)}")
    print(flush=True)
    for warning in signature.warnings:
        warn(warning)


def _confirmed(question: str) -> bool:
    print(printable(question), end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "是")
