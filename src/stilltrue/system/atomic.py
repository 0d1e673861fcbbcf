"""Writes that either happen whole or leave the old file as it was."""

import contextlib
import os
from pathlib import Path

from stilltrue.model.errors import StilltrueError


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace a file, keeping its permissions, owner and any symlink to it. Text is written as UTF-8."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            _take_on_access(temporary, target)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise StilltrueError(
            f"Cannot write {path}: {error.strerror}. Check that its folder is writable and the disk has room."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _take_on_access(temporary: Path, target: Path) -> None:
    """As far as the file system allows. Under `sudo`, the user's file would otherwise become root's."""
    with contextlib.suppress(OSError):
        old = target.stat()
        temporary.chmod(old.st_mode)
        if hasattr(os, "chown"):
            os.chown(temporary, old.st_uid, old.st_gid)
