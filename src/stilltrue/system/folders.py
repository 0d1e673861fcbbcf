"""The user's own folders. `STILLTRUE_CONFIG_DIR`, `_CACHE_DIR` and `_DATA_DIR` move them."""

import os
import sys
from functools import cache
from pathlib import Path


def config_dir() -> Path:
    return _folder("config")


def cache_dir() -> Path:
    """For what can be made again. A temporary folder stands in if the home is read-only."""
    folder = _folder("cache")
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return folder
    return _stand_in()


def data_dir() -> Path:
    return _folder("data")


def _folder(kind: str) -> Path:
    if chosen := os.environ.get(f"STILLTRUE_{kind.upper()}_DIR"):
        return Path(chosen).expanduser().absolute()
    if kind == "config" and sys.platform == "linux" and "XDG_CONFIG_HOME" not in os.environ:
        # What platformdirs would say, without an import that takes a twentieth of a small audit.
        return Path(os.path.expanduser("~/.config/stilltrue"))  # noqa: PTH111
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("stilltrue", appauthor=False))


@cache
def _stand_in() -> Path:
    import atexit
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="stilltrue-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
