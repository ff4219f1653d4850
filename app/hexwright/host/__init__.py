"""The server for players' browsers, and its page. `server.Host` is the way in."""

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8470
