"""A pub's wifi, between a phone and the test server.

Playwright's own offline mode may not reach a service worker's fetches. Nothing gets round this.
"""

from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from django.conf import settings


class Wifi(ThreadingHTTPServer):
    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream = urlsplit(server_url).netloc
        self.url = f"http://localhost:{self.server_port}"
        self.static_url = settings.STATIC_URL
        self.is_up = True
        self.loses_replies = False
        self.own_answer = None  # A status, a content type and a body, in place of the server's.
        self.requests = []

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *raised):
        self.is_up = False
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A page that closes drops its connections."""

    def forward(self, method, path, body, headers):
        # The test server's files stay where they began, so a later release is mapped on to them.
        if path.startswith("/static/"):
            if not path.startswith(settings.STATIC_URL):
                return 404, [], b""
            path = path.replace(settings.STATIC_URL, self.static_url, 1)
        connection = HTTPConnection(self.upstream)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.getheaders(), reply.read()
        finally:
            connection.close()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        wifi, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not wifi.is_up:
            return
        wifi.requests.append((self.path, self.headers.get("Referer", "")))
        if answer := wifi.own_answer:
            status, headers, content = answer[0], [("Content-Type", answer[1])], answer[2].encode()
        else:
            status, headers, content = wifi.forward(self.command, self.path, body, self.headers)
        if wifi.loses_replies:
            return
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.send_header("Cache-Control", "no-store")  # The browser's cache must hide no gap.
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = relay  # noqa: N815
