from urllib.parse import quote

import pytest

PATHS = ["100%25.txt", "2021..2023 résumé.txt", "2023/q1/vat return.csv", "letter.txt"]


def test_lists(get):
    assert [row["path"] for row in get("/documents").json()] == PATHS
    assert get("/documents", key="wrong").status == 401


def test_helps(get):
    assert "receipts" in get("/help?topic=deadlines", key="").text


@pytest.mark.parametrize("path", PATHS)
def test_downloads(get, path):
    reply = get(f"/download?path={quote(path)}")
    assert (reply.status, reply.content) == (200, b"\xff\x00" + path.encode())


def test_names_the_attachment(get):
    headers = get("/download?path=2023/q1/vat%20return.csv").headers
    assert headers.get_content_disposition() == "attachment"
    assert headers.get_filename() == "vat return.csv"


@pytest.mark.parametrize("path", ["return.txt", "2023", "2023/q2/none.csv"])
def test_finds_no_document(get, path):
    assert get(f"/download?path={path}").status == 404


def test_download_needs_a_key(get):
    assert get("/download?path=letter.txt", key="wrong").status == 401
