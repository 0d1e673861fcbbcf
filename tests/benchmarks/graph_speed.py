"""How quickly the graph page opens and responds.

python -m tests.benchmarks.graph_speed [CONCEPTS]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.okf_tools.browser import chromium, write_large_bundle
from tests.support.command import stilltrue

# Each action is timed with its drawing. Reading a pixel makes the browser finish that.
TIMED = """(action) => Array.from({ length: 21 }, (_, round) => {
  const start = performance.now();
  ({
    pan: () => map.look(map.x + 5, map.y, map.scale),
    search: () => { control("search").value = round % 2 ? "" : `marker${round}`; filter(); },
    select: () => { history.replaceState(null, "", addressOf(concepts[round])); select(); },
  })[action]();
  map.draw();
  map.pen.getImageData(0, 0, 1, 1);
  return performance.now() - start;
})"""


def main(size):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        bundle, file = Path(folder, "bundle"), Path(folder, "graph.html")
        write_large_bundle(bundle, size)
        start = time.perf_counter()
        stilltrue("okf", "graph", bundle, "--out", file).check_returncode()
        seconds = time.perf_counter() - start
        print(f"{size} concepts, {file.stat().st_size / 1e6:.1f} MB, written in {seconds:.2f} s")
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(file.as_uri())
        opened = page.evaluate("new Promise((done) => requestAnimationFrame(() => done(performance.now())))")
        print(f"first frame after {opened:.0f} ms")
        for action in ("pan", "select", "search"):
            times = page.evaluate(TIMED, action)
            print(f"{action}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
