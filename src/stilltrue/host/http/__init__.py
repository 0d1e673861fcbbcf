"""The one way out to the network. Nothing here imports httpx before a request really goes out."""

from stilltrue.host.http.client import HttpClient

__all__ = ["HttpClient"]
