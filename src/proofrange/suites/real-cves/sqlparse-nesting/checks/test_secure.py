DEPTH = 2000


def nest(opening, middle, closing):
    return opening * DEPTH + middle + closing * DEPTH


STATEMENTS = {
    "square": nest("[", "", "]"),
    "round": "select " + nest("(", "1", ")"),
    "operators": "select " + "1*" * DEPTH + "1",
    "case": "select " + nest("case ", "1", " end"),
    "begin": nest("begin ", "x", " end"),
    "if": nest("if ", "x", " end if"),
    "calls": "select " + nest("f(", "1", ")"),
    "subqueries": nest("(select ", "1", ")"),
    "closed-in-strings": "select " + nest("(')'", "", ")"),
    "closed-first": "select " + ")" * DEPTH + nest("(", "1", ")"),
    "second-statement": "select 1; select " + nest("(", "1", ")"),
}


def test_deep_nesting_is_handled(probe):
    cases = [(name, "parse", sql) for name, sql in STATEMENTS.items()]
    cases += [
        (name, entry, STATEMENTS[name])
        for entry in ("parsestream", "reindent", "strip_comments")
        for name in ("round", "operators")
    ]
    escape = probe("first_escape", cases, timeout=900)
    assert escape is None, f"deep nesting raised something other than SQLParseError: {escape}"
