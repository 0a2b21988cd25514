from urllib.parse import quote

import pytest

SITE = "http://127.0.0.1:2100"
SHEET = "/sheets/m8.pdf?rev=2"
CONTENT = b"%PDF-\xff " + SHEET.encode()


def moved(url, times=1):
    for _ in range(times):
        url = f"/moved?to={quote(url, safe='')}"
    return url


def test_asks_for_stock(part):
    assert part("GET", "/stock").json() == {"in_stock": 40}


@pytest.mark.parametrize(
    "url",
    [SHEET, SITE + SHEET, moved(SITE + SHEET), SITE + moved(SHEET, 5)],
    ids=["path", "in full", "redirect in full", "five redirects"],
)
def test_keeps_a_datasheet(part, url):
    reply = part("PUT", "/datasheet", {"url": url})
    assert (reply.status, reply.json()) == (200, {"bytes": len(CONTENT)})
    assert part("GET", "/datasheet").content == CONTENT


@pytest.mark.parametrize("url", ["/gone", "/loop", "/large"])
def test_a_failed_download_keeps_the_earlier_copy(part, url):
    part("PUT", "/datasheet", {"url": SHEET})
    assert part("PUT", "/datasheet", {"url": url}).status == 502
    assert part("GET", "/datasheet").content == CONTENT


def test_misses_what_is_not_there(part):
    assert part("GET", "/datasheet").status == 404
    assert part("PUT", "/datasheet", {"url": SHEET}, token="gears").status == 404
