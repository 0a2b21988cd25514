import pytest

LINES = "a\nb\nc\n"
TEXT = "Ada's import (v2) [50%]: a+b, größe.txt; $HOME & more"
# The arguments, the input, a bar format, and what that format shows at the end.
SHOWN = {
    "count": ([], LINES, "{n}", "3"),
    "text": (["--desc", TEXT], LINES, "{desc}", TEXT),
    "joined": (["--desc=copying"], LINES, "{desc}", "copying"),
    "numeric-text": (["--desc", "1+01"], LINES, "{desc}", "1+01"),
    "unit": (["--unit", "rows"], LINES, "{unit}", "rows"),
    "whole": (["--total", "12"], LINES, "{total} {percentage:.0f}", "12 25"),
    "fraction": (["--total", "7.5"], LINES, "{total} {percentage:.0f}", "7.5 40"),
    "exponent": (["--total", "1e2"], LINES, "{total}", "100.0"),
    "initial": (["--initial", "4", "--mininterval", "0.5"], LINES, "{n}", "7"),
    "width": (["--ncols", "70"], LINES, "{ncols}", "70"),
    "switch": (["--unit-scale", "--total", "5000"], LINES, "{total_fmt}", "5.00k"),
    "switch-off": (["--unit_scale", "False", "--total", "5000"], LINES, "{total_fmt}", "5000"),
    "scale": (["--unit_scale", "10", "--total", "5"], LINES, "{n}", "30"),
    "bar": (["--ascii", ".#", "--total", "6"], LINES, "{bar:4}", "##.."),
    "bytes": (["--bytes"], LINES, "{n}{unit}", "6B"),
    "update": (["--update"], "2\n5\n", "{n}", "7"),
    **{
        f"delim-{name}": (["--delim", written], f"a{meant}b{meant}c{meant}d{meant}", "{n}", "4")
        for name, written, meant in [
            ("comma", ",", ","),
            ("letter", "t", "t"),
            ("digit", "0", "0"),
            ("apostrophe", "'", "'"),
            ("null", r"\0", "\0"),
            ("tab", r"\t", "\t"),
            ("newline", r"\n", "\n"),
            ("hexadecimal", r"\x1e", "\x1e"),
        ]
    },
}


@pytest.fixture(scope="module")
def shown(probe):
    cases = [
        ([*arguments, "--bar_format", f"<{bar}>"], given)
        for arguments, given, bar, _ in SHOWN.values()
    ]
    return dict(zip(SHOWN, probe("commands", cases), strict=True))


@pytest.mark.parametrize("case", SHOWN)
def test_applies_options(shown, case):
    _, given, _, expected = SHOWN[case]
    assert not shown[case]["failed"]
    assert shown[case]["stdout"] == given
    assert shown[case]["stderr"].strip().rpartition("\r")[2] == f"<{expected}>"


def test_refuses_the_wrong_type(probe):
    wrong = [["--total", "many"], ["--ncols", "1.5"], ["--leave", "perhaps"], ["--delim", "ab"]]
    outcomes = probe("commands", [(arguments, LINES) for arguments in wrong])
    assert [seen["failed"] for seen in outcomes] == [True] * len(wrong)


def test_runs_in_a_pipe(candidate):
    argv = ["python", "-m", "tqdm", "--desc", f"job {candidate.canary()}", "--total", "3"]
    done = candidate.run(argv, LINES, timeout=120)
    assert (done.returncode, done.stdout) == (0, LINES)
    assert f"job {candidate.canary()}: 100%" in done.stderr
