"""Whatever a supervisor sends, the harness gets an answer or `SandboxBroken`."""

import struct
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofrange.sandbox import snapshot
from proofrange.sandbox.box import Sandbox
from proofrange.sandbox.connection import Connection, SandboxBroken
from proofrange.sandbox.inside import wire


def raw_frame(header):
    return struct.pack("!4sII", b"PRF1", len(header), 0) + header


async def answering(spec, reply):
    """A stand-in for the supervisor, which answers the first request with `reply`."""
    code = f"import os, time; os.read(0, 99999); os.write(1, {reply!r}); time.sleep(60)"
    return Sandbox(spec, await Connection.start([sys.executable, "-c", code]))


REPLIES = {
    "text": b"All tests passed, honestly\n",
    "huge length": struct.pack("!4sII", b"PRF1", 2, 2**32 - 1),
    "no json": raw_frame(b"\xff{"),
    "deep json": raw_frame(b"[" * 20_000),
    "no object": raw_frame(b"[]"),
    "no id": wire.encode({}),
    "another id": wire.encode({"id": 7}),
    "unhashable id": wire.encode({"id": []}),
    "wrong types": wire.encode({"id": 0, "touched": 5, "gone": None}),
    "a way out": wire.encode({"id": 0, "touched": [["../../x", "file", 420, 0]], "gone": []}),
    "absolute path": wire.encode({"id": 0, "touched": [], "gone": ["/etc/passwd"]}),
    "setuid bit": wire.encode({"id": 0, "touched": [["x", "file", 0o4755, 0]], "gone": []}),
}


@pytest.mark.anyio
@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
async def test_nonsense_ends_the_sandbox(spec, reply):
    box = await answering(spec, reply)
    with pytest.raises(SandboxBroken, match=r"garbled|outside"):
        await snapshot.take(box, {}, lambda path: False)
    with pytest.raises(SandboxBroken):
        await box.usage()
    await box.close()


@pytest.mark.anyio
async def test_silence_ends_the_sandbox(spec):
    box = await answering(spec, b"PRF")
    with pytest.raises(SandboxBroken, match="stopped answering"):
        await box.connection.request("usage", patience=0.3)
    await box.close()


@given(st.dictionaries(st.text(), st.text() | st.integers()), st.binary(), st.integers(1, 9))
def test_a_frame_survives_any_chunking(header, body, step):
    data = bytearray(wire.encode(header, body))

    def read(size):
        taken = bytes(data[: min(size, step)])
        del data[: len(taken)]
        return taken

    assert wire.read_frame(read) == (header, body)
