"""How long the TUI takes to answer a key: `python tests/benchmarks/tui_keys.py`. It needs a POSIX system.

The real command runs on a pseudo-terminal of 160x48. A key's time runs from writing it to the last byte
before the screen falls still, or, where the screen goes on changing, to the words that the key brings.
"""

import fcntl
import os
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

CONCEPTS, CLAIMS, ROUNDS = 5000, 500, 10
STILL_SECONDS = 0.4
RIGHT, PAGE_DOWN, BACKSPACE = "\x1b[C", "\x1b[6~", "\x7f"


class Terminal:
    def __init__(self, descriptor):
        self._descriptor = descriptor

    def _read(self, timeout):
        ready = select.select([self._descriptor], [], [], timeout)[0]
        return os.read(self._descriptor, 1 << 20) if ready else b""

    def wait_for(self, words):
        seen = b""
        while words.encode() not in seen:
            if not (more := self._read(300)):
                raise SystemExit(f"{words!r} never came.")
            seen = seen[-200:] + more

    def settle(self):
        last = time.perf_counter()
        while self._read(STILL_SECONDS):
            last = time.perf_counter()
        return last

    def time(self, key, words=None):
        while self._read(0):
            pass
        start = time.perf_counter()
        os.write(self._descriptor, key.encode())
        if words:
            self.wait_for(words)
        return ((time.perf_counter() if words else self.settle()) - start) * 1000

    def time_at_rest(self, key, words):
        """Waits first for the work that the last key left behind."""
        time.sleep(1)
        self.settle()
        return self.time(key, words)


@contextmanager
def running(folder, *words):
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 48, 160, 0, 0))
    env = {
        key: value for key, value in os.environ.items() if not key.startswith("STILLTRUE_") and key != "CI"
    }
    env |= {f"STILLTRUE_{kind}_DIR": f"{folder}/.{kind}" for kind in ("CONFIG", "CACHE", "DATA")}
    command = [sys.executable, "-m", "stilltrue", *words]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, cwd=folder, env=env | {"TERM": "xterm-256color"}, **streams) as process:
        try:
            yield Terminal(ours)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def report(name, times):
    print(
        f"  {name:38}median {statistics.median(times):4.0f} ms   worst {max(times):4.0f} ms   n={len(times)}"
    )


def browse(terminal, letters):
    terminal.settle()
    for name, key in (("down", "j"), ("page down", PAGE_DOWN), ("next tab", RIGHT), ("sort", "s")):
        report(name, [terminal.time(key) for _ in range(ROUNDS)])
    terminal.time("/")
    report("a letter of a search", [terminal.time(key) for key in letters + BACKSPACE * len(letters)])
    terminal.time("\r")


def write_bundle(root):
    for number in range(CONCEPTS):
        path = root / f"area-{number % 50}" / f"concept-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        verifier = ("human:dana", "process:nightly", None)[number % 3]
        source = f"/area-{number // 2 % 50}/concept-{number // 2}.md"
        front = [
            f"type: Service\ntitle: Concept {number}\ndescription: What concept {number} is.",
            f"tags: [t{number % 9}]",
            f"stale_after: {date(2026, 3, 1) + timedelta(number % 500)}\nsources: [{{resource: {source}}}]",
            f"verified: {{by: '{verifier}', at: 2026-01-05T00:00:00Z}}" if verifier else "status: draft",
        ]
        path.write_text("---\n" + "\n".join(front) + "\n---\n\nSome text.\n")


def write_article(folder):
    sentence = "The `limit_{0}` option defaults to {1} seconds.\n\n".format
    (folder / "manual.md").write_text("".join(sentence(n, n + 10) for n in range(CLAIMS)))
    (folder / "post.md").write_text("".join(sentence(n, n + 10 + (n % 4 == 0)) for n in range(CLAIMS)))


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_bundle(folder / "bundle")
        write_article(folder)

        print(f"A bundle of {CONCEPTS:,} concepts")
        with running(folder, "audit", "bundle", "--tui", "--today", "2026-06-01") as terminal:
            terminal.wait_for(f"{CONCEPTS:,}")
            browse(terminal, "concept-42")
            weeks = range(1, ROUNDS + 1)
            report("move today", [terminal.time_at_rest("]", f"(+{7 * week} days)") for week in weeks])
            judged = [terminal.time_at_rest("}", " stale") for _ in range(ROUNDS)]
            report("move today, until all is judged anew", judged)

        print(f"A ledger of {CLAIMS} claims")
        flags = ("--evidence", "manual.md", "--sources", "local", "--judge", "rules", "--review")
        with running(folder, "check", "post.md", *flags) as terminal:
            terminal.wait_for(f"of {CLAIMS} claims")
            orders = [terminal.time("o", f"Line{arrow}") for arrow in "↓↑" * (ROUNDS // 2)]
            report("reverse, while verifiers run", orders)
            terminal.wait_for("your review")
            browse(terminal, "limit_42")
            terminal.time("n")
            report("accept", [terminal.time("a") for _ in range(ROUNDS)])


if __name__ == "__main__":
    main()
