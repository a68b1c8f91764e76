"""Serves the web component on the loopback address, under a strict policy."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WEB = Path(__file__).resolve().parents[2] / ".build/web"
POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'"


@dataclass
class Site:
    files: dict[str, Path]
    """By their paths in an address."""
    address: str = ""
    held: dict[str, threading.Event] = field(default_factory=dict)
    """A request for one of these is answered only once its event is set."""

    def hold(self, path: str) -> threading.Event:
        return self.held.setdefault(path, threading.Event())


@contextmanager
def site(*folders: Path, policy: str) -> Iterator[Site]:
    """The files of the component and of these folders lie side by side."""
    served = Site({f"/{path.name}": path for folder in (WEB, *folders) for path in folder.iterdir()})

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            if path in served.held:
                served.held[path].wait()
            return str(served.files.get(path, ""))

        def end_headers(self) -> None:
            self.send_header("Content-Security-Policy", policy)
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def log_message(self, *_: object) -> None:
            """Keeps the requests out of the output."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        served.address = f"http://127.0.0.1:{server.server_port}"
        try:
            yield served
        finally:
            for event in served.held.values():
                event.set()
            server.shutdown()
