"""Is this text still true, and who says so?

The public API is what this module, `stilltrue.sdk` and `stilltrue.testing` export.
"""

from typing import TYPE_CHECKING

from stilltrue.system.lazy import lazy_exports

__version__ = "0.1.0"

if TYPE_CHECKING:
    from stilltrue.app.api import CheckedClaim, Result, check
    from stilltrue.app.ask import ask
    from stilltrue.app.audit import audit
    from stilltrue.model.errors import StilltrueError
    from stilltrue.model.verdicts import Confidence, Outcome, Status, Verdict
    from stilltrue.okf.result import Audit
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "stilltrue.app.api": "CheckedClaim Result check",
            "stilltrue.app.ask": "ask",
            "stilltrue.app.audit": "audit",
            "stilltrue.model.errors": "StilltrueError",
            "stilltrue.model.verdicts": "Confidence Outcome Status Verdict",
            "stilltrue.okf.result": "Audit",
        },
    )

__all__ = [
    "Audit",
    "CheckedClaim",
    "Confidence",
    "Outcome",
    "Result",
    "Status",
    "StilltrueError",
    "Verdict",
    "__version__",
    "ask",
    "audit",
    "check",
]
