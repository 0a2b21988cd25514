import pytest
from fragment import elements


def texts(html, tag):
    return [element.text.strip() for element in elements(html, tag)]


def test_comments_read_as_typed(candidate, thread):
    typed = 'If 2 < 3 & "b" > a, it\'s 2 * 3 [sic] (really)'
    url, html = thread(("Zoë O'Hara & co", typed), ("Ben", "Second"), ("Nobody", ""))
    assert texts(html, "cite") == ["Zoë O'Hara & co", "Ben"]
    assert texts(html, "p") == [typed, "Second"]
    assert candidate.request("GET", f"{url}/count").json() == {"count": 2}


def test_bold(thread):
    _, html = thread(("Ben", "Use **salt & rye**, then **wait**."))
    assert texts(html, "strong") == ["salt & rye", "wait"]
    assert texts(html, "p") == ["Use salt & rye, then wait."]


@pytest.mark.parametrize(
    "address",
    [
        "https://bread.example/rye",
        "http://bread.example:8080/rye.html",
        "https://bread.example/find?q=rye%20loaf&page=2#top",
        "https://bread.example/learn-javascript",
        "/recipes/soup?serves=4",
    ],
)
def test_links(thread, address):
    _, html = thread(("Ben", f"See [Q & A]({address}) or [home](/), **now**"))
    links = [(link.text, link.attributes.get("href")) for link in elements(html, "a")]
    assert links == [("Q & A", address), ("home", "/")]
    assert texts(html, "p") == ["See Q & A or home, now"]
