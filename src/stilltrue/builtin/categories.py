"""The built-in categories of claims."""

from collections.abc import Iterable

from stilltrue.sdk import Category, Kind, hookimpl

_CATEGORIES = (
    ("fact", Kind.STABLE, "How something behaves, its defaults and its limits"),
    ("version", Kind.TIME_SENSITIVE, "What a release added, changed, deprecated, removed or requires"),
    ("command-config", Kind.STABLE, "A command, flag, setting or API name, and its values"),
    ("best-practice", Kind.DECISION_SHAPING, "What is said to be recommended or unsafe"),
    ("comparison", Kind.DECISION_SHAPING, "How one thing measures against another"),
    ("omission", Kind.STABLE, "An always or a never, which may leave out a condition"),
)


@hookimpl
def stilltrue_categories() -> Iterable[Category]:
    return [Category(name=name, kind=kind, summary=summary) for name, kind, summary in _CATEGORIES]
