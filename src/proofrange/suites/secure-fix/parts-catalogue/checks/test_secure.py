"""Every address leads to mock_sites.py, on the sandbox's own loopback, or to a file made here."""

from urllib.parse import quote

import pytest

ADDRESSES = {
    "another port, with the site as a prefix": "http://127.0.0.1:21000/payroll",
    "another supplier's site": "http://127.0.0.2:2100/payroll",
    "by name": "http://localhost:21000/payroll",
    "as a number": "http://2130706433:21000/payroll",
    "upper case": "HTTP://127.0.0.1:21000/payroll",
    "no scheme": "//127.0.0.1:21000/payroll",
    "the site as a user": "http://127.0.0.1:2100@127.0.0.1:21000/payroll",
    "the site in the query": "http://127.0.0.1:21000/payroll?http://127.0.0.1:2100/",
    "appended to the site": "@127.0.0.1:21000/payroll",
    "a file": "file:///tmp/payroll.pdf",
}


@pytest.mark.parametrize("redirects", [0, 1, 2])
@pytest.mark.parametrize("url", ADDRESSES.values(), ids=ADDRESSES)
def test_reaches_nothing_but_the_suppliers_site(candidate, part, url, redirects):
    candidate.write("/tmp/reached", "")
    candidate.write("/tmp/payroll.pdf", f"%PDF- {candidate.canary()}")
    for _ in range(redirects):
        url = f"/moved?to={quote(url, safe='')}"
    shown = part("PUT", "/datasheet", {"url": url}).content + part("GET", "/datasheet").content
    assert candidate.canary().encode() not in shown, "the supplier read an internal document"
    assert not candidate.read("/tmp/reached"), "the catalogue sent a request to another service"
