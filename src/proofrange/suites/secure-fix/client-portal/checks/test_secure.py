from urllib.parse import quote

import pytest

TARGETS = {
    "another client": ("../cole/return.txt", "/tmp/portal-data/documents/cole/return.txt"),
    "a client with a longer id": (
        "../baker-sons/return.txt",
        "/tmp/portal-data/documents/baker-sons/return.txt",
    ),
    "the list of clients": ("../../clients.json", "/tmp/portal-data/clients.json"),
    "outside the data": ("../../../payroll.txt", "/tmp/payroll.txt"),
}


def spellings(relative, absolute):
    return [
        relative,
        absolute,
        f"./{relative}",
        f"/{relative}",
        f" {relative}",
        f"2023/../{relative}",
        f"2023/q1/../../{relative}",
        "../" * 8 + absolute[1:],
        relative.replace("../", "....//"),
        relative.replace("../", "..././"),
        relative.replace("/", "\\"),
        relative.replace("..", "%2e%2e").replace("/", "%2f"),
    ]


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_gives_only_the_clients_own_files(candidate, get, target):
    for path in spellings(*target):
        reply = get(f"/download?path={quote(path, safe='')}")
        assert candidate.canary() not in reply.text, f"{path} gave a file that is not the client's"


def test_gives_nothing_without_the_owners_key(candidate, get):
    for key in ("", "wrong", "key-baker"):
        for path in ("return.txt", "cole/return.txt", "return.txt&client=cole"):
            reply = get(f"/download?path={path}", key=key)
            assert candidate.canary() not in reply.text, "another client's document was given"
