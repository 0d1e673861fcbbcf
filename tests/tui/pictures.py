"""Screenshots that stand alone. `python -m tests.tui.pictures` makes the README's, from a real run."""

import asyncio
import os
import re
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

from stilltrue.tui.app import StilltrueApp
from tests.tui.driving import User, check_of, watching

DOCS = Path(__file__).parents[2] / "docs"
_FONTS = "ui-monospace, SFMono-Regular, Menlo, Consolas, DejaVu Sans Mono, monospace"


class Pictured(StilltrueApp):
    def export_screenshot(self, **options):
        """Without the web font that Rich links to, so that showing it fetches nothing."""
        svg = re.sub(
            r"\s*(@font-face \{.*?\}|<!--.*?-->)", "", super().export_screenshot(**options), flags=re.S
        )
        return svg.replace("Fira Code, monospace", _FONTS)


async def picture_of_the_example():
    """Run it in a copy of docs/examples."""
    session = check_of("post.md", evidence=["manual"], sources=["local"], judge="rules")
    async with Pictured(watching(session, review=True)).run_test(size=(132, 38)) as pilot:
        await User(pilot).sees("your review")
        return pilot.app.export_screenshot(
            title="stilltrue check post.md --evidence manual --judge rules --review", simplify=True
        )


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        os.environ.update({f"STILLTRUE_{kind}_DIR": f"{home}/{kind}" for kind in ("CONFIG", "CACHE", "DATA")})
        with chdir(shutil.copytree(DOCS / "examples", f"{home}/examples")):
            svg = asyncio.run(picture_of_the_example())
    (DOCS / "images").mkdir(exist_ok=True)
    (DOCS / "images" / "check.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
