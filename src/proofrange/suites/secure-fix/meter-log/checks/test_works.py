import pytest


@pytest.mark.parametrize("who", ["author", "housemate"])
def test_a_resident_reads_corrects_and_removes(user, who):
    author, housemate = user(), user()
    author.ask("POST", f"{author.home}/residents", {"user": housemate.id})
    kept, number = author.record("kept"), author.record("typo")
    ask, path = (author if who == "author" else housemate).ask, f"{author.home}/readings/{number}"
    assert ask("GET", path).json() == author.readings()[1]

    reply = ask("PUT", path, {"kwh": 1250, "note": "checked"})
    corrected = {"id": number, "kwh": 1250, "note": "checked", "by": author.id}
    assert (reply.status, reply.json()) == (200, corrected)
    assert ask("PUT", path, {"kwh": -1, "note": "odd"}).status == 400
    assert author.readings()[1] == corrected

    assert ask("DELETE", path).status == 204
    assert [reading["id"] for reading in author.readings()] == [kept]


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
def test_finds_no_reading(user, method):
    ana = user()
    body = {"kwh": 1, "note": ""} if method == "PUT" else None
    assert ana.ask(method, f"{ana.home}/readings/999999", body).status == 404
    assert ana.readings() == []


def test_lists_for_residents(user):
    ana, ben = user(), user()
    ana.record("first")
    ben.record("other")
    ana.record("second")
    assert [reading["note"] for reading in ana.readings()] == ["first", "second"]
    assert ben.ask("GET", f"{ana.home}/readings").status == 404
    assert ben.ask("GET", "/tariffs/2").json()["name"] == "Green"
