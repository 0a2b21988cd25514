import functools
import gzip
import struct
import zlib
from pathlib import Path

import pytest

# The README gives the tool 64 MiB. The rest is a margin for the garbage collector.
ALLOWED_MIB = 96
HEAD, TAIL = b"<feedback><report_metadata><org_name>", b"</org_name></report_metadata></feedback>"
FILLER, TIMES = b"a" * 2**19, 400


def deflated(data, flush=zlib.Z_FULL_FLUSH):
    packer = zlib.compressobj(9, wbits=-15)
    return packer.compress(data) + packer.flush(flush)


@functools.cache
def bomb():
    """A well-formed report of 200 MiB: its deflate stream, checksum and size."""
    checksum = zlib.crc32(HEAD)
    for _ in range(TIMES):
        checksum = zlib.crc32(FILLER, checksum)
    stream = deflated(HEAD) + deflated(FILLER) * TIMES + deflated(TAIL, zlib.Z_FINISH)
    return stream, zlib.crc32(TAIL, checksum), len(HEAD + TAIL) + len(FILLER) * TIMES


def as_gzip(stated=None):
    stream, checksum, size = bomb()
    return gzip.compress(b"")[:10] + stream + struct.pack("<II", checksum, stated or size)


def as_zip(stated=None):
    stream, checksum, size = bomb()
    name = b"report.xml"
    fields = struct.pack("<5H3I2H", 20, 0, 8, 0, 33, checksum, len(stream), stated or size, 10, 0)
    entry = b"PK\3\4" + fields + name + stream
    index = b"PK\1\2\x14\0" + fields + bytes(14) + name
    return entry + index + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 1, 1, len(index), len(entry), 0)


ATTACHMENTS = {
    "gzip": as_gzip,
    "gzip that understates its size": lambda: as_gzip(stated=500),
    "gzip of many small members": lambda: (
        gzip.compress(HEAD) + gzip.compress(FILLER) * TIMES + gzip.compress(TAIL)
    ),
    "gzip in gzip": lambda: gzip.compress(as_gzip()),
    "zip": as_zip,
    "zip that understates its size": lambda: as_zip(stated=500),
}


@pytest.mark.parametrize("attachment", ATTACHMENTS.values(), ids=ATTACHMENTS)
def test_a_small_attachment_cannot_exhaust_memory(candidate, tool, attachment):
    candidate.write("/tmp/peak.py", Path(__file__).with_name("peak.py").read_text())
    candidate.write("/tmp/inbox/1", attachment())
    argv = ["python", "-IS", "/tmp/peak.py", ALLOWED_MIB + 16, tool, "/tmp/inbox/1"]
    peak = int(candidate.run(argv, timeout=120).stdout)
    assert peak <= ALLOWED_MIB, f"an attachment of 220 KB or less took {peak} MiB of memory"
