"""Typed facts, which sources state and exact checks compare without a model."""

from enum import StrEnum

from stilltrue.model.base import Frozen


class Attribute(StrEnum):
    """What the built-in sources state. A plugin may use any other string."""

    LATEST_VERSION = "latest-version"
    RELEASE_DATE = "release-date"
    REQUIRES_RUNTIME = "requires-runtime"
    LICENCE = "licence"
    EXTRAS = "extras"
    EXISTS = "exists"
    YANKED = "yanked"
    DEPRECATED = "deprecated"
    SUPPORTED = "supported"
    PARAMETER_DEFAULT = "parameter-default"


class Fact(Frozen):
    """`subject` has `value` for `attribute`, as in httpx, latest-version, 0.28.1."""

    subject: str
    attribute: str
    value: str
    version: str | None = None
    """The release or cycle of the subject that it holds for."""
    key: str | None = None
    """Which part of the subject: a parameter, an option, a runtime."""
