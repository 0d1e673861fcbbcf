"""Sentences that resemble a typed claim and say something else."""

import pytest

OF_SOMETHING_ELSE = [
    "```sh\npip install gizmo[sock]  # wrong\n```",
    "```sh\n# fails: no such extra\npip install gizmo[h2]\n```",
    "With the fork, run `pip install gizmo[sock]`.",
    "Debian ships an old build, and the latest gizmo is 1.2.0 there.",
    "The next-to-latest gizmo is 2.0.0.",
    "The previous latest version of gizmo is 2.0.0.",
    "The latest gizmo is 1.2.1 at Acme.",
    "Of the 1.x line, gizmo 1.2.1 is the latest.",
    "Among 1.x releases, the latest gizmo is 1.2.1.",
    "According to the stale cache, the latest gizmo is 1.2.0.",
    "The old README states the latest gizmo is 1.2.0.",
    "The latest gizmo, 2.0.0, arrived just as the project began.",
    "Debian 仓库 gizmo 的最新版本是 1.2.0。",
    "1.x 系列 gizmo 的最新版本是 1.2.1。",
    "公司内网镜像，gizmo 的最新版本是 1.2.1。",
    "那时候 gizmo 的最新版本是 1.2.1。",
    "Building gizmo requires Python 3.11.",
    "Free-threaded gizmo requires Python 3.13.",
    "To use exception groups, gizmo requires Python 3.11.",
    "gizmo requires Python 3.11 to run the test suite.",
    "Starting next release, gizmo requires Python 3.10.",
    "Since 3.0, gizmo requires Python 3.10.",
    "Older gizmo requires Python 3.7.",
    "This script wraps the latest gizmo and requires Python 3.12.",
    "本教程使用最新的 gizmo，需要 Python 3.12。",
    "编译 gizmo 需要 Python 3.11。",
    "旧版 gizmo 需要 Python 3.7。",
    "gizmo is licensed under MIT through version 1.2.",
    "gizmo uses MIT licensed code.",
    "gizmo has MIT licensed dependencies.",
    "gizmo uses the MIT license checker.",
    "gizmo is available under the MIT license too.",
    "gizmo is available under the Apache 2.0 license as well as BSD.",
    "gizmo is licensed under MIT, BSD-3-Clause or Apache-2.0, at your option.",
    "gizmo 使用 MIT 许可证的解析器。",
    "gizmo 基于 MIT 协议的项目开发。",
    "早期 gizmo 采用 MIT 许可证。",
    "gizmo 2.0 landed in 2025 Debian images.",
    "gizmo 2.0 was released in January 2025 to conda-forge.",
    "The book covering gizmo 2.0 was published in March 2025.",
    "The fix to gizmo 2.0 shipped in January 2025.",
    "gizmo 2.0 于 2025 年 1 月发布了补丁。",
    "gizmo 2.0 在 2025 年发布的补丁修复了导入。",
    "Add `gizmo[name]` to pick an extra.",
    "```sh\npip install gizmo[extra]\n```",
    "```sh\npip install gizmo[EXTRAS]\n```",
    "This does not work:\n\n```sh\npip install gizmo[h2]\n```",
    "A common mistake is `pip install gizmo[h2]`.",
    "`pip install gizmo[h2]` prints a warning, as there is no such extra.",
    "`gizmo[socks5]` was renamed to `gizmo[socks]`.",
    "Replace `gizmo[h2]` with `gizmo[http2]`.",
    "把 `gizmo[h2]` 改成 `gizmo[http2]`。",
    "`gizmo[h2]` 不存在。",
    "The wrapper's `max_hops` defaults to 5.",
    "Here `max_hops` defaults to 5.",
    "After this patch, `max_hops` defaults to 5.",
    "We wrote a `crawl()` helper. Its `max_hops` defaults to 5.",
    "`make --jobs` defaults to 1.",
    "make's `--jobs` defaults to 1.",
    "Prior to 2.0, `Client(follow=...)` defaults to `True`.",
    "封装之后，`max_hops` 默认为 5。",
    "旧版本 `Client` 的 `follow` 参数默认为 `True`。",
    "The `proxies` argument was removed in 1.2 of the plugin.",
    "The wrapper's `proxies` argument was removed in 1.2.",
    "The `proxies` argument was removed in 2024.",
    "The `proxies` argument was removed in 3 steps.",
    "`gizmo.get` was added in 5 minutes.",
    "Support for `proxies` was removed in 1.2.",
    "Node 18 is still supported as of this release.",
    "本项目 Node.js 18 仍受支持。",
    "Red Hat Node 18 is still maintained.",
    "Next year Node 22 is no longer maintained.",
    "After April 2027, Node 22 is no longer maintained.",
    "2027 年 5 月起，Node.js 22 不再维护。",
    "The latest Node.js is 22.16.0 (LTS).",
    "The latest stable Node.js is 22.16.0.",
    "Node.js 最新稳定版是 22.16.0。",
    "The latest Node.js is 22 at work.",
]
QUALIFIED = [
    "On Debian 12:\n\n- The latest gizmo is 1.2.0.",
    "Common myths:\n\n- gizmo requires Python 3.12.",
    "To build the docs:\n\n- gizmo requires Python 3.12.",
    "以下说法是错误的：\n\n- gizmo 需要 Python 3.12。",
    "**Before:** `Client(follow=...)` defaults to `True`.",
    "gizmo is MIT licensed, and has been relicensed since.",
    "Early releases had `pip install gizmo[sock]`.",
    "For 0.9, run `pip install gizmo[sock]`.",
    "gizmo 的最新版本是 2.0.0，而且这句话已经过时。",
    "Debian stable lags behind; the latest gizmo is 1.2.0.",
    "Debian 12: the latest gizmo is 1.2.0.",
    "## Debian packages\n\nThe latest gizmo is 1.2.0.",
    "## Python 3.7\n\nThe latest version of gizmo is 1.2.1.",
    "Python 3.7 users are stuck: the latest gizmo is 1.2.1.",
    "gizmo 1.2.1 is the latest release (1.x series).",
    "gizmo 1.2.1 is the latest, among the 1.x releases.",
    "gizmo 的最新版本是 1.2.1（仅限 Python 3.7）。",
    "The API has its own numbering. The latest version is 2.0.0.",
    "## The wire protocol\n\nThe latest version is 2.0.0.",
    "gizmo requires Python 3.11 (Windows only).",
    "gizmo needs Python 3.11, at least to build the docs.",
    "The demo pins the latest gizmo, and it needs Python 3.12.",
    "## Upcoming changes\n\ngizmo requires Python 3.10 or later.",
    "Flask has the `sock` extra.",
    "The wrapper differs: `max_hops` defaults to 5.",
    "## Our wrapper\n\n`max_hops` defaults to 5.",
    "## Our wrapper\n\n| Parameter | Default |\n|--|--|\n| `max_hops` | 5 |",
    "We wrote a `crawl()` helper. The `max_hops` argument defaults to 5.",
    "`crawl()` takes a URL, and `max_hops` defaults to 5.",
    "Older versions differ: `Client(follow=...)` defaults to `True`.",
    "`Client(max_hops=...)` defaults to 5 (Windows) or 20 (elsewhere).",
    "`gizmo.get(retries=...)` defaults to 3, behind a proxy.",
    "Node 18 is still supported, though deprecated.",
    "## Changelog\n\nNode 22 is no longer supported.",
    "This release raises the floor. Node 22 is no longer supported.",
    "Breaking: Node 22 is no longer supported.",
    "Node 18 is still supported, but Node 16 is dropped.",
]
NOT_BORNE_OUT = [
    "The latest gizmo is 2.1.0, so it is pure Rust.",
    "gizmo 2.1.0 is the latest release, which is why asyncio is unsupported.",
    "```sh\npip install 'gizmo>=9'\n```",
    "`--jobs` defaults to 2 seconds.",
    "`gizmo.get(delay_ms=...)` defaults to 2000 seconds.",
    "As of January 2030, Node 22 is still supported.",
    "In 2030, the latest gizmo is 2.1.0.",
    "Node.js 23 LTS is the latest release.",
]


@pytest.mark.parametrize("sentence", OF_SOMETHING_ELSE)
def test_no_alarm_is_raised(judge, sentence):
    claim, text = judge(sentence)
    assert text == sentence
    assert claim is None or not claim.verdict.is_problem


@pytest.mark.parametrize("sentence", QUALIFIED)
def test_what_other_words_may_narrow_is_never_edited(judge, sentence):
    claim, text = judge(sentence)
    assert text == sentence
    assert claim is None or claim.confidence != "high"


@pytest.mark.parametrize("sentence", NOT_BORNE_OUT)
def test_a_true_part_does_not_clear_the_whole(judge, sentence):
    claim, _ = judge(sentence)
    assert claim is None or claim.verdict != "accurate"
