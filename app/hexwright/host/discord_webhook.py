"""Sends messages to a Discord webhook, within Discord's rate limits."""

import json
import re
import threading
import time
from urllib.parse import parse_qs, urlencode, urlsplit

import certifi
import urllib3

from hexwright.export.fit_to_size import EncodedPicture
from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.text import _

_ADDRESS = re.compile(
    # Loopback is for a stand-in, or a bridge to another chat.
    r"(https://((canary|ptb)\.)?discord(app)?\.com|http://127\.0\.0\.1:[0-9]{1,5})"
    r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?(\?thread_id=[0-9]+)?",
    re.ASCII,
)
_API_PATH = "/api/v10/webhooks/"
"""The path of webhooks. It names a version, since the default one gives waits in milliseconds."""
_TIMEOUT_SECONDS = 20
RETRY_SECONDS = (2, 10, 60)
"""The waits between tries, when Discord cannot be reached or has a fault."""


class WebhookGone(HexwrightError):
    """The webhook has been deleted or its token is wrong. Discord forbids trying it again."""


class MessageRefused(HexwrightError):
    """Discord will not take this message, however often it is sent."""


class Stopped(Exception):
    """The webhook was closed before a message could be sent."""


def check_address(text: str) -> str:
    """Return a webhook's address, or raise InvalidValue. No message repeats it: it is a secret."""
    if not _ADDRESS.fullmatch(address := text.strip()):
        message = _(
            "That is not the address of a Discord webhook. Copy it from the channel's settings, "
            "under Integrations."
        )
        raise InvalidValue(message)
    return address


class Webhook:
    """One webhook. `send` waits, so call it on a thread of its own; any thread may close it."""

    def __init__(self, address: str) -> None:
        parts = urlsplit(check_address(address))
        path = _API_PATH + parts.path.partition("/webhooks/")[2].rstrip("/")
        # Without `wait`, Discord reports no error for a message that it has not saved.
        query = urlencode({**parse_qs(parts.query), "wait": "true"}, doseq=True)
        self._url = parts._replace(path=path, query=query).geturl()
        self._pool = urllib3.PoolManager(
            ca_certs=certifi.where(), retries=False, timeout=_TIMEOUT_SECONDS
        )
        self._closed = threading.Event()
        self._not_before = 0.0

    def close(self) -> None:
        """Send nothing more, and end any wait."""
        self._closed.set()
        self._pool.clear()

    def send(self, text: str, picture: EncodedPicture | None = None) -> None:
        """Post a message that mentions nobody, or raise HexwrightError or Stopped."""
        retries = iter(RETRY_SECONDS)
        while True:
            if self._closed.wait(max(0, self._not_before - time.monotonic())):
                raise Stopped
            try:
                reply = self._post(text, picture)
            except urllib3.exceptions.HTTPError:
                reply = None
            if reply is None or reply.status >= 500:
                if (seconds := next(retries, None)) is None:
                    raise HexwrightError(_("Discord cannot be reached."))
                self._pause(seconds)
            elif reply.status == 429:
                self._pause(_seconds(reply, "Retry-After"))
            elif reply.status in (401, 403, 404):
                message = _("Discord does not know this webhook, so nothing more is sent to it.")
                raise WebhookGone(message)
            elif reply.status >= 300:
                message = _("Discord refused a message, with status {status}.")
                raise MessageRefused(message.format(status=reply.status))
            else:
                if reply.headers.get("X-RateLimit-Remaining") == "0":
                    self._pause(_seconds(reply, "X-RateLimit-Reset-After"))
                return

    def _pause(self, seconds: float) -> None:
        self._not_before = time.monotonic() + seconds

    def _post(self, text: str, picture: EncodedPicture | None) -> urllib3.BaseHTTPResponse:
        payload: dict[str, object] = {"content": text, "allowed_mentions": {"parse": []}}
        if picture is None:
            return self._pool.request("POST", self._url, json=payload)
        name = f"map{picture.suffix}"
        payload["attachments"] = [{"id": 0, "filename": name}]
        fields: dict[str, str | tuple[str, bytes]] = {
            "payload_json": json.dumps(payload),
            "files[0]": (name, picture.data),
        }
        return self._pool.request("POST", self._url, fields=fields)


def _seconds(reply: urllib3.BaseHTTPResponse, header: str) -> float:
    """Return the wait that a header asks for, or a long one if it is unreadable."""
    value = reply.headers.get(header, "")
    return float(value) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", value) else RETRY_SECONDS[-1]
