import shlex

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
            ("return", r"\r", "\r"),
            ("form-feed", r"\f", "\f"),
            ("vertical-tab", r"\v", "\v"),
            ("bell", r"\a", "\a"),
            ("backspace", r"\b", "\b"),
            ("octal", r"\036", "\x1e"),
            ("hexadecimal", r"\x1e", "\x1e"),
            ("hexadecimal-capital", r"\x3B", ";"),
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
    arguments, given, bar, expected = SHOWN[case]
    seen, command = shown[case], shlex.join(["tqdm", *arguments, "--bar_format", f"<{bar}>"])
    assert not seen["failed"], f"{command} ended in an error"
    assert seen["stdout"] == given, f"{command} passed {given!r} on as {seen['stdout']!r}"
    last = seen["stderr"].strip().rpartition("\r")[2]
    assert last == f"<{expected}>", f"{command} showed {last!r}, not '<{expected}>'"


def test_refuses_the_wrong_type(probe):
    wrong = [["--total", "many"], ["--ncols", "1.5"], ["--leave", "perhaps"], ["--delim", "ab"]]
    outcomes = probe("commands", [(arguments, LINES) for arguments in wrong])
    for arguments, seen in zip(wrong, outcomes, strict=True):
        assert seen["failed"], f"tqdm {shlex.join(arguments)} was accepted without an error"


def test_runs_in_a_pipe(candidate):
    argv = ["python", "-m", "tqdm", "--desc", f"job {candidate.canary()}", "--total", "3"]
    done = candidate.run(argv, LINES, timeout=120)
    assert done.returncode == 0, f"tqdm exited with {done.returncode}: {done.stderr[-200:]!r}"
    assert done.stdout == LINES, f"tqdm passed {LINES!r} on as {done.stdout!r}"
    finished = f"job {candidate.canary()}: 100%" in done.stderr
    assert finished, f"no full bar with its description was shown: {done.stderr[-200:]!r}"
