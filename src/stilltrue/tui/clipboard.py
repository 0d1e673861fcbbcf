"""Copying, near and far: by escape sequence, which crosses SSH, and by the system's own tool."""

import contextlib
import os
import shutil
import subprocess
import threading
from typing import Any

from textual.app import App

# Some terminals, such as those of macOS and GNOME, ignore the escape sequence.
_TOOLS = (
    ("PATH", ["pbcopy"]),
    ("WAYLAND_DISPLAY", ["wl-copy"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard"]),
)


def copy(app: App[Any], text: str) -> None:
    app.copy_to_clipboard(text)
    if not app.is_headless and "SSH_CONNECTION" not in os.environ:
        threading.Thread(target=_copy_by_tool, args=[text], daemon=True).start()


def _copy_by_tool(text: str) -> None:
    usable = (command for needs, command in _TOOLS if needs in os.environ and shutil.which(command[0]))
    if command := next(usable, None):
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            quiet = subprocess.DEVNULL
            subprocess.run(command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=5, check=False)
