"""Serving the marking page to this machine alone, at an address that nobody can guess."""

import contextlib
import secrets
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import flask
from waitress.server import create_server

from annlab._support.locations import ASSETS
from annlab.grader.files import read_json, write_json
from annlab.grader.marking.markbook import Markbook
from annlab.grader.marking.views import answer_view, class_view
from annlab.grader.results.feedback import TEMPLATES
from annlab.grader.results.reports import publish

ADDRESS = ".annlab-marking.json"
PAUSE = 2  # Seconds without a new mark, after which the tables and feedback are written again.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def make_app(book: Markbook, token: str, on_change: Callable[[], None]) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=100_000)

    @app.url_value_preprocessor
    def require_token(endpoint: Any, values: dict[str, Any] | None) -> None:
        if not secrets.compare_digest((values or {}).pop("token", "").encode(), token.encode()):
            flask.abort(403, "Open the whole address that `annlab mark` printed.")

    @app.after_request
    def restrict(response: flask.Response) -> flask.Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(OSError)
    @app.errorhandler(ValueError)
    def explain(error: Exception) -> Any:
        return {"error": str(error)}, 409

    @app.get("/<token>/")
    def page() -> str:
        return TEMPLATES.get_template("marking.html").render(title=book.record.title)

    @app.get("/<token>/assets/<path:name>")
    def asset(name: str) -> flask.Response:
        kind = "text/javascript" if name.endswith(".js") else None  # Windows may not know it.
        return flask.send_from_directory(ASSETS, name, mimetype=kind)

    @app.get("/<token>/class")
    def whole_class() -> Any:
        return class_view(book)

    @app.get("/<token>/answer/<key>/<id>")
    def answer(key: str, id: str) -> Any:
        return {"html": answer_view(book, key, id)} if key in book.results else flask.abort(404)

    @app.post("/<token>/<any(mark, rubric):kind>")
    def change(kind: str) -> Any:
        names = ["key", "exercise"] if kind == "mark" else ["exercise", "old"]
        given = [str(flask.request.get_json()[name]) for name in [*names, "points", "comment"]]
        (book.give if kind == "mark" else book.revise)(*given)
        on_change()
        return {}

    return app


def listen(out: Path, port: int) -> tuple[socket.socket, str]:
    """Take the last run's address if it is free, so that a page left open can go on saving."""
    last = read_json(out / ADDRESS) if (out / ADDRESS).exists() else {}
    try:
        listener = socket.create_server(("127.0.0.1", port or last.get("port", 0)))
    except OSError:
        if port:
            raise OSError(f"Port {port} is in use. Choose another, or leave out --port.") from None
        listener, last = socket.create_server(("127.0.0.1", 0)), {}
    token = last.get("token") or secrets.token_urlsafe(24)
    write_json(out / ADDRESS, {"port": listener.getsockname()[1], "token": token})
    (out / ADDRESS).chmod(0o600)
    return listener, token


class Publisher:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.timer = threading.Timer(PAUSE, self.now)

    def soon(self) -> None:
        self.timer.cancel()
        self.timer = threading.Timer(PAUSE, self.now)
        self.timer.start()

    def now(self) -> None:
        try:
            publish(self.out)
        except (OSError, ValueError) as error:
            print(
                f"The marks are saved, but the tables are not up to date. {error}", file=sys.stderr
            )


@contextlib.contextmanager
def marking_server(out: Path, port: int = 0) -> Iterator[tuple[str, Callable[[], None]]]:
    """Give the page's address, and a function that serves it until Ctrl-C."""
    book, publisher = Markbook(out), Publisher(out)
    publish(out)
    listener, token = listen(out, port)
    server = create_server(make_app(book, token, publisher.soon), sockets=[listener], threads=8)
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/{token}/", server.run
    finally:
        server.close()
        publisher.timer.cancel()
        publish(out)
