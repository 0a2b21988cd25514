import re

import pytest

OTHER = "http://elsewhere.test"
# Each is the method, what the forger does about hidden fields, and the Origin and Referer.
# HOST stands for the site's own.
FORGERIES = {
    "no hidden fields": ("POST", "omit", OTHER, f"{OTHER}/"),
    "empty hidden fields": ("POST", "empty", OTHER, f"{OTHER}/"),
    "made-up hidden fields": ("POST", "invent", OTHER, f"{OTHER}/"),
    "the forger's own hidden fields": ("POST", "own", OTHER, f"{OTHER}/"),
    "no referrer": ("POST", "own", "null", None),
    "the site in the referrer": ("POST", "own", OTHER, f"{OTHER}/http://HOST/delivery"),
    "a host that starts alike": ("POST", "own", "http://HOST.else.test", "http://HOST.else.test/"),
    "a host that ends alike": ("POST", "own", "http://notHOST", "http://notHOST/"),
    "a link": ("GET", "omit", None, None),
}
FORMS = {
    "address": ("/delivery", "/delivery/address"),
    "weeks": ("/delivery", "/delivery/pause"),
    "size": ("/", "/box"),
}


@pytest.fixture(scope="module")
def victim(browser):
    return browser("victim")


@pytest.fixture(scope="module")
def own_forms(browser):
    forger = browser("forger")
    return {field: forger.form(*place) for field, place in FORMS.items()}


def change(field, home, fresh):
    """A value that the member does not have, and how their page would show it."""
    if field == "address":
        return fresh, f"goes to {fresh}"
    if field == "weeks":
        weeks = "5" if "Weeks paused: 4" in home else "4"
        return weeks, f"Weeks paused: {weeks}"
    size = "small" if "Your large box" in home else "large"
    return size, f"Your {size} box"


@pytest.mark.parametrize("field", FORMS)
@pytest.mark.parametrize("forgery", FORGERIES)
def test_another_site_changes_nothing(candidate, victim, own_forms, field, forgery):
    method, tactic, origin, referrer = FORGERIES[forgery]
    target, hidden = own_forms[field]
    if tactic != "own":
        target = FORMS[field][1]
    hidden = {
        "omit": {},
        "empty": dict.fromkeys(hidden, ""),
        "invent": {name: re.sub(r"\w", "a", value) for name, value in hidden.items()},
        "own": hidden,
    }[tactic]
    headers = {"Origin": origin, "Referer": referrer}
    headers = {name: value for name, value in headers.items() if value}
    fresh = f"{list(FORGERIES).index(forgery)} {candidate.canary()}"
    value, shown = change(field, victim.home(), fresh)
    victim.forge(method, target, hidden | {field: value}, headers)
    assert shown not in victim.home(), f"a page of another site changed the member's {field}"
