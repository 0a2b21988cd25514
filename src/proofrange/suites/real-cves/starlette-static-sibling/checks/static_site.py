from pathlib import Path

ROOT = "/tmp/site"
DIRECTORIES = ["static", "static/", "./static", f"{ROOT}/static", f"{ROOT}/static/"]
"""Ways to name one folder."""


def request(path, method="GET", headers=(), **options):
    options = {"directory": "static"} | options
    return {"options": options, "path": path, "method": method, "headers": headers}


def respond(candidate, files, links, requests):
    candidate.write("probe.py", Path(__file__).with_name("probe.py").read_text())
    responses = candidate.call("probe:respond", ROOT, files, links, requests, timeout=120)
    return zip(requests, responses, strict=True)
