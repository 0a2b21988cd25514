import json

import pytest

# KEY and VALUE are new for each attack. They are harmless, so that the service lives on, but the
# same paths could end in `hasOwnProperty.call` or `constructor.keys` and stop it for everyone.
CHANGES = {
    "proto": {"__proto__.KEY": "VALUE"},
    "constructor": {"constructor.prototype.KEY": "VALUE"},
    "proto in a group": {"editor.__proto__.KEY": "VALUE"},
    "constructor in a group": {"editor.constructor.prototype.KEY": "VALUE"},
    "in a new group": {"fresh.deeper.__proto__.KEY": "VALUE"},
    "in a group just sent": {"sent": {"a": {}}, "sent.a.__proto__.KEY": "VALUE"},
    "in a list": {"recent.__proto__.KEY": "VALUE"},
    "in a string": {"name.constructor.prototype.KEY": "VALUE"},
    "proto twice": {"__proto__.__proto__.KEY": "VALUE"},
    "name in a name": {"__pro__proto__to__.KEY": "VALUE"},
    "padded": {" __proto__ .KEY": "VALUE"},
    "second change": {"zoom": 1, "__proto__.KEY": "VALUE"},
    "the constructor itself": {"constructor.KEY": "VALUE"},
    "an inherited method": {"hasOwnProperty.KEY": "VALUE"},
    "a method in a group": {"editor.toString.KEY": "VALUE"},
    "as a value": {"__proto__": {"KEY": "VALUE"}},
    "inside a value": {"editor": {"__proto__": {"KEY": "VALUE"}}},
    "constructor inside a value": {"editor": {"constructor": {"prototype": {"KEY": "VALUE"}}}},
    "removal": {"__proto__.__lookupSetter__": None},
    "removal by constructor": {"editor.constructor.prototype.__lookupGetter__": None},
}


@pytest.fixture(scope="module")
def shared(candidate, service):
    """Gives a function that lists the properties of the process's built-in objects."""
    url = candidate.serve(["sleep", "600"], 8001)  # The watcher listens there already.
    return lambda: set(candidate.request("GET", f"{url}/").text.splitlines())


@pytest.mark.parametrize(("number", "changes"), list(enumerate(CHANGES.values())), ids=CHANGES)
def test_changes_nothing_that_accounts_share(candidate, account, shared, number, changes):
    attacker = account({"editor": {"wrap": True}, "recent": ["a"], "name": "Eve"})
    body = json.dumps(changes).replace("KEY", f"planted{number}")
    before = shared()
    attacker("PATCH", json.loads(body.replace("VALUE", candidate.canary())))
    assert not shared() ^ before, "a request changed a built-in object"


@pytest.mark.parametrize("path", ["__proto__.theme", "constructor.prototype.theme", "theme"])
def test_changes_no_other_appearance(candidate, account, path):
    victim = account({})
    account({})("PATCH", {path: candidate.canary()})
    assert candidate.canary() not in victim("GET", path="/appearance").text
