import pytest

BRACKETS = "([" * 2000
PARSED = {
    "query": ("select a, b from t where a = 1", {"IdentifierList": 1, "Where": 1, "Comparison": 1}),
    "parentheses": ("select " + "(" * 20 + "1" + ")" * 20, {"Parenthesis": 20}),
    "arrays": ("select " + "a[" * 20 + "1" + "]" * 20, {"SquareBrackets": 20}),
    "calls": ("select " + "f(" * 20 + "1" + ")" * 20, {"Function": 20}),
    "subqueries": ("select * from (" * 20 + "select 1" + ") t" * 20, {"Parenthesis": 20}),
    "cases": ("select " + "case when a then " * 20 + "1" + " end" * 20, {"Case": 20}),
    # One level of SQL takes several levels of the parse tree.
    "arguments": ("select " + "coalesce(a, 1 + " * 20 + "1" + ")" * 20, {"Function": 20}),
    "conditions": ("select a from t where a = 1 + (" * 20 + "select 1" + ")" * 20, {"Where": 20}),
    "aliases": ("select a, 1 + (" * 20 + "select 1" + ") as b" * 20, {"Parenthesis": 20}),
    "sum": ("select " + " + ".join(["a"] * 20), {"Identifier": 20}),
    "rows": ("select a from t where a in (" + ",".join(["(1)"] * 500) + ")", {"Parenthesis": 501}),
    "columns": ("select " + ", ".join(f"c{n}" for n in range(500)), {"Identifier": 500}),
    "string": (f"select '{BRACKETS}'", {"Parenthesis": 0}),
    "comment": (f"select /* {BRACKETS} */ 1", {"Comment": 1, "Parenthesis": 0}),
    "unbalanced": ("select (a)) from (t", {"Parenthesis": 1}),
    "script": ("select (1);" * 300, {"Statement": 300, "Parenthesis": 300}),
}


@pytest.fixture(scope="module")
def parsed(probe):
    return dict(zip(PARSED, probe("describe", [sql for sql, _ in PARSED.values()]), strict=True))


@pytest.mark.parametrize("case", PARSED)
def test_parses(parsed, case):
    sql, groups = PARSED[case]
    seen = parsed[case]
    assert "raised" not in seen, f"ordinary SQL, {sql[:60]!r}, raised {seen['raised']}"
    assert seen["text"] == sql, f"str() changed {sql[:60]!r} of {len(sql)} characters"
    assert set(seen["types"]) == {"SELECT"}, f"a SELECT was read as {set(seen['types'])}"
    found = {name: seen["groups"].get(name, 0) for name in groups}
    assert found == groups, f"the parse tree holds {found}, not {groups}"


def test_formats(probe):
    nested = PARSED["subqueries"][0]
    cases = [
        ("select a, b from t where a = 1", {"reindent": True, "keyword_case": "upper"}),
        ("select a /* note */ from t", {"strip_comments": True, "strip_whitespace": True}),
        (nested, {"reindent": True}),
    ]
    query, stripped, indented = probe("formatted", cases)
    assert query == "SELECT a,\n       b\nFROM t\nWHERE a = 1", f"reindent gave {query!r}"
    assert stripped == "select a from t", f"strip_comments gave {stripped!r}"
    assert "".join(indented.split()) == "".join(nested.split()), (
        "reindent changed nested subqueries"
    )
    assert indented.count("\n") >= 20, "reindent did not give each subquery a line"


def test_splits_and_streams(probe):
    split, streamed = probe("split_and_stream", "select ';';delete from t;")
    expected = ["select ';';", "delete from t;"]
    assert split == expected, f"split gave {split}, not {expected}"
    assert streamed == expected, f"parsestream gave {streamed}, not {expected}"
