"""A real HTTP server on loopback that gives scripted replies."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: object = b""
    """Bytes, text, or anything else as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0


@dataclass
class Request:
    method: str
    path: str
    params: dict
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)


class Server:
    """`routes` maps a path to a `Reply`, a list of them (the last repeats), or a function of the request."""

    def __init__(self, routes=None):
        self.routes = routes or {}
        self.requests = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self._http.socket.listen(64)
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def reply_to(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path, Reply("<h1>Not found</h1>", 404))
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        return route(request) if callable(route) else route


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.owner.reply_to(
            Request(self.command, url.path, dict(parse_qsl(url.query)), headers, sent)
        )
        time.sleep(reply.delay)
        body, kind = reply.body, "application/octet-stream"
        if isinstance(body, str):
            body, kind = body.encode(), "text/html; charset=utf-8"
        elif not isinstance(body, bytes):
            body, kind = json.dumps(body).encode(), "application/json"
        given = {name.lower(): value for name, value in reply.headers.items()}
        try:
            self.send_response(reply.status)
            for name, value in ({"content-type": kind, "content-length": len(body)} | given).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # The client gave up, as tests of timeouts and caps intend.

    do_POST = do_GET

    def log_message(self, *_):
        pass
