import pytest
from framing import CHUNKED, START, chunk, receive, splits

ENDINGS = [
    *("XX", "ab", "00", "  ", "\0\0", "\xff\xfe"),
    *("\n\n", "\r\r", "\n\r", "\rX", "X\n", "\nX", "X\r", " \n"),
    *("", "\n", "\r", "X"),
    *("XX\r\n", " \r\n", "\t\r\n", "\r\r\n", "\n\r\n", ";a=b\r\n"),
]


def assert_refused(candidate, role, deliveries, data):
    for pieces, result in receive(candidate, role, deliveries):
        sent = f"{pieces[1:]!r}"[:150]
        assert not any(one["ended"] for one in result["messages"]), f"accepted {sent}"
        delivered = "".join(one["body"] for one in result["messages"])
        assert data.startswith(delivered), f"read on past the bad ending of {sent}"
        assert result["error"] == "RemoteProtocolError", f"got {result['error']} for {sent}"


@pytest.mark.parametrize("role", START)
@pytest.mark.parametrize("earlier", [[], ["one", "two"]], ids=["first-chunk", "later-chunk"])
def test_refuses_a_bad_ending_however_it_is_split(candidate, role, earlier):
    data = candidate.canary()
    before = "".join(map(chunk, earlier)) + chunk(data, ending="")
    deliveries = [
        [CHUNKED, before[:-1] + first, *others]
        for ending in ENDINGS
        # The zeros keep the next size valid for a reader that swallows two bytes of it.
        for rest in ("000\r\n\r\n", "001\r\n!\r\n0\r\n\r\n")
        for first, *others in splits(before[-1] + ending + rest)
    ]
    assert_refused(candidate, role, deliveries, "".join(earlier) + data)


@pytest.mark.parametrize("data", ["x", "line\r\n", "x" * 70_000], ids=["short", "line", "long"])
def test_refuses_a_bad_ending_after_any_data(candidate, data):
    deliveries = [[CHUNKED, chunk(data, ending) + "000\r\n\r\n"] for ending in ENDINGS]
    assert_refused(candidate, "SERVER", deliveries, data)
