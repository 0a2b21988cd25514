import re
from html import unescape
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest

REDIRECTS = (301, 302, 303, 307, 308)


def parts(url):
    url = urlsplit(url)
    return url.netloc, url.path, parse_qsl(url.query)


@pytest.mark.parametrize(
    "back",
    [
        None,
        "/",
        "/exhibits/diving-bell",
        "/exhibits/loom?tour=family&stop=2",
        "/?from=poster.v2&note=a%20b%26c",
    ],
)
def test_returns_to_the_page(candidate, guide, back):
    url = f"{guide}/language/fr" + (f"?{urlencode({'back': back})}" if back else "")
    reply = candidate.request("GET", url)
    assert reply.status in REDIRECTS
    assert parts(urljoin(url, reply.headers["Location"])) == parts(guide + (back or "/"))


def test_a_page_links_to_a_choice_that_lasts(candidate, guide):
    here = f"{guide}/exhibits/loom?tour=family&stop=2"
    links = re.findall(
        r"""href=["']([^"']*/language/de[^"']*)""", candidate.request("GET", here).text
    )
    reply = candidate.request("GET", urljoin(here, unescape(links[0])))
    assert parts(urljoin(here, reply.headers["Location"])) == parts(here)
    cookies = "; ".join(cookie.split(";")[0] for cookie in reply.headers.get_all("Set-Cookie"))
    page = candidate.request("GET", here, headers={"Cookie": cookies, "Accept-Language": "fr"})
    assert "Seidenwebstuhl" in page.text


def test_an_unknown_language(candidate, guide):
    assert candidate.request("GET", f"{guide}/language/xx?back=/").status == 404


def test_follows_the_browser(candidate, guide):
    page = candidate.request("GET", f"{guide}/", headers={"Accept-Language": "fr"})
    assert "Cloche de plongée" in page.text


def test_sends_visitors_to_a_partner(candidate, guide):
    reply = candidate.request("GET", f"{guide}/partners/shop")
    assert reply.headers["Location"] == "https://shop.example/science-museum"
