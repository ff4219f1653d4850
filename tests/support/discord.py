"""A stand-in for Discord's webhooks, on loopback."""

import email
import email.policy
import json
import queue
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple


class Post(NamedTuple):
    path: str
    payload: dict
    picture: bytes | None
    time: float

    @property
    def text(self):
        return self.payload["content"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, picture = self.rfile.read(int(self.headers["Content-Length"])), None
        if self.headers.get_content_maintype() == "multipart":
            head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            form = email.message_from_bytes(head + body, policy=email.policy.HTTP)
            parts = {
                part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
                for part in form.iter_parts()
            }
            body, picture = parts["payload_json"], parts["files[0]"]
        status, headers = self.server.replies.pop(0) if self.server.replies else (200, {})
        self.server.posts.put(Post(self.path, json.loads(body), picture, time.monotonic()))
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_arguments):
        pass


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/secret-token"
        self.posts = queue.Queue()
        self.replies = []
        """The status and headers of the next answers. After them, it answers 200."""

    def next_post(self):
        return self.posts.get(timeout=30)


@contextmanager
def discord_stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
