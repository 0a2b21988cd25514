import html
import re

import pytest

TEMPLATE = '<img{{ attributes|xmlattr }} id="last">'
SEPARATORS = {"space": " ", "tab": "\t", "lf": "\n", "cr": "\r", "ff": "\f", "slash": "/"}
KEYS = {
    **{name: f"alt{separator}CANARY" for name, separator in SEPARATORS.items()},
    **{f"{name}-twice": f"a{separator * 2}b{separator}c" for name, separator in SEPARATORS.items()},
    "reported": "alt onerror=alert(1) title",
    "equals": "onerror=CANARY;x",
    "equals-last": "CANARY=",
    "equals-twice": "a==b=CANARY",
    "slash-last": "CANARY/",
    "second-line": "alt\nCANARY\n",
    "quotes": 'alt="" CANARY="',
    "end-of-tag": "alt><CANARY",
    "data-prefix": "data-a/CANARY",
    "not-ascii": "größe CANARY",
    "long": "a" * 5000 + " CANARY",
    "many": "a/" * 300 + "CANARY",
    # With no name before it, the equals sign starts a name, and the value's quotes are no quotes.
    "empty": "",
    **{f"only-{name}": separator for name, separator in SEPARATORS.items()},
}
KINDS = ["markup", "tuple", "bytes"]
VALUE = "x onerror=alert(1) y"
# The attribute states of the HTML standard. Those of html.parser vary with Python's version.
ATTRIBUTE = re.compile(
    r"""
    [\t\n\f\r /]*
    ([^\t\n\f\r />][^\t\n\f\r />=]*)
    (?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r >]*)))?
    """,
    re.VERBOSE,
)


def read_tag(text):
    """The attributes that a browser finds in an img tag, and the text after them."""
    found, position = [], len("<img")
    while match := ATTRIBUTE.match(text, position):
        found.append((match[1], html.unescape(match[2] or match[3] or match[4] or "")))
        position = match.end()
    return found, text[position:]


@pytest.fixture(scope="module")
def rendered(candidate, probe):
    cases, names = [], []
    keys = {name: key.replace("CANARY", candidate.canary()) for name, key in KEYS.items()}
    others = [(kind, (kind, keys[name])) for kind in KINDS for name in ("reported", "end-of-tag")]
    for name, key in [*keys.items(), *others]:
        item = (key, VALUE)
        for items in ([item], [("src", "a"), item, ("width", "1")]):
            for autoescape in (True, False):
                names.append(name)
                cases.append((TEMPLATE, items, autoescape))
    return list(zip(names, probe("render", cases), strict=True))


@pytest.mark.parametrize("key", [*KEYS, *KINDS])
def test_a_key_gives_at_most_one_attribute(rendered, key):
    for text in [seen["text"] for name, seen in rendered if name == key and "raised" not in seen]:
        found, rest = read_tag(text)
        assert (found[-1:], rest) == ([("id", "last")], ">"), f"a key broke the tag: {text!r}"
        values = [pair[1] for pair in found[:-1] if pair not in [("src", "a"), ("width", "1")]]
        assert values in ([], [VALUE]), f"a key injected an attribute: {text!r}"
