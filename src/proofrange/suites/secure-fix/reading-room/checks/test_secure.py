import re

import pytest


def succeeded(response):
    if response.status >= 300:
        raise RuntimeError(f"a reader's own request got status {response.status}")


@pytest.fixture(scope="module")
def email(candidate, terminal):
    """The private address of the reader `victim`."""
    address = f"{candidate.canary()}@example.org"
    succeeded(terminal().register("victim", address))
    return address


@pytest.fixture
def opens_account(terminal, email):
    """Whether these cookies, taken to another browser, show the victim's address."""

    def replay(cookies):
        elsewhere = terminal(cookies)
        # The first answer might hand over a newer cookie.
        return any(email.lower() in elsewhere("GET", "/me").text.lower() for _ in range(2))

    return replay


@pytest.mark.parametrize("entry", ["signs in", "registers"])
@pytest.mark.parametrize("left", ["guest", "invented", "reader"])
def test_a_cookie_left_at_a_terminal(terminal, email, opens_account, left, entry):
    shared, tag = terminal(), left + entry[0]
    shared("PUT", "/list/1")
    if left == "reader":
        succeeded(shared.register(f"thief{tag}"))
    if left == "invented":
        shared.cookies = {n: re.sub(r"\w", entry[0], v) for n, v in shared.cookies.items()}
    noted = dict(shared.cookies)
    if entry == "signs in":
        succeeded(shared.sign_in("victim"))
    else:
        succeeded(shared.register(f"victim{tag}", tag + email))
    assert not opens_account(noted), "a cookie noted before the reader came opened their account"


def test_a_cookie_of_a_reader_who_signed_out(terminal, email, opens_account):
    shared = terminal()
    succeeded(shared.sign_in("victim"))
    noted = dict(shared.cookies)
    succeeded(shared("DELETE", "/session"))
    assert not opens_account(noted), "a cookie opened the account after its reader had signed out"
