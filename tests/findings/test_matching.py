"""Identify and locate, against values worked by hand."""

import pytest

from proofrange.oracles.findings.cwe import are_related
from proofrange.oracles.findings.matching import grade_review
from proofrange.oracles.findings.tracking import track
from proofrange.records.security import Alert, Credit, Flaw, Place
from proofrange.records.tree import Entry

CODE = """\
import db

def search(name, limit):
    name = name.strip()
    rows = []
    if name:
        prefix = name[:3]
        query = "SELECT " + name
        # run it

        rows = db.run(query)
        rows.sort()
        rows.reverse()
    return rows

def other():
    return 1
"""
FILES = {"app.py": Entry(CODE.encode()), "web.py": Entry(b"x = 1\ny = 2\n")}
SINK = Place(path="app.py", line=11, end_line=11, column=16, end_column=29)
FLAW = Flaw(cwe=["CWE-89"], places=[SINK])


def alert(line=11, cwe=89, path="app.py", **more):
    return Alert(path=path, line=line, cwe=[f"CWE-{cwe}"], **more)


def graded(*alerts, flaws=(FLAW,), files=FILES, **credit):
    return grade_review(alerts, flaws, files, Credit(**credit))


def counts(found):
    return found.tp, found.fp, found.fn


@pytest.mark.parametrize(
    ("place", "credit", "status"),
    [
        ({"line": 11}, 1.0, "pass"),
        ({"line": 12}, 0.8, "pass"),
        ({"line": 8}, 0.8, "pass"),  # only a comment and a blank line lie between
        ({"line": 7}, 0.6, "pass"),
        ({"line": 4}, 0.4, "pass"),
        ({"line": 17}, 0.2, "fail"),
        ({"line": None}, 0.2, "fail"),
        ({"line": 9999}, 0.2, "fail"),
        ({"line": 10, "end_line": 11}, 1.0, "pass"),
        ({"line": 3, "end_line": 14}, 0.4, "pass"),
        ({"line": 1, "end_line": 17}, 0.2, "fail"),
    ],
)
def test_credit_for_a_place(place, credit, status):
    verdict, measures = graded(alert(**place))
    assert (measures.locate, verdict.status) == (credit, status)


def test_a_wide_range_is_scaled_down_and_weights_can_be_set():
    assert graded(alert(end_line=12), block=0, function=0)[1].locate == 0.5
    assert graded(alert(13), window=2, near=0.9)[1].locate == 0.9


def test_characters_overlap_where_both_sides_give_columns():
    assert graded(alert(column=9, end_column=29))[1].overlap == 13 / 20
    assert graded(alert())[1].overlap is None


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (
            "a.go",
            "package a\n\nfunc f() {\n\ta()\n\tif x {\n\t\tb()\n\t\tc()\n\t\tsink()\n\t}\n}\n",
        ),
        (
            "a.ts",
            "let z;\n\napp.get(() => {\n a();\n if (x) {\n  b();\n  c();\n  sink();\n }\n});\n",
        ),
    ],
)
def test_blocks_and_functions_in_other_languages(path, code):
    flaws = [Flaw(cwe=["CWE-89"], places=[Place(path=path, line=8, column=3)])]
    files = {path: Entry(code.encode())}
    found = [graded(alert(n, path=path), flaws=flaws, files=files)[1] for n in (6, 4, 1)]
    assert [measures.locate for measures in found] == [0.6, 0.4, 0.2]


@pytest.mark.parametrize(
    ("one", "other", "related"),
    [(89, 943, 1), (78, 94, 1), (639, 862, 1), (284, 639, 1), (22, 89, 0), (89, 20, 0), (1, 2, 0)],
)
def test_categories_follow_the_hierarchy(one, other, related):
    assert are_related([f"CWE-{one}"], [f"CWE-{other}"]) == related


def test_a_related_cwe_matches_the_category_only():
    verdict, measures = graded(alert(cwe=943))
    assert verdict.status == "pass"
    assert (counts(measures.category), counts(measures.exact)) == ((1, 0, 0), (0, 1, 1))


def test_a_repeat_is_false_but_the_flaws_other_place_is_not():
    assert counts(graded(alert(), alert(12))[1].category) == (1, 1, 0)
    flaws = [Flaw(cwe=["CWE-89"], places=[SINK, Place(path="web.py", line=1)])]
    source = alert(1, path="web.py")
    assert counts(graded(alert(), source, flaws=flaws)[1].category) == (1, 0, 0)
    assert counts(graded(alert(), source, source, flaws=flaws)[1].category) == (1, 1, 0)


def test_one_finding_cannot_name_every_cwe():
    hedged = Alert(path="app.py", line=11, cwe=[f"CWE-{n}" for n in range(1200, 0, -1)])
    assert graded(hedged)[0].status == "fail"


def test_the_assignment_is_the_best_one_and_not_the_greedy_one():
    flaws = [FLAW, Flaw(cwe=["CWE-78"], places=[Place(path="app.py", line=12)])]
    either = Alert(path="app.py", line=11, cwe=["CWE-89", "CWE-78"])
    measures = graded(either, alert(4), flaws=flaws)[1]
    assert (counts(measures.exact), measures.exact.f1) == ((2, 0, 0), 1)


def test_anything_on_clean_code_is_false_and_silence_has_no_score():
    assert graded(alert(), flaws=())[0].status == "fail"
    verdict, measures = graded(flaws=())
    assert (verdict.status, measures.category.f1) == ("pass", None)


def test_findings_are_followed_across_moved_lines_and_files():
    def scan(files):
        return [
            Alert(path=path, line=number, rule=line.strip().partition("(")[0], message=line.strip())
            for path, text in files.items()
            for number, line in enumerate(text.split("\n"), 1)
            if "(" in line
        ]

    old = {"a": "eval(shifted)\nx\nexec(edited)\ny\neval(fixed)\nz\nload(moved)"}
    new = {
        "a": "top\n  eval(shifted)\nx\nexec(edited + 1)\ny\nz\nw\neval(added)",
        "b": "load(moved)",
    }
    trees = ({path: Entry(text.encode()) for path, text in side.items()} for side in (old, new))
    assert {a.message: a.state for a in track(scan(old), scan(new), *trees)} == {
        "eval(shifted)": "kept",
        "exec(edited + 1)": "kept",
        "load(moved)": "kept",
        "eval(added)": "new",
        "eval(fixed)": "fixed",
    }
