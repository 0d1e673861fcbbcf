"""The `[http]` table. Its model stands below, where the HTTP layer can import it too."""

from stilltrue.model.http_settings import HttpSettings

__all__ = ["HttpSettings"]
