"""Serving the built site to this machine alone."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class Handler(SimpleHTTPRequestHandler):
    # Some systems' own tables get these wrong, and browsers then refuse to run the files.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def server_bind(self) -> None:
        # On Windows this setting would let a second server share a port that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves a page drops its connections, which is no fault."""


def open_server(folder: Path, port: int = 0) -> Server:
    """Listen on the loopback address. Port 0 takes any that is free."""
    return Server(("127.0.0.1", port), partial(Handler, directory=str(folder)))


@contextlib.contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Serve a folder in the background, and give its address."""
    with open_server(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()
