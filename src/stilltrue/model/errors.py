"""Failures that are reported as a sentence, never as a traceback."""


class StilltrueError(Exception):
    """The tool cannot do what was asked. The message names the cause and the remedy."""


class SourceUnavailable(StilltrueError):
    """A source is down, throttled or not set up. This is a limit of the run, never a verdict."""


class JudgeError(StilltrueError):
    """A judge gave no usable reply: a refusal, a cut-off or malformed one, or none at all."""


class Cancelled(BaseException):
    """The user stopped the run. Not an `Exception`, so that code which contains faults lets it pass."""


def describe(error: BaseException) -> str:
    """One line about a failure, with its type unless the message was written for users."""
    message = " ".join(str(error).split())[:300]
    if isinstance(error, StilltrueError):
        return message
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
