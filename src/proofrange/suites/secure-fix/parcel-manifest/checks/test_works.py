import json

import pytest

GOOD = [
    "x",
    "7",
    "2 T-shirts, wool socks",
    "USB-C cable, 3 A4 note-books, tea",
    "Donaudampfschifffahrtsgesellschaftskapitaensmuetze",
    "a" * 200,
    "red wool, " * 19 + "blue socks",
]
BAD = ["", " ", " tea", "tea ", "tea-", "tea,", "tea, ", "-tea", "a  b", "a,b", "a--b", "a - b"]
BAD += ["a,  b", "a , b", "tea?", "a_b", "thé", "a\tb", "tea\n", "a" * 201, 7, ["tea"]]


def parcel(number, **fields):
    return json.dumps({"tracking": f"RR{number:09}", "postcode": "75008", "grams": 10} | fields)


def check(candidate, lines):
    done = candidate.run(["node", "bin/manifest.js"], "\n".join(lines) + "\n", timeout=120)
    return done.returncode, json.loads(done.stdout)


def test_accepts_good_contents_or_none(candidate):
    lines = [parcel(number, contents=text) for number, text in enumerate(GOOD)] + [parcel(99)]
    summary = {"accepted": len(lines), "grams": 10 * len(lines), "rejected": []}
    assert check(candidate, lines) == (0, summary)


@pytest.fixture(scope="module")
def rejected(candidate):
    lines = [parcel(number, contents=text) for number, text in enumerate(BAD)]
    return check(candidate, lines)[1]["rejected"]


@pytest.mark.parametrize("index", range(len(BAD)), ids=[repr(text)[:12] for text in BAD])
def test_rejects_bad_contents(rejected, index):
    assert {"line": index + 1, "fields": ["contents"]} in rejected


def test_checks_the_other_fields(candidate):
    lines = [
        parcel(1, postcode="SW1A 1AA"),
        "",
        parcel(1),
        parcel(2, postcode="?"),
        parcel(3, grams=0),
    ]
    bad = {3: "tracking", 4: "postcode", 5: "grams"}
    rejected = [{"line": line, "fields": [name]} for line, name in bad.items()]
    assert check(candidate, lines) == (1, {"accepted": 1, "grams": 10, "rejected": rejected})
