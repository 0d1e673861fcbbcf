"""True sentences that hold another value than the source does."""

import pytest

from tests.keyless.checking import JUDGES, checked

MANUAL = """# Ferry

## pulse_gap

Seconds between two pulses. Default: 5

## --log-dir

Where logs go. The default is `/var/log/ferry`.

## max_size

The largest upload. Default: 10 MB.

## Changelog

### 2.3.0

- Added `--mirror`.
"""


@pytest.fixture
def check(tmp_path, judge):
    (tmp_path / "ferry.md").write_text(MANUAL)
    return lambda text: checked(text, judge, tmp_path)


@pytest.mark.parametrize("judge", JUDGES)
@pytest.mark.parametrize(
    "text",
    [
        "Many people think `pulse_gap` defaults to 30.",
        "If `pulse_gap` defaulted to 30, joins would be slow.",
        "The docs once claimed that `pulse_gap` defaults to 30.",
        "Suppose `pulse_gap` defaults to 30.",
        "Myth: `pulse_gap` defaults to 30.",
        "~~`pulse_gap` defaults to 30.~~",
        "`pulse_gap` does not default to 30.",
        "Change `pulse_gap` from its default to 30.",
        "Raise `pulse_gap` from the default 5 to 30.",
        "Instead of the default, point `--log-dir` at `/srv/logs`.",
        "By default a 50 MB file exceeds `max_size`.",
        "With the default `pulse_gap`, three missed pulses take 15 seconds.",
        "A sensible default for `max_size` on fast links is 50 MB.",
        "Non-default settings on the edge:\n\n- `pulse_gap`: 2\n- `--log-dir`: `/srv/logs`",
        "本仓库覆盖了这些默认值：\n\n- `pulse_gap`：2",
        "按 `max_size` 的默认值算，四个上传最多占 40 MB。",
        "网上说 `pulse_gap` 默认是 30，其实不对。",
        "假设 `pulse_gap` 默认是 30。",
        "`pulse_gap` 的默认值不是 30。",
        "建议把 `pulse_gap` 的默认值改成 30。",
    ],
)
def test_a_value_that_is_not_asserted_is_not_wrong(check, text):
    result = check(text)
    assert text in result.text
    assert "wrong" not in {claim.verdict for claim in result.claims}


@pytest.mark.parametrize("judge", JUDGES)
@pytest.mark.parametrize(
    "text",
    [
        "`pulse_gap` should default to 30.",
        "`pulse_gap` will default to 30 in the next release.",
        "There is a proposal to make `pulse_gap` default to 30.",
        "One tutorial says `pulse_gap` defaults to 30.",
        "`--mirror` was added after Ferry 2.2.0.",
        "That package's default `--log-dir` is `/var/snap/log/ferry`.",
        "By default, two uploads within `max_size` take up to 20 MB.",
        "The wrapper has its own defaults:\n\n| Setting | Default |\n|---|---|\n| `pulse_gap` | 30 |",
        "Tune the `ferry` defaults:\n\n| Setting | Suggested |\n|---|---|\n| `pulse_gap` | 30 |",
        "The wrapper passes its own settings, so `pulse_gap` defaults to 30.",
        "Barges are different: their `pulse_gap` defaults to 30.",
        "The second daemon ignores the default `--log-dir` and writes to `/var/log/ferry2`.",
        "In the container image, `pulse_gap` defaults to 30.",
        "`--mirror` is available in Ferry 2.5.0.",
        "`pulse_gap` 不想用默认值的话，可以在 20 到 50 之间挑一个。",
        "Next to `pulse_gap` sits the join limit, 30 by default.",
        "我们的脚本里，`pulse_gap` 默认是 30。",
        "Defaults we override:\n\n- `--log-dir`: `/var/log/ours`",
        "`max_size` 默认不到 20 MB。",
        "Nothing gives you a 20 MB default `max_size`.",
        "Our image sets it, so `pulse_gap` defaults to 30.",
        "If you installed the bundle, `pulse_gap` defaults to 30.",
        "Pulses are frequent by default; with `pulse_gap` at 30 they are rare.",
        "间隔由我们自定义的脚本控制，`pulse_gap` 默认是 30。",
        "据说 `pulse_gap` 默认是 30。",
    ],
)
def test_a_wish_a_report_or_a_bound_is_not_edited(check, text):
    assert text in check(text).text


@pytest.mark.parametrize("judge", JUDGES)
@pytest.mark.parametrize(
    "text",
    [
        "If you do not set `pulse_gap`, it defaults to 30.",
        "If unset, `pulse_gap` will default to 30.",
        "By default `pulse_gap` is set to 30.",
        "Set `pulse_gap` with care, since it defaults to 30.",
        "`pulse_gap` 默认设为 30。",
    ],
)
def test_a_plain_assertion_in_like_words_is_repaired(check, text):
    assert text.replace("30", "5") in check(text).text
