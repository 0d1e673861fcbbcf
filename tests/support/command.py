import os
import subprocess
import sys


def stilltrue(*words, cwd=None, stdin=None, env=None):
    """Run the command in a process of its own, as a user would."""
    return subprocess.run(
        [sys.executable, "-m", "stilltrue", *map(str, words)],
        cwd=cwd,
        input=stdin or "",
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
