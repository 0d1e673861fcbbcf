"""The graph page, in a real browser."""

import pytest

from stilltrue.app.audit import audit
from stilltrue.cli.main import main
from tests.okf_tools.browser import CHROMIUM, chromium, write_large_bundle
from tests.okf_tools.helpers import concept, write

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no `chromium` on PATH")

MARKUP = "</script><script>document.title='ran'</script><!--<img src=x onerror=alert(1)>$data"
HUMAN = "verified: { by: human:dana, at: 2026-01-01 }"
FILES = {
    "a/reviewed.md": concept(
        f"title: Reviewed\ntags: [core]\n{HUMAN}\nstale_after: 2030-06-01\n"
        "sources:\n  - resource: /b/draft.md",
        "See [the draft](../b/draft.md).\n\n| k | v |\n|---|---|\n| **port** | `80` |\n",
    ),
    "b/draft.md": concept("title: 草稿\nsources:\n  - resource: /a/reviewed.md", "A needle.\n", "Runbook"),
    "b/odd #1%.md": concept(
        f'title: "{MARKUP}"\nverified: {{ by: tool/1 }}\nsources:\n  - resource: "javascript:alert(1)"',
        f"{MARKUP}\n\n[click](javascript:alert(1)) ![picture](http://127.0.0.1:9/x.png) [it](/b/draft.md)\n",
    ),
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def show(browser, tmp_path):
    """Opens the bundle's page. It may raise no error and make no request."""
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))

    def show(files=FILES, now="2030-01-01T00:00:00Z"):
        write(tmp_path / "kb", files)
        file = tmp_path / "graph.html"
        assert main(["okf", "graph", str(tmp_path / "kb"), "--out", str(file), "--title", MARKUP]) == 0
        page.clock.set_fixed_time(now)
        page.goto(file.as_uri())
        return page

    yield show
    page.close()
    assert problems == []


def listed(page):
    return page.locator("#list .row small").all_inner_texts()


def opened(page, name):
    page.locator("#list .row", has_text=name).click()
    page.locator("#panel > small", has_text=name).wait_for()
    return page.locator("#panel")


def test_search_and_filters_narrow_the_list(show):
    page = show()
    page.keyboard.type("/NEEDLE\n")
    assert page.locator("#panel h2").inner_text() == "草稿"
    assert listed(page) == ["b/draft"]
    page.fill("#search", "")
    page.click("#chips .human-reviewed")
    page.click("#chips .unverified")
    assert listed(page) == ["a/reviewed", "b/draft"]
    page.select_option("#type", "Note")
    page.select_option("#tag", "core")
    assert listed(page) == ["a/reviewed"]


def test_the_panel_follows_links_and_backlinks(show):
    page = show()
    panel = opened(page, "a/reviewed")
    assert "unverified: rests on 草稿" in panel.inner_text()
    assert panel.locator("td strong").inner_text() == "port"
    panel.get_by_text("the draft").click()
    panel.get_by_text("Backlinks (2)").wait_for()
    assert panel.locator("h2").inner_text() == "草稿"
    page.keyboard.press("Escape")
    panel.wait_for(state="hidden")


def test_staleness_is_judged_when_the_page_is_viewed(show):
    assert show(now="2030-05-31T23:59:59Z").locator("#list .badge.stale").count() == 0
    page = show(now="2030-06-01T00:00:00Z")
    assert page.locator("#list .badge.stale").count() == 1
    page.fill("#today", "2029-01-01")
    assert page.locator("#list .badge.stale").count() == 0


def test_html_in_a_title_or_body_stays_text(show):
    page = show()
    panel = opened(page, "b/odd #1%")
    assert page.title() == panel.locator("h2").inner_text() == MARKUP
    assert panel.locator("article p").first.inner_text() == MARKUP
    assert page.locator("img, [href^='javascript']").count() == 0
    assert page.locator("script").count() == 2


def test_a_large_bundle_agrees_with_the_audit_and_can_be_picked_from_the_map(show, tmp_path):
    write_large_bundle(tmp_path / "kb", 2000)
    page = show()
    derived = audit(tmp_path / "kb", today="2030-01-01").concepts
    seen = page.evaluate("Object.fromEntries(concepts.map((c) => [c.id, [c.tier, c.weakest.tier, c.stale]]))")
    assert seen == {name: [trust.tier, trust.effective_tier, trust.stale] for name, trust in derived.items()}
    assert len(listed(page)) == 100
    page.fill("#search", "marker1234x")
    left, top = page.evaluate("map.draw(), concepts.filter((c) => c.shown).flatMap((c) => [c.left, c.top])")
    page.click("#map", position={"x": left, "y": top})
    assert page.locator("#panel h2").inner_text() == "Topic 1234"
