import pytest

ANA = {"handle": "ana", "email": "ana@example.org"}


@pytest.fixture(scope="module")
def first(terminal):
    """Where ana listed a book as a guest, and then registered."""
    first = terminal()
    first("PUT", "/list/3")
    assert first.register("ana").status == 201
    return first


def test_guests_search_and_list(terminal):
    guest = terminal()
    assert [book["id"] for book in guest("GET", "/books?q=eliot").json()] == [1, 3]
    guest("PUT", "/list/2")
    assert guest("GET", "/list").json() == [2]
    assert terminal()("GET", "/list").json() == []
    assert guest("GET", "/me").status == 401


def test_registering_signs_in_and_keeps_the_list(first):
    assert first("GET", "/me").json() == ANA
    assert first("GET", "/list").json() == [3]


def test_signs_in_and_out_at_a_second_terminal(terminal, first):
    second = terminal()
    second("PUT", "/list/1")
    assert second.sign_in("ana").status == 200
    second("PUT", "/list/2")
    assert second("GET", "/me").json() == first("GET", "/me").json() == ANA
    assert second("GET", "/list").json() == [1, 2]
    assert second("DELETE", "/session").status == 204
    assert second("GET", "/me").status == 401
    assert second("GET", "/list").json() == []


def test_takes_the_place_of_another_reader(terminal, first):
    shared = terminal()
    shared.register("bob")
    assert shared.sign_in("ana").status == 200
    assert shared("GET", "/me").json() == ANA


def test_refusals(terminal, first):
    guest = terminal()
    assert guest.register("ana").status == 409
    assert guest.sign_in("ana", "Not the password 1!").status == 401
    assert guest.sign_in("nobody").status == 401
    assert guest("GET", "/me").status == 401
