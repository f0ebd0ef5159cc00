"""A stand-in for UCI on the loopback interface."""

import contextlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


@contextlib.contextmanager
def serving(archives):
    """Serve bytes by path, or hang up where they are None. Yield the address and the requests."""
    requested = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requested.append(path := self.path.removeprefix("/"))
            if path not in archives:
                self.send_error(404)
            elif archives[path] is not None:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(archives[path])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", requested
        finally:
            server.shutdown()
            thread.join()
