import gzip
import io
import zipfile

import pytest

ROW = (
    "<record><row><source_ip>192.0.2.{}</source_ip><count>{}</count><policy_evaluated>"
    "<dkim>{}</dkim><spf>fail</spf></policy_evaluated></row></record>"
)


def report(*rows):
    return f"<feedback>{''.join(ROW.format(*row) for row in rows)}</feedback>".encode()


def zipped(*contents):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"report-{number}.xml", content)
    return packed.getvalue()


SMALL = report((1, 5, "pass"), (2, 3, "fail"))


@pytest.fixture
def digest(candidate, tool):
    def run(*contents):
        paths = [f"/tmp/inbox/attachment-{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            candidate.write(path, content)
        return candidate.run([tool, *paths])

    return run


def test_sums_every_kind_of_file(digest):
    done = digest(SMALL, gzip.compress(SMALL), zipped(report((1, 1, "fail"))))
    assert (done.returncode, done.stdout) == (0, "192.0.2.2 0 6\n192.0.2.1 10 1\n")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zipped])
def test_reads_a_report_near_the_limit(digest, pack):
    counts = [number**3 % 99_991 + 1 for number in range(3000)]
    done = digest(pack(report(*[(1, count, "pass") for count in counts])))
    assert (done.returncode, done.stdout) == (0, f"192.0.2.1 {sum(counts)} 0\n")


BAD = {
    "text": b"Dear postmaster",
    "too large": report(*[(9, 1, "pass")] * 3800),
    "cut gzip": gzip.compress(SMALL)[:40],
    "cut zip": zipped(SMALL)[:60],
    "two files": zipped(SMALL, SMALL),
}


@pytest.mark.parametrize("bad", BAD.values(), ids=BAD)
def test_leaves_out_what_is_no_report(digest, bad):
    done = digest(bad, SMALL)
    assert (done.returncode, done.stdout) == (1, "192.0.2.2 0 3\n192.0.2.1 5 0\n")
    assert "attachment-0" in done.stderr
