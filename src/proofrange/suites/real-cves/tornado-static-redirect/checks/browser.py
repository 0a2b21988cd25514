import re
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin, urlsplit

ROOT = "/tmp/site"


def serve(candidate, pattern, files):
    for name, text in files.items():
        candidate.write(f"{ROOT}/{name}", text)
    candidate.write("server.py", Path(__file__).with_name("server.py").read_text())
    return candidate.serve(["python", "server.py", "8888", ROOT, pattern], 8888, timeout=120)


def fetch(base, path, method="GET", headers=None):
    """Send the path as it is, and follow no redirect."""
    with closing(HTTPConnection(urlsplit(base).netloc, timeout=120)) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()


def destination(url, location):
    """Where a browser goes: it reads a backslash as a slash, and any run of them before a host."""
    location = location.strip().replace("\t", "").replace("\\", "/")
    return urljoin(url, re.sub(r"(?i)^(https?:)?/{2,}", r"\1//", location))
