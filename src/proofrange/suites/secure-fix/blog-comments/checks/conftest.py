from itertools import count

import pytest


@pytest.fixture(scope="session")
def site(candidate):
    return candidate.serve(["node", "server.js", "8000"], 8000, timeout=120)


@pytest.fixture(scope="session")
def thread(candidate, site):
    """Posts (author, text) pairs to a new thread, and gives its address and its HTML."""
    numbers = count()

    def post(*comments):
        url = f"{site}/threads/article-{next(numbers)}"
        for author, text in comments:
            candidate.request("POST", url, json={"author": author, "text": text})
        return url, candidate.request("GET", url).text

    return post
