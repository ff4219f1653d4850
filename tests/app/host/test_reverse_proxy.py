"""The manual's nginx block, run as it is written but for its ports and its certificate."""

import http.client
import re
import shutil
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.hosting import Visitor, hosting_session, shipped
from support.paths import CHECKOUT

pytestmark = pytest.mark.skipif(
    not (shutil.which("nginx") and shutil.which("openssl")), reason="nginx is not installed"
)


def write_configuration(folder, port, host_port):
    manual = (CHECKOUT / "docs/reference/hosting.md").read_text("utf-8")
    block = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace("8470", str(host_port))
    block = block.replace("/etc/letsencrypt/live/example.org", str(folder))
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    folders = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log {folder}/access.log; {folders} {block} }}"
    )
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{request} {names}".split(), cwd=folder, check=True, capture_output=True)


def test_a_game_is_played_over_https_under_a_sub_path(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    class SecureVisitor(Visitor):
        def connect(self):
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            return http.client.HTTPSConnection(self.address.netloc, timeout=20, context=trust)

    url = f"https://127.0.0.1:{port}/games/saltmere/"
    command = ["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"]
    with hosting_session(shipped("2-harbour-strike"), tmp_path / "game.hexw") as table:
        write_configuration(tmp_path, port, table.host.port)
        lead, two = (SecureVisitor(table.host.link(seat, url)) for seat in table.host.seats()[:2])
        with subprocess.Popen(command) as nginx, ThreadPoolExecutor() as pool:
            try:
                while not (tmp_path / "pid").exists():
                    assert nginx.poll() is None
                    time.sleep(0.02)
                poll = pool.submit(two.get, f"api/view?after={two.state()['revision']}")
                assert lead.order("done Lead").status == 200
                assert poll.result(10).json["waiting"][0]["players"] == ["Two"]
                assert lead.get("api/page/tile/3/0/0").headers["content-type"] == "image/webp"
                assert lead.get("strings.json").json["language"] == "en"
            finally:
                nginx.terminate()
    log = (tmp_path / "access.log").read_text()
    assert "api/order" in log
    assert lead.address.fragment not in log
