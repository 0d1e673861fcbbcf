"""The plugin list, as `stilltrue plugins` gives it."""

from collections.abc import Sequence

from stilltrue.host.plugins import HOOKS, Plugin
from stilltrue.tui.text import BLANK, Line, fields, heading, joined, muted, plain, wrap

_LABEL = len("report formats")


def plugin_lines(plugins: Sequence[Plugin], width: int) -> list[Line]:
    """The user's own come first, and the broken ones first among those."""
    own = sorted((plugin for plugin in plugins if not plugin.built_in), key=lambda plugin: not plugin.error)
    none = wrap(muted("None. `stilltrue plugins new NAME --kind source` starts one."), width)
    return [
        *heading("Installed", width),
        *(_entries(own, width) or none),
        *heading("Built in", width),
        *_entries([plugin for plugin in plugins if plugin.built_in], width),
    ][1:]


def _entries(plugins: Sequence[Plugin], width: int) -> list[Line]:
    return [line for plugin in plugins for line in (BLANK, *_entry(plugin, width))][1:]


def _entry(plugin: Plugin, width: int) -> list[Line]:
    sign = plain("✗ ", "$error") if plugin.error else plain("✓ ", "$success")
    origin = None if plugin.built_in else muted(plugin.origin)
    details = [("not loaded".ljust(_LABEL), plain(plugin.error or "", "$error"))] + [
        (
            hook.removeprefix("stilltrue_").replace("_", " ").ljust(_LABEL),
            plain(", ".join(spec.name for spec in plugin.specs if isinstance(spec, kind))),
        )
        for hook, kind in HOOKS.items()
    ]
    return [
        *wrap(joined([plain(plugin.name, "bold"), muted(plugin.version), origin]), width, sign),
        *("  " + line for line in fields(details, width - 2)),
    ]
