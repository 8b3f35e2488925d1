"""The live site: serves the pages from memory, checks again on each save, and checks inputs that a reader submits."""

import json
import mimetypes
import secrets
import select
import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, Self

from leanbridge.errors import LeanbridgeError, SourceError, UsageError
from leanbridge.results import Report
from leanbridge.runner.checker import Checker
from leanbridge.runner.loading import PathLike
from leanbridge.runner.watch import Watcher
from leanbridge.site.catalogue import build_catalogue
from leanbridge.site.input_checker import InputChecker
from leanbridge.site.pages import CONTENT_SECURITY_POLICY, Site

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000
MAX_REQUEST_BYTES = 65_536


@dataclass(eq=False)
class LiveSite:
    """A running loopback server, which owns its checker and threads. Use it in a `with` block, or call `close`."""

    _server: _Server
    _checker: Checker
    _paths: Sequence[PathLike]
    _on_check: Callable[[Report], None]
    _watcher: Watcher
    _check_lock: threading.Lock = field(default_factory=threading.Lock)
    _closed: threading.Event = field(default_factory=threading.Event)

    @property
    def url(self) -> str:
        """The URL of the index page. It ends in `/TOKEN/`, and every other page is relative to it."""
        return f"http://{LOOPBACK}:{self._server.server_address[1]}/{self._server.token}/"

    def _rebuild_site(self) -> None:
        with self._check_lock:
            self._server.site = Site(build_catalogue(self._checker, self._paths), revision=secrets.token_hex(8))
        self._on_check(self._server.site.catalogue.report)

    def _watch_files(self) -> None:
        while self._watcher.wait():
            try:
                self._rebuild_site()
            except Exception as error:  # keep serving the previous pages until the next save
                if not self._closed.is_set():
                    self._checker.progress(f"The pages are not up to date: {error}")

    def wait(self) -> None:
        """Block until `close` is called."""
        self._closed.wait()

    def close(self) -> None:
        """Stop the server, and terminate the Lean workers."""
        self._closed.set()
        self._watcher.stop()
        self._server.shutdown()
        self._server.server_close()
        self._server.input_checker.close()
        self._checker.close()  # interrupts a running check
        with self._check_lock:
            self._checker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def start_live_site(
    checker: Checker, paths: Sequence[PathLike], port: int | None, on_check: Callable[[Report], None]
) -> LiveSite:
    """Bind `port`, run the first check, and start serving and watching `paths` on background threads."""
    with ExitStack() as cleanup_on_error:
        cleanup_on_error.callback(checker.close)
        watcher = Watcher(paths, records=True)
        watcher.start()
        server = cleanup_on_error.enter_context(_bind_server(port))
        live_site = LiveSite(server, checker, paths, on_check, watcher)
        live_site._rebuild_site()
        cleanup_on_error.pop_all()
    server.input_checker = InputChecker(checker.installation, checker.timeout)
    if any(entry.statement.inputs for entry in server.site.catalogue.entries):
        server.input_checker.warm_up()
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    threading.Thread(target=live_site._watch_files, daemon=True).start()
    return live_site


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 64
    site: Site
    input_checker: InputChecker

    def __init__(self, port: int) -> None:
        super().__init__((LOOPBACK, port), _RequestHandler)
        # The token is a path prefix, not a cookie: browsers send cookies to every port, so to other accounts' servers.
        self.token = secrets.token_hex(24)

    @property
    def allowed_hosts(self) -> set[str]:
        port = self.server_address[1]
        return {name if port == 80 else f"{name}:{port}" for name in (LOOPBACK, "localhost")}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a client disconnect is not an error
            super().handle_error(request, client_address)


def _bind_server(port: int | None) -> _Server:
    try:
        return _Server(DEFAULT_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return _Server(0)
        raise UsageError(f"cannot listen on port {port} ({error}); choose another with `--port`") from None


class _RequestHandler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30

    def do_GET(self) -> None:
        if (name := self._authorize_request()) is None:
            return
        site = self.server.site
        if name == "revision":
            self._respond(HTTPStatus.OK, site.revision or "")
        elif name in site.files:
            self._respond(HTTPStatus.OK, site.render_file(name), mimetypes.guess_type(name)[0] or "font/woff2")
        else:
            self._respond(HTTPStatus.NOT_FOUND, "Page not found.")

    def do_POST(self) -> None:
        """Accept `{"name": "value", ...}` at a statement's URL, and respond with its page for those inputs."""
        if (name := self._authorize_request()) is None:
            return
        site = self.server.site
        if name not in site.entries:
            self._respond(HTTPStatus.NOT_FOUND, "Statement not found.")
        elif (inputs := self._read_inputs()) is not None:
            try:
                entry, values = self.server.input_checker.check_inputs(
                    site.entries[name], inputs, self._is_client_connected
                )
                self._respond(HTTPStatus.OK, site.render_checked_inputs(entry, values), "text/html")
            except SourceError as error:
                input_name = error.position.path.partition("--set ")[2]
                self._respond(
                    HTTPStatus.UNPROCESSABLE_ENTITY, f"{input_name}: {error.message}" if input_name else error.message
                )
            except LeanbridgeError as error:
                self._respond(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))

    def _is_client_connected(self) -> bool:
        """Return whether the connection is open. The page aborts its request when the inputs change again."""
        try:
            readable, _, _ = select.select([self.connection], [], [], 0)
            return not readable or bool(self.connection.recv(1, socket.MSG_PEEK))
        except OSError:
            return False

    def _authorize_request(self) -> str | None:
        """Return the requested file's name, or respond with 403 and return `None`."""
        if not self._validate_origin():
            return None
        token, separator, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        if not (secrets.compare_digest(token.encode(), self.server.token.encode()) and separator):
            self._respond(
                HTTPStatus.FORBIDDEN, "Missing or wrong token. Open the full URL that `leanbridge serve` printed."
            )
            return None
        return name or "index.html"

    def _validate_origin(self) -> bool:
        """Respond with 403 and return false for a foreign `Host` (DNS rebinding) or a cross-origin request."""
        host = self.headers.get("Host", "").lower()
        is_navigation = self.command == "GET" and self.headers.get("Sec-Fetch-Dest") == "document"
        is_allowed = (
            host in self.server.allowed_hosts
            and self.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and (is_navigation or self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"))
        )
        if not is_allowed:
            self._respond(HTTPStatus.FORBIDDEN, "Only same-origin requests to a loopback host are accepted.")
        return is_allowed

    def _read_inputs(self) -> dict[str, str] | None:
        if self.headers.get_content_type() != "application/json":
            self._respond(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Content-Type must be application/json.")
            return None
        try:
            length = int(self.headers.get("Content-Length", ""))
            if length > MAX_REQUEST_BYTES:
                self._respond(
                    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                    f"The request body exceeds the limit of {MAX_REQUEST_BYTES:,} bytes.",
                )
                return None
            inputs = json.loads(self.rfile.read(max(length, 0)))
            if isinstance(inputs, dict) and all(isinstance(value, str) for value in inputs.values()):
                json.dumps(inputs, ensure_ascii=False).encode()  # rejects a lone surrogate
                return inputs
        except ValueError, RecursionError:
            pass
        self._respond(HTTPStatus.BAD_REQUEST, 'Send names with their values as text, such as {"n": "250"}.')
        return None

    def _respond(self, status: HTTPStatus, body: str | bytes, content_type: str = "text/plain") -> None:
        content = body.encode(errors="replace") if isinstance(body, str) else body
        self.send_response(status)
        self.send_header(
            "Content-Type", f"{content_type}; charset=utf-8" if content_type.startswith("text/") else content_type
        )
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=86400" if content_type.startswith("font/") else "no-store")
        self.send_header("Content-Security-Policy", f"{CONTENT_SECURITY_POLICY}; frame-ancestors 'none'")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("Referrer-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Suppress the request log, which would also print the token."""
