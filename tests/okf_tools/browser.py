"""The system's Chromium, and a large bundle to show in it."""

import random
import shutil
from contextlib import contextmanager

from tests.okf_tools.helpers import concept, write

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


def write_large_bundle(root, size):
    dice = random.Random(1)
    ids = [f"area-{int(dice.random() ** 2 * 24)}/topic-{number}" for number in range(size)]
    checks = ["", "verified: { by: tool/1, at: 2026-01-01 }", "verified: { by: human:dana, at: 2026-01-01 }"]
    for number, name in enumerate(ids):
        expiry = "2026-02-01" if number % 10 == 0 else "2999-01-01"
        front = (
            f"title: Topic {number}\ntags: [tag-{number % 30}]\nstale_after: {expiry}\n{dice.choice(checks)}"
        )
        links = "".join(f"See [this](/{other}.md).\n" for other in dice.sample(ids, 4))
        write(root, {f"{name}.md": concept(front, f"Marker{number}x. {'Some words. ' * 200}\n\n{links}")})
