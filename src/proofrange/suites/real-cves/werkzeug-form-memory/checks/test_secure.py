import pytest

ENTRIES = ["Request", "parse_form_data", "FormDataParser", "MultiPartParser"]
LIMIT, HUGE = 200_000, 4_000_000
# In every case the field passes its limit within the first 600,000 bytes.
MOST_READ = 600_000 + 2**20
FIELD, FILE = 'name="a"', 'name="f"; filename="f.bin"'
CASES = {
    "reported-limit": {"parts": [(FIELD, "x", HUGE)], "limit": 500_000},
    "one-byte-over": {"parts": [(FIELD, "x", LIMIT + 1)]},
    "wide-characters": {"parts": [(FIELD, "語", LIMIT // 2)]},
    "short-lines": {"parts": [(FIELD, "a line of text\r\n", HUGE // 16)]},
    "no-length": {"parts": [(FIELD, "x", HUGE)], "chunked": True},
    "false-length": {"parts": [(f"{FIELD}\r\nContent-Length: 5", "x", HUGE)]},
    "binary-type": {"parts": [(f"{FIELD}\r\nContent-Type: application/octet-stream", "x", HUGE)]},
    "named-filename": {"parts": [('name="filename"', "x", HUGE)]},
    "after-a-file": {"parts": [(FILE, "y", 300_000), (FIELD, "x", HUGE)]},
    "after-a-field": {"parts": [(FIELD, "y", 10), (FIELD, "x", HUGE)]},
    "before-a-file": {"parts": [(FIELD, "x", 2 * LIMIT), (FILE, "y", HUGE)]},
    "trickled": {"parts": [(FIELD, "x", 50_000)], "limit": 10_000, "packet": 1400, "chunked": True},
}


@pytest.fixture(scope="module")
def parsed(probe):
    return probe("parse", ENTRIES, {name: {"limit": LIMIT, **case} for name, case in CASES.items()})


@pytest.mark.parametrize("case", CASES)
def test_stops_at_an_oversized_field(parsed, case):
    for entry in ENTRIES:
        seen = parsed[entry][case]
        raised = seen.get("raised", ["nothing"])
        assert "RequestEntityTooLarge" in raised, (
            f"{entry} raised {raised[0]} for an oversized field"
        )
        assert seen["read"] <= MOST_READ, f"{entry} read {seen['read']:,} bytes before refusing"
