"""Times `stilltrue audit` beside other OKF validators, on the same bundle and in turns.

    python tests/benchmarks/audit_speed.py BUNDLE --peer 'okf-parser check {}' [--copies 25] [--runs 7]

`{}` stands for the bundle. Times are of whole processes; memory is the peak of the largest process.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(command: list[str]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{shlex.join(command)} could not run: exit status {process.returncode}")
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte)


def compare(bundle: Path, peers: list[str], runs: int) -> None:
    ours = f"{shlex.quote(str(Path(sys.executable).with_name('stilltrue')))} audit {{}} --format json"
    commands = [[word.replace("{}", str(bundle)) for word in shlex.split(line)] for line in (ours, *peers)]
    measure(commands[0])  # Warms the file cache, for all of them.
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    medians = [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]
    print(f"{sum(1 for _ in bundle.rglob('*.md')):,} files, {os.cpu_count()} cores, median of {runs} runs")
    print(f"{'wall s':>8} {'CPU s':>8} {'MB':>6} {'ours/it':>8}  command")
    for line, cost in zip(("stilltrue audit {} --format json", *peers), medians, strict=True):
        ratio = medians[0].wall / cost.wall
        print(f"{cost.wall:8.3f} {cost.cpu:8.3f} {cost.megabytes:6.0f} {ratio:8.3f}  {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--copies", type=int, default=1, help="audit a bundle made of this many copies")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    if args.copies == 1:
        compare(args.bundle, args.peer, args.runs)
        return
    with tempfile.TemporaryDirectory() as folder:
        for number in range(args.copies):
            shutil.copytree(args.bundle, Path(folder, f"copy-{number}"))
        compare(Path(folder), args.peer, args.runs)


if __name__ == "__main__":
    main()
