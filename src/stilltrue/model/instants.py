from datetime import UTC, date, datetime

from stilltrue.model.errors import StilltrueError


def as_instant(moment: str | date | None) -> datetime:
    """The instant that `--today` means: now if absent, 00:00 UTC for a date alone."""
    if moment is None:
        return datetime.now(UTC)
    if isinstance(moment, str):
        try:
            moment = datetime.fromisoformat(moment.strip())
        except ValueError:
            raise StilltrueError(
                f"{moment!r} is not a date. Write it as 2026-06-30 or 2026-06-30T12:00:00Z."
            ) from None
    if not isinstance(moment, datetime):
        moment = datetime(moment.year, moment.month, moment.day)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
