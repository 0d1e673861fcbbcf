from functools import partial

import pytest

import stilltrue

MANUAL = """\
# Sprocket

The default timeout is 10 seconds.

## Network

The default port is 7000.

Sprocket does not follow redirects by default.

## Speed

Sprocket is faster than Gearbox for small messages.

Sprocket is cheaper than Flywheel.

High load causes packet loss.

Gearbox always retries failed jobs.

## 端口

Sprocket 的默认端口是 7000。
"""


@pytest.fixture
def from_manual(tmp_path):
    path = tmp_path / "manual.md"
    path.write_text(MANUAL, encoding="utf-8")
    return partial(stilltrue.ask, evidence=path, judge="rules", today="2026-07-01")
