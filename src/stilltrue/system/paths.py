from pathlib import Path


def from_here(path: Path) -> Path:
    """From the current folder, if it lies below that."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def is_web_address(path: Path) -> bool:
    return len(path.parts) > 1 and path.parts[0].lower() in ("http:", "https:")
