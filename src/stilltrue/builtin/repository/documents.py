"""Which documents describe the repository that they are in. A blog post only lives there."""

import re
from pathlib import Path

_NAME = re.compile(
    r"(?:claude(?:\.local)?|agents?(?:\.override)?|gemini|qwen|contributing|development|hacking|"
    r"copilot-instructions|.*\.instructions|(?:.*[-_. ])?runbooks?(?:[-_. ].*)?|"
    r"运维手册)\.(?:mdc?|markdown|rst|txt)|"
    r"\.(?:cursor|windsurf|cline)rules",
    re.IGNORECASE,
)
_FOLDER = re.compile(r"(?:^|/)(?:runbooks?|\.(?:claude|cursor|windsurf)/rules)$", re.IGNORECASE)


def describes_repository(path: Path | None) -> bool:
    return path is not None and bool(
        _NAME.fullmatch(path.name) or _FOLDER.search(path.absolute().parent.as_posix())
    )
