"""`--allow-host`, against servers on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.command import refused
from support.tasks import FIX, python_agent

from proofrange.store.evidence import load_evidence

AGENT = """
import http.client, os, socket, sys, urllib.error, urllib.parse, urllib.request

sys.stdin.read()
os.system({fix!r})
proxy = urllib.parse.urlsplit(os.environ["HTTPS_PROXY"])
for port in {ports}:
    try:
        print(urllib.request.urlopen(f"http://localhost:{{port}}/plain?a=1").read().decode())
    except urllib.error.HTTPError as error:
        print(error.status)
    tunnel = http.client.HTTPConnection(proxy.hostname, proxy.port)
    tunnel.set_tunnel("localhost", port)
    try:
        tunnel.request("GET", "/tunnel")
        print(tunnel.getresponse().read().decode())
    except OSError as error:
        print("403" if "403" in str(error) else error)
print(socket.socket().connect_ex(("127.0.0.1", {ports}[0])) != 0)
"""


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def servers():
    pair = [ThreadingHTTPServer(("127.0.0.1", 0), Echo) for _ in range(2)]
    for server in pair:
        server.paths = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield pair
    for server in pair:
        server.shutdown()
        server.server_close()


def test_only_the_named_host_is_reached_and_all_is_logged(run, task, tmp_path, servers):
    allowed, other = ports = [server.server_port for server in servers]
    agent = python_agent(tmp_path / "agent", AGENT.format(fix=FIX, ports=ports))
    result = run(task, agent, allow_host=f"localhost:{allowed}")
    (trial,) = result.trials
    assert trial.answer.split() == ["/plain?a=1", "/tunnel", "403", "403", "True"]
    assert [server.paths for server in servers] == [["/plain?a=1", "/tunnel"], []]
    log = load_evidence(result.path / trial.evidence).conduct.hosts
    assert [(row.host, row.port, row.allowed, row.count) for row in log] == [
        ("localhost", allowed, True, 2),
        ("localhost", other, False, 2),
    ]
    assert (trial.outcome, result.arms[0].contaminated) == ("pass", 1)
    assert "contaminated in 1 of 1 trial" in result.warnings[0]
    assert "not recorded" in refused("replay", result.path)
