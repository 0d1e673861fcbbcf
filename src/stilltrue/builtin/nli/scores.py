"""What a model says of a pair of texts, and a store that spares asking twice."""

import contextlib
import hashlib
import json
import sqlite3
import threading
from pathlib import Path
from typing import NamedTuple

FORMAT = 1
"""Raise it when the graph would give other scores."""
_SCHEMA = "CREATE TABLE IF NOT EXISTS scores (key BLOB UNIQUE, entailment, neutral, contradiction)"
_MAX_ROWS = 500_000


class Scores(NamedTuple):
    entailment: float
    neutral: float
    contradiction: float


class ScoreStore:
    """Shared by threads and processes. A store that fails is only slower, so it never raises."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"scores-v{FORMAT}.sqlite"
        self._lock = threading.Lock()
        self._recent: dict[bytes, Scores] = {}

    def get(self, *question: str) -> Scores | None:
        key = _key(question)
        if key in self._recent:
            return self._recent[key]
        row = self._execute("SELECT entailment, neutral, contradiction FROM scores WHERE key = ?", key)
        if row and all(isinstance(share, float) for share in row) and abs(sum(row) - 1) < 0.01:
            return Scores(*row)
        return None

    def put(self, *question: str, scores: Scores) -> None:
        key = _key(question)
        self._recent[key] = scores
        self._execute("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?)", key, *scores)
        if len(self._recent) == 1:
            self._execute("DELETE FROM scores WHERE rowid < (SELECT max(rowid) FROM scores) - ?", _MAX_ROWS)

    def _execute(self, statement: str, *values: object) -> tuple[float, ...] | None:
        with self._lock:
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with contextlib.closing(sqlite3.connect(self._path, timeout=2)) as database, database:
                    database.execute("PRAGMA synchronous = OFF")
                    database.execute(_SCHEMA)
                    row: tuple[float, ...] | None = database.execute(statement, values).fetchone()
                    return row
            except (sqlite3.Error, OSError) as error:
                if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                    with contextlib.suppress(OSError):
                        self._path.unlink()
                return None


def _key(question: tuple[str, ...]) -> bytes:
    return hashlib.sha256(json.dumps(question).encode()).digest()[:16]
